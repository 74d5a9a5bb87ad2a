import type { DoctorRule } from "../rule";
import { clientTouches, isServerComponent, sideOf, strayDirective, useClientDirective } from "../sides";
import { placeUseClient, useClientFix } from "../use-client";

export const useClientMissing: DoctorRule = {
  code: "use-client-missing",
  level: "error",
  summary: 'A component file that uses a hook of React\'s, st or an event handler starts with "use client".',
  fixes: [placeUseClient],
  *checkFile(file) {
    const { scope, module, path } = file;
    if (!path.endsWith(".tsx") || useClientDirective(file) || isServerComponent(file)) return;
    // A file directly in ui/ is in the barrel, so any code can import it. A deeper one may have only client users.
    const isReachable = module
      ? sideOf(scope, path) === "client"
      : /^\/ui\/[A-Z]\w*\.tsx$/.test(path.slice(scope.path.length));
    const touch = isReachable ? clientTouches(file).find(({ kind }) => module || kind !== "handler") : undefined;
    if (!touch || strayDirective(file)) return;
    yield {
      path,
      range: touch,
      level: module && touch.kind !== "handler" ? "error" : "warning",
      message: `This file uses ${touch.name}, which needs a browser, but does not start with "use client".`,
      fix: useClientFix(path),
    };
  },
};
