import { callBehind, givesPromise, knownCalls } from "../../symbols/callees";
import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";

const PROMISE_MEMBERS = ["then", "catch", "finally", "constructor", "toString"];

export const awaitMissing: DoctorRule = {
  code: "await-missing",
  level: "error",
  summary: "The result of an endpoint or of an async method is awaited before a member is taken from it.",
  silencedBy: TS_IGNORE,
  *checkFile({ path, uses }, project) {
    const calls = knownCalls(uses);
    for (const [call, callee] of calls) if (call.isAwaited || !givesPromise(project, callee)) calls.delete(call);
    for (const { reference } of calls.size > 0 ? uses : []) {
      const { kind, name, owner } = reference;
      const call = kind === "member" || kind === "pattern" ? callBehind(owner) : undefined;
      const callee = call && !PROMISE_MEMBERS.includes(name) ? calls.get(call) : undefined;
      if (!call || !callee) continue;
      calls.delete(call);
      const message = `${callee.reference.name} gives a promise, which has no "${name}". Put await before the call.`;
      yield { path, range: callee.reference, message };
    }
  },
};
