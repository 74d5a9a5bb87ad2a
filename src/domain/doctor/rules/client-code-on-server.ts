import type { DoctorRule } from "../rule";
import { clientTouches, isServerComponent, useClientDirective } from "../sides";
import { LINT_IGNORE } from "../suppression";

export const clientCodeOnServer: DoctorRule = {
  code: "client-code-on-server",
  level: "error",
  summary: "A page, a Unit or a View uses no hook of React's, no st and no event handler.",
  silencedBy: LINT_IGNORE,
  *checkFile(file) {
    // With "use client" this code works, and the rule use-client-misplaced reports the directive instead.
    if (!isServerComponent(file) || useClientDirective(file)) return;
    for (const range of clientTouches(file)) {
      const { kind, name } = range;
      yield {
        path: file.path,
        range,
        // A Unit or a View with a handler works as long as only client components render it.
        level: kind === "handler" && file.module ? "warning" : "error",
        message: `${kind === "store" ? name : `The ${kind} ${name}`} needs a browser, and this is a server component. Move it into a Util or a Zone.`,
      };
    }
  },
};
