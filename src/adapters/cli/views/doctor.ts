import type { Diagnostic } from "../../../domain/doctor/diagnostic";
import { type DoctorReport, type IosReport, repairsFor } from "../../../domain/doctor/report";
import type { Paint } from "../terminal";
import { findingLines, statusWord, tally } from "./findings";
import type { SourceText } from "./source-line";
import { sourceLine } from "./source-line";

function footer({
  generatedFilesFreshness: freshness,
  diagnostics,
  validationCommands,
  baselineSummary,
  notChecked = [],
}: DoctorReport): string[] {
  const repairs = repairsFor(diagnostics).map(({ command }) => `- ${command}`);
  return [
    ...(notChecked.length > 0 ? ["", "Not checked:", ...notChecked.map((gap) => `- ${gap}`)] : []),
    "",
    "Generated file freshness:",
    `  Status: ${freshness.status}`,
    `  ${freshness.message}`,
    ...(freshness.status === "fresh" ? [] : [`  Refresh: ${freshness.refreshCommand}`]),
    ...(repairs.length > 0 ? ["", "Repair actions (akan doctor --fix runs them all):", ...repairs] : []),
    "",
    "Validation commands:",
    ...validationCommands.map((command) => `- ${command}`),
    ...(baselineSummary?.total ? ["", `Older findings, not shown: ${baselineSummary.total}`] : []),
  ];
}

function excerpt(found: Diagnostic, source: SourceText | undefined, paint: Paint): string[] {
  const line = source && sourceLine(source, found);
  const colour = found.severity === "error" ? "red" : "yellow";
  return [
    ...(line
      ? [`    ${paint("|", "dim")} ${paint(line.text)}`, `    ${paint("|", "dim")} ${paint(line.marks, colour)}`]
      : []),
    ...(found.fix?.isSafe ? [paint(`    akan doctor --fix: ${found.fix.title}`, "dim")] : []),
  ];
}

export function doctorView(
  report: DoctorReport | IosReport,
  paint: Paint,
  sources: ReadonlyMap<string, SourceText>,
): string {
  const isIos = "kind" in report;
  return [
    isIos
      ? paint(`Akan iOS diagnostics for ${report.repoName}`)
      : `Akan doctor status: ${statusWord(report.status, paint)}`,
    ...findingLines(report.diagnostics, paint, (found) => excerpt(found, sources.get(found.path ?? ""), paint)),
    ...(isIos ? [] : [paint(footer(report).join("\n"))]),
    "",
    paint(tally(report.diagnostics), "bold"),
  ].join("\n");
}
