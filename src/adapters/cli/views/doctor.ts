import { type DoctorReport, type IosReport, repairsFor } from "../../../domain/doctor/report";
import type { Paint } from "../terminal";
import { findingLines, statusWord, tally } from "./findings";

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

export function doctorView(report: DoctorReport | IosReport, paint: Paint): string {
  const isIos = "kind" in report;
  return [
    isIos
      ? paint(`Akan iOS diagnostics for ${report.repoName}`)
      : `Akan doctor status: ${statusWord(report.status, paint)}`,
    ...findingLines(report.diagnostics, paint),
    ...(isIos ? [] : [paint(footer(report).join("\n"))]),
    "",
    paint(tally(report.diagnostics), "bold"),
  ].join("\n");
}
