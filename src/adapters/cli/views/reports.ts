import type { WorkflowList } from "../../../application/change/browse-workflows";
import type { Journal } from "../../../application/change/journal";
import { signatureOf } from "../../../domain/operations/describe";
import type {
  ApplyReport,
  NextAction,
  Plan,
  RanCommand,
  RepairReport,
  RunReport,
  ValidationReport,
  WorkflowSpec,
} from "../../../domain/operations/reports";
import { commandLine, count } from "../../../domain/text/words";
import type { Colour, Paint } from "../terminal";
import { findingLines, statusWord, tally } from "./findings";

const LISTED_FILES = 30;

function colourOf(line: string): Colour | undefined {
  if (/^(--- |\+\+\+ )/.test(line)) return "bold";
  return ({ "+": "green", "-": "red", "@": "cyan" } as const)[line.charAt(0) as "+"];
}

export function diffLines(diff: string | undefined, paint: Paint): string[] {
  return diff
    ? [
        "",
        ...diff
          .trimEnd()
          .split(/\r?\n/)
          .map((line) => paint(line, colourOf(line))),
      ]
    : [];
}

function nextLines(actions: NextAction[] = [], paint: Paint): string[] {
  return actions.length > 0
    ? ["", ...actions.map(({ command, reason }) => paint(`${reason.replace(/\.$/, "")}: ${command}`))]
    : [];
}

function commandLines(commands: RanCommand[], paint: Paint): string[] {
  return commands.map(({ command, status }) => `- ${paint(command)}: ${statusWord(status, paint)}`);
}

export function listView({ workflows }: WorkflowList): string {
  return [
    "# Workflows",
    "",
    ...workflows.map(({ name, description, whenToUse }) => `- \`${name}\`: ${description}\n  When: ${whenToUse}`),
  ].join("\n");
}

export function specView({
  name,
  description,
  whenToUse,
  inputs,
  steps,
  validation,
  completionCriteria,
}: WorkflowSpec): string {
  const inputLines = Object.entries(inputs).map(([key, input]) => {
    const notes = [input.allowedValues?.join(" | ") ?? input.type, ...(input.required ? ["required"] : [])];
    return `- \`${key}\` (${notes.join(", ")}): ${input.description}${input.fields ? ` Each has: ${signatureOf(input.fields)}.` : ""}`;
  });
  return [
    `# ${name}`,
    `${description}\nWhen: ${whenToUse}`,
    `## Inputs\n\n${inputLines.join("\n")}`,
    `## Steps\n\n${steps.map(({ title }, at) => `${at + 1}. ${title}`).join("\n")}`,
    `## Validation\n\n${validation.map(({ command }) => `- \`${command}\``).join("\n")}`,
    `## Done when\n\n${completionCriteria.map((criterion) => `- ${criterion}`).join("\n")}`,
  ].join("\n\n");
}

export function planView(
  { workflow, status = "passed", diff, diagnostics, predictedChanges, planPath }: Plan,
  paint: Paint,
): string {
  const next =
    status === "passed" && planPath
      ? [{ command: commandLine("akan", "workflow", "apply", planPath), reason: "Apply it" }]
      : [];
  return [
    `# Plan ${paint(workflow)}: ${status === "passed" ? count(predictedChanges.length, "file") : statusWord(status, paint)}`,
    ...diffLines(diff, paint),
    ...findingLines(diagnostics, paint),
    ...nextLines(next, paint),
  ].join("\n");
}

export function changeView(report: ApplyReport | RepairReport, paint: Paint): string {
  const { changedFiles = [], generatedFiles = [], diagnostics, status } = report;
  const isApply = "workflow" in report;
  const title = isApply ? `${report.mode === "dry-run" ? "Dry run of " : ""}${report.workflow}` : report.command;
  // Whole new files are named, and not printed line by line.
  const showsDiff = (isApply && report.mode === "dry-run") || changedFiles.some(({ action }) => action === "modify");
  const files = [
    ...changedFiles.slice(0, LISTED_FILES).map(({ action, path }) => paint(`- ${action} ${path}`)),
    ...(changedFiles.length > LISTED_FILES ? [`- and ${changedFiles.length - LISTED_FILES} more`] : []),
    ...(generatedFiles.length > 0 ? [`- ${count(generatedFiles.length, "generated file")}`] : []),
  ];
  return [
    `# ${paint(title)}: ${statusWord(status, paint)}`,
    "",
    ...(files.length > 0 ? files : ["No file was changed."]),
    ...(isApply ? [] : commandLines(report.commands, paint)),
    ...diffLines(showsDiff && changedFiles.length <= LISTED_FILES ? report.diff : undefined, paint),
    ...findingLines(diagnostics, paint),
    ...nextLines(isApply ? report.nextActions : [...report.repairActions, ...report.nextActions], paint),
  ].join("\n");
}

export function validationView(report: ValidationReport, paint: Paint): string {
  const { overallStatus, builtInStatus = "unknown", workflowDiagnostics = [], baselineSummary } = report;
  return [
    `# Validation of ${paint(report.workflow)}: ${statusWord(overallStatus, paint)}`,
    "",
    `- Built-in checks: ${statusWord(builtInStatus, paint)}`,
    ...commandLines(report.commands, paint),
    ...(report.notChecked ?? []).map((gap) => `- Not checked: ${paint(gap)}`),
    `- New: ${tally(workflowDiagnostics)}. From before the change: ${baselineSummary.total}.`,
    ...findingLines(report.diagnostics, paint),
    ...nextLines(
      report.nextActions.filter(({ action }) => action !== "blocked"),
      paint,
    ),
  ].join("\n");
}

export function recentRunsView({ entries, problems }: ReturnType<Journal["latest"]>): string {
  if (entries.length === 0) return [...problems, "No change is recorded in this workspace."].join("\n");
  const lines = entries.map(({ runId, changes: [first, ...rest] }) => {
    return `  ${runId}  ${first?.path}${rest.length > 0 ? ` and ${rest.length} more` : ""}`;
  });
  return [...problems, "The latest, newest first:", ...lines].join("\n");
}

export function storedView(stored: Plan | RunReport, paint: Paint): string {
  if ("mode" in stored && stored.mode === "plan") return planView(stored, paint);
  if ("mode" in stored && stored.mode === "validate") return validationView(stored, paint);
  return changeView(stored, paint);
}
