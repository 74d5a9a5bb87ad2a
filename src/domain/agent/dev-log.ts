// The lines of a dev server's log that tell of an error.
import { withoutColours } from "../text/printable";

const ERROR_MARKS = [
  "ERROR",
  "FATAL",
  "[stderr]",
  "error:",
  "Error:",
  "✖",
  "Unhandled",
  "Cannot find",
  "is not a function",
];
const HARMLESS_MARKS = ["DEBUG", "WARN", "MCP catalogue", "rate limit"];

export function devLogPath(app: string): string {
  return `local/apps/${app}/runtime/dev.log`;
}

export function errorLinesIn(log: string): string[] {
  const holds = (line: string, marks: string[]): boolean => marks.some((mark) => line.includes(mark));
  return withoutColours(log)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => holds(line, ERROR_MARKS) && !holds(line, HARMLESS_MARKS));
}

/** What stays the same when an error is logged again, at another time or by another process. */
export function recurringPart(line: string): string {
  return line.replace(/\d+/g, "0").replace(/\b[AP]M\b/, "");
}
