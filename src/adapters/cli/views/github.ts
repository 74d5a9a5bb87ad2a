// What GitHub Actions reads: workflow commands on the standard output, and Markdown in a step's summary.
import { byteLength } from "../../../domain/text/clip";
import { markdownText } from "../../../domain/text/markdown";
import { printable } from "../../../domain/text/printable";

/** GitHub drops a step's whole summary when it passes 1 MiB. */
const SUMMARY_BYTES = 900_000;

function escapeData(text: string): string {
  return printable(text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A"));
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

export function annotation(
  level: string,
  properties: Record<string, string | number | undefined>,
  message: string,
): string {
  const given = Object.entries(properties).filter(([, value]) => value !== undefined);
  return `::${level} ${given.map(([key, value]) => `${key}=${escapeProperty(String(value))}`).join(",")}::${escapeData(message)}`;
}

export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => printable(markdownText(cell)).replace(/[|_]/g, "\\$&")).join(" | ")} |`;
}

/** The first lines, as many as a summary has room for. */
export function fittingSummary(lines: readonly string[]): string[] {
  let bytes = 0;
  return lines.filter((line) => {
    bytes += byteLength(line) + 1;
    return bytes <= SUMMARY_BYTES;
  });
}

/** Markdown for a step's summary, which says so where it had to be cut. */
export function asSummary(markdown: string): string {
  const lines = markdown.split("\n");
  const kept = fittingSummary(lines);
  return [...kept, ...(kept.length < lines.length ? ["", "The rest is too long for a summary."] : []), ""].join("\n");
}
