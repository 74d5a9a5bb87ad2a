import type { Diagnostic } from "../../domain/doctor/diagnostic";
import type { JsonObject } from "../../domain/json";
import type { UsagesReport } from "../../domain/symbols/graph/usages";
import { count } from "../../domain/text/words";
import type { ReviewedChanges } from "../symbols/review-changes";

/** What `inspect_akan_context` gives for any type of request. */
export interface Inspection {
  diagnostics?: Diagnostic[];
  evidence: { kind: string; summary: string; path?: string; target?: string }[];
  next: { action: string; reason: string; tool?: string; args?: JsonObject };
  data: JsonObject;
}

export function symbolUsagesAnswer({ symbols, pages, notChecked }: UsagesReport): Inspection {
  return {
    diagnostics: notChecked.map((message) => ({ severity: "warning", code: "workflow-usage-unchecked", message })),
    evidence: symbols.map(({ kind, name, at, uses }) => ({
      kind: "symbol",
      summary: `${count(uses.length, "use")} of the ${kind} "${name}".`,
      path: at.file,
    })),
    next: { action: "answer", reason: "A use that is not proven is only spelled like the name." },
    data: { symbols, pages },
  };
}

export function changesAnswer({ since, files, findings, api, diff }: ReviewedChanges): Inspection {
  const risky = api.changes.filter((change) => change.class !== "safe").length;
  const counts = [
    count(files.length, "changed file"),
    count(findings.length, "new finding"),
    count(risky, "risky API change"),
  ];
  return {
    diagnostics: findings,
    evidence: [{ kind: "changes", summary: `Since ${since}: ${counts.join(", ")}.` }],
    next:
      files.length > 0
        ? { action: "answer", reason: 'For what a changed name reaches, ask for its "usages".' }
        : { action: "inspect", reason: 'No file differs. For the commits of a branch, pass "since", such as main.' },
    data: { since, files, api, diff },
  };
}
