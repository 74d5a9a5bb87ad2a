import { contains } from "../../editing/text-edit";
import { replacementFix } from "../../operations/fixes/replace-text";
import type { DoctorRule } from "../rule";

export const signalServiceMismatch: DoctorRule = {
  code: "signal-service-mismatch",
  level: "error",
  summary: "Each class of a signal is built on its own module's service.",
  *checkFile(file, project) {
    const { path, module, outline } = file;
    for (const signal of module && path.endsWith(".signal.ts") ? outline.signals : []) {
      // In `endpoint(srv.plant, …)`, the first three words are the factory, `srv` and the module's name.
      const first = file.uses.findIndex(({ reference }) => contains(signal, reference));
      const [source, taken] = file.uses.slice(first + 1, first + 3);
      const symbol = taken?.links[0]?.symbol;
      if (
        !module ||
        source?.reference.name !== "srv" ||
        !taken ||
        symbol?.kind !== "module" ||
        symbol.name === module.name
      )
        continue;
      yield {
        path,
        range: taken.reference,
        message: `${signal.name} is built on srv.${symbol.name}, but its module is ${module.name}.`,
        fix: replacementFix(project, path, taken.reference, module.name),
      };
    }
  },
};
