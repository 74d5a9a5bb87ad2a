import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";
import { missingIn, wrongUse } from "../wrong-names";

export const methodUnknown: DoctorRule = {
  code: "method-unknown",
  level: "error",
  summary: "Every member of a service or a Model class is declared, injected or generated.",
  silencedBy: TS_IGNORE,
  *checkFile(file, project) {
    for (const use of missingIn(file, "method")) {
      const { reference, namespace } = use;
      yield wrongUse(project, file.path, use, `${namespace.title} has no member "${reference.name}".`);
    }
  },
};
