import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";
import { missingIn, wrongUse } from "../wrong-names";

export const enumValueUnknown: DoctorRule = {
  code: "enum-value-unknown",
  level: "error",
  summary: "Every string that stands for an enum's value is one of its values.",
  silencedBy: TS_IGNORE,
  *checkFile(file, project) {
    for (const use of missingIn(file, "enum-value")) {
      const { reference, namespace } = use;
      yield wrongUse(project, file.path, use, `${namespace.title} has no value "${reference.name}".`);
    }
  },
};
