import type { Diagnostic, Severity } from "./diagnostic";

export interface Comparison {
  baseline: Diagnostic[];
  introduced: Diagnostic[];
}

/** Splits today's findings into those that were there before and those that were not. Lines may have moved. */
export function compareFindings(before: readonly Diagnostic[], after: readonly Diagnostic[]): Comparison {
  const identity = ({ code, path, message }: Diagnostic): string => `${code}\n${path}\n${message}`;
  const earlier = new Map<string, number>();
  for (const diagnostic of before) earlier.set(identity(diagnostic), (earlier.get(identity(diagnostic)) ?? 0) + 1);
  const comparison: Comparison = { baseline: [], introduced: [] };
  for (const diagnostic of after) {
    const left = earlier.get(identity(diagnostic)) ?? 0;
    earlier.set(identity(diagnostic), left - 1);
    if (left > 0) comparison.baseline.push({ ...diagnostic, scope: "baseline" });
    else comparison.introduced.push({ ...diagnostic, scope: "workflow" });
  }
  return comparison;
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
