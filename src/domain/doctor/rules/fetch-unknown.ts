import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";
import { missingIn, wrongUse } from "../wrong-names";

export const fetchUnknown: DoctorRule = {
  code: "fetch-unknown",
  level: "error",
  summary: "Every member of fetch is an endpoint that a signal declares or generates.",
  silencedBy: TS_IGNORE,
  *checkFile(file, project) {
    for (const use of missingIn(file, "fetch", "slice")) {
      const { reference, namespace } = use;
      yield wrongUse(
        project,
        file.path,
        use,
        `No signal declares or generates the ${namespace.kind === "slice" ? "slice" : "endpoint"} "${reference.name}".`,
      );
    }
  },
};
