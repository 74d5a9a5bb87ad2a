// `prefix` is the workspace's folder within its repository, which is where CI services start their paths.
import type { Diagnostic } from "../../../domain/doctor/diagnostic";
import { DOCTOR_RULES } from "../../../domain/doctor/rules";
import { mobileRules } from "../../../domain/doctor/rules/mobile-appid-placeholder";
import { SOURCE_INVALID } from "../../../domain/doctor/run-rules";
import type { JsonObject } from "../../../domain/json";
import { byteLength } from "../../../domain/text/clip";
import { markdownText } from "../../../domain/text/markdown";
import { printable } from "../../../domain/text/printable";
import { tally } from "./findings";

/** GitHub shows this many annotations of each level for one step. */
const ANNOTATIONS_SHOWN = 10;
/** GitHub drops a step's whole summary when it passes 1 MiB. */
const SUMMARY_BYTES = 900_000;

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

function escapeData(text: string): string {
  return printable(text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A"));
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

export function githubAnnotations(diagnostics: readonly Diagnostic[], prefix: string): string {
  const lines = diagnostics.map(({ severity, code, message, path, line, column, endLine, endColumn }) => {
    // GitHub takes columns only for a range within one line.
    const columns = endLine === undefined || endLine === line ? { col: column, endColumn } : {};
    const properties = Object.entries({ file: path && prefix + path, line, endLine, ...columns, title: code }).filter(
      ([, value]) => value !== undefined,
    );
    return `::${severity} ${properties.map(([key, value]) => `${key}=${escapeProperty(String(value))}`).join(",")}::${escapeData(message)}`;
  });
  return [...lines, tally(diagnostics)].join("\n");
}

/** A Markdown table of the findings that get no annotation, errors first; undefined where there are none. */
export function githubSummary(diagnostics: readonly Diagnostic[], prefix: string): string | undefined {
  const rest = ["error", "warning"].flatMap((level) =>
    diagnostics.filter(({ severity }) => severity === level).slice(ANNOTATIONS_SHOWN),
  );
  if (rest.length === 0) return undefined;
  let bytes = 0;
  const rows = rest
    .map(({ severity, code, message, path, line }) => {
      const cells = [severity, path ? `${prefix}${path}${line ? `:${line}` : ""}` : "", code, message];
      return `| ${cells.map((cell) => printable(markdownText(cell)).replace(/[|_]/g, "\\$&")).join(" | ")} |`;
    })
    .filter((row) => {
      bytes += byteLength(row) + 1;
      return bytes <= SUMMARY_BYTES;
    });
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
