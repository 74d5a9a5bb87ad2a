import { moduleLabel, partFileName } from "../../workspace/module";
import { isPlainName, miscasedEntry, missingRoles } from "../../workspace/module-shape";
import { type DoctorRule, shapeRepair } from "../rule";

export const moduleShapeInvalid: DoctorRule = {
  code: "module-shape-invalid",
  level: "error",
  summary: "Every module has the files that its kind requires.",
  *check({ modules }) {
    for (const module of modules) {
      const missing = missingRoles(module);
      if (missing.length === 0) continue;
      const miscased = missing.flatMap((role) => miscasedEntry(module, role) ?? []);
      const hint = miscased.length > 0 ? ` Rename ${miscased.join(", ")}: letter case matters.` : "";
      yield {
        path: module.path,
        message: `Module ${moduleLabel(module)} lacks ${missing.map((role) => partFileName(module, role)).join(", ")}.${hint}`,
        repair: miscased.length === 0 && isPlainName(module.name) ? shapeRepair(module) : undefined,
      };
    }
  },
};
