import { hasPart, moduleLabel, partFileName, partPath } from "../../workspace/module";
import { miscasedEntry } from "../../workspace/module-shape";
import { type DoctorRule, shapeRepair } from "../rule";

export const moduleAbstractMissing: DoctorRule = {
  code: "module-abstract-missing",
  level: "warning",
  strictLevel: "error",
  summary: "Every module has an abstract.",
  *check({ modules }) {
    for (const module of modules) {
      if (hasPart(module, "abstract")) continue;
      const other = miscasedEntry(module, "abstract");
      yield {
        path: partPath(module, "abstract"),
        message: `Module ${moduleLabel(module)} has no ${partFileName(module, "abstract")}.${other ? ` Rename ${other}.` : ""}`,
        repair: other ? undefined : shapeRepair(module),
      };
    }
  },
};
