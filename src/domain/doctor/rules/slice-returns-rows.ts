import { contains } from "../../editing/text-edit";
import { replacementFix } from "../../operations/fixes/replace-text";
import { callBehind, knownCalls, yieldOf } from "../../symbols/callees";
import { spell } from "../../symbols/links";
import type { Origin } from "../../syntax/code";
import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";

function alternatives(origin: Origin): Origin[] {
  return origin.kind === "either" ? origin.options.flatMap(alternatives) : [origin];
}

export const sliceReturnsRows: DoctorRule = {
  code: "slice-returns-rows",
  level: "error",
  summary: "A slice returns a query, which the framework sorts and pages, and not the rows.",
  silencedBy: TS_IGNORE,
  *checkFile(file, project) {
    const { path } = file;
    const slices = file.outline.signals.find(({ role }) => role === "slice")?.builder?.object;
    if (!slices?.items.length) return;
    const uses = file.uses.filter(({ reference }) => contains(slices, reference));
    const calls = knownCalls(uses);
    for (const { reference } of uses) {
      const body = reference.name === "exec" ? reference.call?.arguments[0] : undefined;
      for (const returned of body?.kind === "function" ? alternatives(body.result) : []) {
        const call = callBehind(returned);
        const callee = call && calls.get(call);
        const link = callee?.links[0];
        if (!callee || !link || !yieldOf(project, callee)?.startsWith("document")) continue;
        const query = link.symbol.kind === "filter" ? spell({ ...link, before: "query" }) : undefined;
        yield {
          path,
          range: callee.reference,
          message: `A slice must return a query, and ${callee.reference.name} gives rows.${query ? ` Call ${query}.` : ""}`,
          fix: query ? replacementFix(project, path, callee.reference, query) : undefined,
        };
      }
    }
  },
};
