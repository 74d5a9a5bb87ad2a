import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";
import { missingIn, wrongUse } from "../wrong-names";

export const storeMemberUnknown: DoctorRule = {
  code: "store-member-unknown",
  level: "error",
  summary: "Every action, setter and state key is one that a store declares or generates.",
  silencedBy: TS_IGNORE,
  *checkFile(file, project) {
    for (const use of missingIn(file, "state", "action")) {
      const { reference, namespace } = use;
      yield wrongUse(
        project,
        file.path,
        use,
        `No store declares or generates the ${namespace.kind} "${reference.name}".`,
      );
    }
  },
};
