import { mentions } from "../../project/source-files";
import type { DoctorRule } from "../rule";
import { isServerComponent, sideOf, strayDirective, useClientDirective } from "../sides";
import { LINT_IGNORE } from "../suppression";
import { placeUseClient, useClientFix } from "../use-client";

export const useClientMisplaced: DoctorRule = {
  code: "use-client-misplaced",
  level: "error",
  summary: '"use client" stands before all other code, and in no page, Unit, View or server file.',
  silencedBy: LINT_IGNORE,
  fixes: [placeUseClient],
  *checkFile(file, project) {
    const { scope, module, path } = file;
    const side = sideOf(scope, path);
    const directive = useClientDirective(file);
    if (!side) return;
    const belongs = !isServerComponent(file) && (side === "client" || !module);
    if (directive && !belongs)
      yield {
        path,
        range: directive,
        // A Unit or a View still renders, but a model that a server component passes to it loses its class.
        level: module && side === "client" ? "warning" : "error",
        message: `The framework loads this file on the server, so it must not have "use client". Move what needs a browser into a Util or a Zone.`,
      };
    const stray = !directive && mentions(project, path, "use client") ? strayDirective(file) : undefined;
    if (stray)
      yield {
        path,
        range: stray,
        message: '"use client" has no effect after other code.',
        fix: belongs ? useClientFix(path, stray.start - 1) : undefined,
      };
  },
};
