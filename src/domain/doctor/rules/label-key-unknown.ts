import { modulesCalled, modulesDeclaring } from "../../symbols/scope-names";
import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";
import { missingIn, wrongKey } from "../wrong-names";

export const labelKeyUnknown: DoctorRule = {
  code: "label-key-unknown",
  level: "error",
  summary: "Every key given to l() or msg is in a dictionary.",
  silencedBy: TS_IGNORE,
  *checkFile(file, project) {
    for (const use of missingIn(file, "label-key")) {
      const [head = ""] = use.reference.name.split(".");
      // The framework's types accept any key under an enum's name, so this compiles and shows the raw key.
      const compiles =
        modulesCalled(project, file.scope, head).length === 0 &&
        modulesDeclaring(project, file.scope, "enum", head).length > 0;
      yield { ...wrongKey(project, file.path, use), level: compiles ? "warning" : "error" };
    }
  },
};
