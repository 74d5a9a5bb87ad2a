import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";
import { missingIn, wrongKey } from "../wrong-names";

export const errorKeyUnknown: DoctorRule = {
  code: "error-key-unknown",
  level: "error",
  summary: "Every key given to Err is in the .error() stage of a dictionary.",
  silencedBy: TS_IGNORE,
  checkFile: (file, project) => missingIn(file, "error-key").map((use) => wrongKey(project, file.path, use)),
};
