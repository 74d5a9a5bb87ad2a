import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";
import { missingIn, wrongUse } from "../wrong-names";

export const exportUnknown: DoctorRule = {
  code: "export-unknown",
  level: "error",
  summary: "Every name taken from cnst, db, srv or a module's components is exported.",
  silencedBy: TS_IGNORE,
  *checkFile(file, project) {
    for (const use of missingIn(file, "export", "component")) {
      const { reference, namespace } = use;
      yield wrongUse(project, file.path, use, `${namespace.title} does not export "${reference.name}".`);
    }
  },
};
