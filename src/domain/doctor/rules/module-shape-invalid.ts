import { moduleLabel, partFileName } from "../../akan/module";
import { missingRoles } from "../../akan/module-shape";
import { type DoctorRule, obstacleHint, shapeRepair } from "../rule";

export const moduleShapeInvalid: DoctorRule = {
  code: "module-shape-invalid",
  level: "error",
  summary: "Every module has the files that its kind requires.",
  *checkModule(module, project) {
    const missing = missingRoles(module);
    if (missing.length === 0) return;
    const hint = obstacleHint(module, missing);
    yield {
      path: module.path,
      message: `Module ${moduleLabel(module)} lacks ${missing.map((role) => partFileName(module, role)).join(", ")}.${hint}`,
      repair: shapeRepair(module, project),
    };
  },
};
