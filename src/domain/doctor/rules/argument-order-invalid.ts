import { nameSpan } from "../../symbols/declarations";
import type { DoctorRule } from "../rule";

/** The kinds that the framework refuses after a nullable argument. */
const POSITIONAL = ["param", "msg", "room", "arg"];

export const argumentOrderInvalid: DoctorRule = {
  code: "argument-order-invalid",
  level: "error",
  summary: "No .param, .msg, .room or .arg follows an argument that may be left out.",
  *checkFile({ path, outline }, project) {
    const entries = outline.signals.flatMap(
      ({ role, builder }) => (role !== "internal" && builder?.object.items) || [],
    );
    for (const entry of [...entries, ...(outline.filters?.queries?.items ?? [])]) {
      const given = entry.arguments.filter(({ kind }) => kind !== "with");
      for (const [at, { kind, name, span }] of given.entries()) {
        const previous = given[at - 1];
        if (!previous?.optional || !POSITIONAL.includes(kind)) continue;
        yield {
          path,
          range: nameSpan(project.text(path) ?? "", span.start, span.end),
          message: `In "${entry.name}", .${kind}("${name}") follows "${previous.name}", which may be left out. Put it first.`,
        };
      }
    }
  },
};
