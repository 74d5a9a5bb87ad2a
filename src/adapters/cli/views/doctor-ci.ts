// `prefix` is the workspace's folder within its repository, which is where CI services start their paths.
import type { Diagnostic } from "../../../domain/doctor/diagnostic";
import { DOCTOR_RULES } from "../../../domain/doctor/rules";
import { mobileRules } from "../../../domain/doctor/rules/mobile-appid-placeholder";
import { SOURCE_INVALID } from "../../../domain/doctor/run-rules";
import type { JsonObject } from "../../../domain/json";
import { printable } from "../../../domain/text/printable";
import { tally } from "./findings";

export function sarifLog(diagnostics: readonly Diagnostic[], prefix: string, version: string): JsonObject {
  const summaries = new Map(
    [SOURCE_INVALID, ...DOCTOR_RULES, ...mobileRules("")].map(({ code, summary }) => [code, summary]),
  );
  const codes = [...new Set(diagnostics.map(({ code }) => code))];
  const results = diagnostics.map(({ code, severity, message, path = "", line, column }) => ({
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: severity,
    // In a SARIF message, braces are placeholders and brackets start links.
    message: { text: message.replace(/[{}]/g, "$&$&").replace(/[\\[\]]/g, "\\$&") },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: (prefix + path).toWellFormed().split("/").map(encodeURIComponent).join("/") },
          region: { startLine: line ?? 1, startColumn: column ?? 1 },
        },
      },
    ],
  }));
  const rules = codes.map((id) => ({ id, shortDescription: { text: summaries.get(id) ?? id } }));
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
  const lines = diagnostics.map(({ severity, code, message, path, line, column }) => {
    const properties = Object.entries({ file: path && prefix + path, line, col: column, title: code }).filter(
      ([, value]) => value !== undefined,
    );
    return `::${severity} ${properties.map(([key, value]) => `${key}=${escapeProperty(String(value))}`).join(",")}::${escapeData(message)}`;
  });
  return [...lines, tally(diagnostics)].join("\n");
}
