import { hasPart, moduleLabel, partFileName, partPath } from "../../akan/module";
import { type DoctorRule, obstacleHint, shapeRepair } from "../rule";

export const moduleAbstractMissing: DoctorRule = {
  code: "module-abstract-missing",
  level: "warning",
  strictLevel: "error",
  summary: "Every module has an abstract.",
  *checkModule(module, project) {
    if (hasPart(module, "abstract")) return;
    yield {
      path: partPath(module, "abstract"),
      message: `Module ${moduleLabel(module)} has no ${partFileName(module, "abstract")}.${obstacleHint(module, ["abstract"])}`,
      repair: shapeRepair(module, project),
    };
  },
};
