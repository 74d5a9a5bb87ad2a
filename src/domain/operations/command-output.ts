// Reads errors out of what the framework's sync, lint and typecheck print.
import type { Diagnostic } from "../doctor/diagnostic";
import { tailBytes } from "../text/clip";
import { withoutColours } from "../text/printable";

const KEPT_BYTES = 16_384;
const MOST_ERRORS = 500;
const TYPESCRIPT = /^(?:\w*Error: )?(.+?)(?::(\d+):(\d+) -|\((\d+),(\d+)\):) error (TS\d+): (.*)$/;
const BIOME_HEADER = /^(\S.*?)(?::(\d+):(\d+))? ([\w/]+) +(?:FIXABLE +)?━+$/;
const BIOME_MESSAGE = /^\s+([×✖!⚠iℹ]) (.+)$/;
/** From 3.1.1, lint has size and write rules of its own, which it checks after Biome. */
const FRAMEWORK_RULE = /^\s+(?<file>\S.*?):(?<line>\d+) {2}(?<code>akan\.[\w.-]+) {2}(?<message>.+)$/;
/** Later releases report an env file in one line, so as not to quote its secrets. */
const UNQUOTED = /^(?<file>\S.*?):(?<line>\d+):(?<column>\d+) error (?<code>[\w/]+) - (?<message>.+)$/;
/** A sync lists each misplaced file under this heading. */
const CONVENTION_HEADING = "[scan-convention]";
const CONVENTION = /^\s*- (?<file>(?:apps|libs)\/.+?): (?<message>.+)$/;
const BIOME_HELD_BACK = /^Diagnostics not shown: \d+/;
/** From 3.2, a CLI of another major.minor refuses, and names the variable that overrides that. */
const VERSION_REFUSAL = "AKAN_ALLOW_VERSION_MISMATCH";

/** Takes output as it arrives, and keeps only its errors and its end. */
export class CommandOutput {
  readonly errors: Diagnostic[] = [];
  /** There were more errors than were printed or read. */
  isIncomplete = false;
  private isInConventions = false;
  private kept = "";
  private readonly partial = { stdout: "", stderr: "" };
  private header?: Omit<Diagnostic, "message">;

  constructor(private readonly root: string) {}

  push(text: string, stream: "stdout" | "stderr"): void {
    const lines = (this.partial[stream] + text).split("\n");
    this.partial[stream] = (lines.pop() ?? "").slice(-KEPT_BYTES);
    for (const line of lines) this.readLine(withoutColours(line).trimEnd());
  }

  /** The end of the output, in whole lines, so that no secret is cut in two before it is masked. */
  finish(): string {
    for (const stream of ["stdout", "stderr"] as const) if (this.partial[stream] !== "") this.push("\n", stream);
    const tail = tailBytes(this.kept, KEPT_BYTES);
    return (tail.length < this.kept.length ? tail.slice(tail.indexOf("\n") + 1) : tail).trim();
  }

  private readLine(line: string): void {
    this.kept = `${this.kept.length > 4 * KEPT_BYTES ? this.kept.slice(-2 * KEPT_BYTES) : this.kept}${line}\n`;
    this.isIncomplete ||= this.errors.length >= MOST_ERRORS || BIOME_HELD_BACK.test(line);
    if (this.errors.length >= MOST_ERRORS || line.length > 4000) return;
    const misplaced = this.isInConventions ? CONVENTION.exec(line)?.groups : undefined;
    this.isInConventions = misplaced !== undefined || line.endsWith(CONVENTION_HEADING);
    if (misplaced) {
      this.errors.push({ ...this.place("scan-convention", misplaced.file), message: misplaced.message ?? "" });
      return;
    }
    const typed = TYPESCRIPT.exec(line);
    const own = (FRAMEWORK_RULE.exec(line) ?? UNQUOTED.exec(line))?.groups;
    const header = line.includes("━") ? BIOME_HEADER.exec(line) : undefined;
    const [, mark, message] = (this.header && BIOME_MESSAGE.exec(line)) ?? [];
    if (typed)
      this.errors.push({
        ...this.place(typed[6], typed[1], typed[2] ?? typed[4], typed[3] ?? typed[5]),
        message: typed[7] ?? "",
      });
    else if (own)
      this.errors.push({ ...this.place(own.code, own.file, own.line, own.column), message: own.message ?? "" });
    else if (header)
      this.header = header[1]?.includes(".") ? this.place(header[4], header[1], header[2], header[3]) : undefined;
    else if (this.header && message) {
      if (mark === "×" || mark === "✖") this.errors.push({ ...this.header, message });
      this.header = undefined;
    }
  }

  private place(code = "", file = "", line?: string, column?: string): Omit<Diagnostic, "message"> {
    const path = (file.startsWith(this.root) ? file.slice(this.root.length + 1) : file)
      .replaceAll("\\", "/")
      .replace(/^\.\//, "");
    return {
      severity: "error",
      code,
      path,
      line: Number(line) || undefined,
      column: Number(column) || undefined,
    };
  }
}

export function failureScopeOf(
  exitCode: number,
  output: string,
  hasErrors: boolean,
): NonNullable<Diagnostic["failureScope"]> {
  if (hasErrors) return "source-change";
  if (
    exitCode === 126 ||
    exitCode === 127 ||
    output.includes(VERSION_REFUSAL) ||
    /command not found|Cannot find (package|module) ["']@?akanjs/.test(output)
  )
    return "environment";
  return /akan\.config|biome\.json|configuration|\.env\b/i.test(output) ? "workspace-config" : "unknown";
}
