import type { DoctorRule } from "../rule";

const ALLOWS = new Map([
  ["root", "run any filter over every row"],
  ["create", "create rows"],
  ["update", "update any row"],
  ["remove", "remove any row"],
]);
const WRITES = ["create", "update", "remove"];

export const guardTooOpen: DoctorRule = {
  code: "guard-too-open",
  level: "warning",
  summary: "Neither the generated create, update and remove nor the root list is open to Public.",
  *checkFile({ path, outline }) {
    for (const { name, guards = {}, guardSpans } of outline.signals)
      for (const [key, names] of Object.entries(guards)) {
        // Every guard of a list must pass, so a list with any guard besides Public is not open.
        if (names.length === 0 || names.some((guard) => guard !== "Public")) continue;
        const verbs = key === "cru" ? WRITES.filter((verb) => !guards[verb]) : [key];
        const allowed = verbs.flatMap((verb) => ALLOWS.get(verb) ?? []);
        const message = `${name} has ${key}: Public, so anyone can ${allowed.join(", ")}.`;
        if (allowed.length > 0) yield { path, range: guardSpans[key], message };
      }
  },
};
