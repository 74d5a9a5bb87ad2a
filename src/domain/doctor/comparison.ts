import { addTo } from "../groups";
import type { Diagnostic, Severity } from "./diagnostic";

export interface Comparison {
  baseline: Diagnostic[];
  introduced: Diagnostic[];
}

/** The source line that a finding points at, in the earlier files and in today's. */
export type SourceLines = Record<"before" | "after", (diagnostic: Diagnostic) => string | undefined>;

/** Splits today's findings into those that were there before and those that were not. Lines may have moved. */
export function compareFindings(
  before: readonly Diagnostic[],
  after: readonly Diagnostic[],
  lines?: SourceLines,
): Comparison {
  const unpaired = { before: new Set(before), after: new Set(after) };
  // Findings with the same code, path and message pair off by their source line first, so the new one is left over.
  for (const byLine of [lines, undefined]) {
    const identity = (side: keyof SourceLines, finding: Diagnostic): string =>
      [finding.code, finding.path, finding.message, byLine?.[side](finding)].join("\n");
    const earlier = new Map<string, Diagnostic[]>();
    for (const finding of unpaired.before) addTo(earlier, identity("before", finding), finding);
    for (const finding of unpaired.after) {
      const partner = earlier.get(identity("after", finding))?.pop();
      if (!partner) continue;
      unpaired.before.delete(partner);
      unpaired.after.delete(finding);
    }
  }
  return {
    baseline: after.flatMap((finding) => (unpaired.after.has(finding) ? [] : { ...finding, scope: "baseline" })),
    introduced: [...unpaired.after].map((finding) => ({ ...finding, scope: "workflow" })),
  };
}

export interface BaselineSummary {
  status: "passed" | "failed";
  total: number;
  totalErrors: number;
  totalWarnings: number;
  detailsIncluded: boolean;
  knownBlockerCount: number;
  byCode: { code: string; severity: Severity; count: number; sampleMessage: string }[];
}

export function summariseBaseline(baseline: readonly Diagnostic[], detailsIncluded: boolean): BaselineSummary {
  const byCode = new Map<string, BaselineSummary["byCode"][number]>();
  for (const { code, severity, message } of baseline) {
    const group = byCode.get(code) ?? { code, severity, count: 0, sampleMessage: message };
    byCode.set(code, group);
    group.count++;
  }
  const totalErrors = baseline.filter(({ severity }) => severity === "error").length;
  return {
    status: totalErrors > 0 ? "failed" : "passed",
    total: baseline.length,
    totalErrors,
    totalWarnings: baseline.length - totalErrors,
    detailsIncluded,
    knownBlockerCount: totalErrors,
    byCode: [...byCode.values()],
  };
}
