import { knownCalls, requiredArguments } from "../../symbols/callees";
import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";

export const argumentMissing: DoctorRule = {
  code: "argument-missing",
  level: "error",
  summary: "A call of an endpoint, a slice, a filter, a method or an action has every required argument.",
  silencedBy: TS_IGNORE,
  *checkFile({ path, uses }, project) {
    for (const [call, use] of knownCalls(uses)) {
      const required = call.hasSpread ? [] : requiredArguments(project, use);
      const given = call.arguments.length;
      if (given >= required.length) continue;
      const missing = required.map((name, at) => (name ? `"${name}"` : `argument ${at + 1}`)).slice(given);
      yield { path, range: use.reference, message: `This call of ${use.reference.name} lacks ${missing.join(", ")}.` };
    }
  },
};
