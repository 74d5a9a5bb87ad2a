// `prefix` is the workspace's folder within its repository, which is where CI services start their paths.

import type { Diagnostic } from "../../../domain/doctor/diagnostic";
import { DOCTOR_RULES } from "../../../domain/doctor/rules";
import { mobileRules } from "../../../domain/doctor/rules/mobile-appid-placeholder";
import { SOURCE_INVALID } from "../../../domain/doctor/run-rules";
import type { JsonObject } from "../../../domain/json";
import { tally } from "./findings";
import { annotation, fittingSummary, tableRow } from "./github";

/** GitHub shows this many annotations of each level for one step. */
const ANNOTATIONS_SHOWN = 10;

export function sarifLog(diagnostics: readonly Diagnostic[], prefix: string, version: string): JsonObject {
  const summaries = new Map(
    [SOURCE_INVALID, ...DOCTOR_RULES, ...mobileRules("")].map(({ code, summary }) => [code, summary]),
  );
  const codes = [...new Set(diagnostics.map(({ code }) => code))];
  const results = diagnostics.map(({ code, severity, message, path = "", line, column, endLine, endColumn }) => ({
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: severity,
    // In a SARIF message, braces are placeholders and brackets start links.
    message: { text: message.replace(/[{}]/g, "$&$&").replace(/[\\[\]]/g, "\\$&") },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: (prefix + path).toWellFormed().split("/").map(encodeURIComponent).join("/") },
          region: { startLine: line ?? 1, startColumn: column ?? 1, endLine, endColumn },
        },
      },
    ],
  }));
  const rules = codes.map((id) => {
    const text = summaries.get(id) ?? id;
    const repair = diagnostics.some(({ code, fix, repairActions }) => code === id && (fix ?? repairActions?.length))
      ? "`akan doctor` names the repair for each finding."
      : "Each finding's message says what to change.";
    // GitHub's code scanning requires all three texts.
    return { id, shortDescription: { text }, fullDescription: { text }, help: { text: `${text} ${repair}` } };
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "akan doctor", version, rules } }, columnKind: "utf16CodeUnits", results }],
  };
}

export function githubAnnotations(diagnostics: readonly Diagnostic[], prefix: string): string {
  const lines = diagnostics.map(({ severity, code, message, path, line, column, endLine, endColumn }) => {
    // GitHub takes columns only for a range within one line.
    const columns = endLine === undefined || endLine === line ? { col: column, endColumn } : {};
    return annotation(severity, { file: path && prefix + path, line, endLine, ...columns, title: code }, message);
  });
  return [...lines, tally(diagnostics)].join("\n");
}

/** A Markdown table of the findings that get no annotation, errors first; undefined where there are none. */
export function githubSummary(diagnostics: readonly Diagnostic[], prefix: string): string | undefined {
  const rest = ["error", "warning"].flatMap((level) =>
    diagnostics.filter(({ severity }) => severity === level).slice(ANNOTATIONS_SHOWN),
  );
  if (rest.length === 0) return undefined;
  const rows = fittingSummary(
    rest.map(({ severity, code, message, path, line }) =>
      tableRow([severity, path ? `${prefix}${path}${line ? `:${line}` : ""}` : "", code, message]),
    ),
  );
  return [
    "### akan doctor",
    "",
    `${tally(diagnostics)}. These are past the ${ANNOTATIONS_SHOWN} annotations that GitHub shows for each level.`,
    "",
    "| Level | Place | Code | Message |",
    "|---|---|---|---|",
    ...rows,
    ...(rows.length < rest.length ? ["", `The step's log has the other ${rest.length - rows.length}.`] : []),
    "",
  ].join("\n");
}
