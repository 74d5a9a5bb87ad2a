import { isUtf8 } from "node:buffer";
import { spawn } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { rgPath } from "@vscode/ripgrep";
import picomatch from "picomatch";
import type { GrepLine, GrepRequest, Search } from "../../application/ports/search";
import { Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { FOREIGN_FOLDERS } from "../../domain/project/folder-roles";
import { DENIED_GLOBS } from "../../domain/secrets/denied-paths";
import { withoutLoneCr } from "../../domain/text/lines";

interface RipgrepRecord {
  type: string;
  data: { path?: { text?: string }; lines?: { text?: string }; line_number?: number };
}

const BASE = ["--no-config", "--hidden", "--no-require-git", "--no-messages", "--path-separator=/"];
const IN_ORDER = "--sort=path";
const SEARCHED_BYTES = 20 * 1024 * 1024;
/** These go last, since a later glob overrides an earlier one. */
const EXCLUDED = [...DENIED_GLOBS, "**/.git", "**/node_modules", "**/.akan"].map((glob) => `--iglob=!${glob}`);
const FAILED = 2;

function matcher(glob: string): (path: string) => boolean {
  const matches = picomatch(glob.normalize(), { dot: true, basename: !glob.includes("/") });
  return (path) => matches(path.normalize());
}

/** A glob with a folder in it may start at any depth. */
function anywhere(glob: string): string {
  return glob.includes("/") && !glob.startsWith("**") ? `**/${glob.replace(/^\.?\//, "")}` : glob;
}

/**
 * With `--glob`, ripgrep also searches matching files that git ignores; with `--type` it does not. So a simple
 * file-name pattern is passed as a type, and the whole glob is applied to the results.
 */
function globFlags(glob: string): string[] {
  if (glob.startsWith("!")) return [`--glob=${glob}`];
  const name = /^(?:[^{}]*\/)?((?:[\w.-]|\*(?!\*)|\{[\w.,-]+\})+)$/.exec(glob)?.[1];
  return name ? [`--type-add=wanted:${name}`, "--type=wanted"] : [];
}

/** Korean from a Mac may be stored decomposed. A class such as `[가-힣]` has no such form, and stays. */
function spellings(pattern: string, isLiteral = false): string[] {
  const composed = pattern.normalize();
  const decomposed = composed.replace(isLiteral ? /[가-힣]/g : /\[(?:\\.|\[:\w+:\]|[^\]\\])*\]|\\.|[가-힣]/g, (part) =>
    part.length > 1 ? part : isLiteral ? part.normalize("NFD") : `(?:${part.normalize("NFD")})`,
  );
  return [...new Set([pattern, composed, decomposed])];
}

/** A file's text with LF for each CR that stands alone, where it has one. */
function withLoneCrsMended(file: string): string | undefined {
  try {
    const bytes = statSync(file).size <= SEARCHED_BYTES ? readFileSync(file) : undefined;
    const text = bytes?.includes("\r") && isUtf8(bytes) ? bytes.toString() : "";
    const mended = withoutLoneCr(text);
    return mended === text ? undefined : mended;
  } catch {
    // The file has gone since ripgrep read it.
    return undefined;
  }
}

function foundLine(path: string, { type, data }: RipgrepRecord): GrepLine | undefined {
  if (type !== "match" && type !== "context") return undefined;
  const text = data.lines?.text?.replace(/\r?\n$/, "") ?? "(not UTF-8)";
  return { path, line: data.line_number ?? 0, text, isMatch: type === "match" };
}

const withoutDot = (path: string): string => path.replace(/^\.\//, "");

export class RipgrepSearch implements Search {
  constructor(private readonly root: string) {}

  async grep(
    path: string,
    { pattern, glob, ignoreCase, literal, context }: GrepRequest,
    signal: AbortSignal,
    visit: (line: GrepLine) => boolean,
  ): Promise<void> {
    const flags = [
      ...["--json", "--crlf", `--max-filesize=${SEARCHED_BYTES}`, `--context=${context ?? 0}`, IN_ORDER],
      ...spellings(pattern, literal).map((spelling) => `--regexp=${spelling}`),
      ...(glob ? globFlags(glob) : []),
      ...(ignoreCase ? ["--ignore-case"] : []),
      ...(literal ? ["--fixed-strings"] : []),
    ];
    const isWanted = !glob || glob.startsWith("!") ? () => true : matcher(anywhere(glob));
    let mended: string | undefined;
    for await (const output of this.run(flags, path, signal)) {
      const record: RipgrepRecord = JSON.parse(output);
      const file = withoutDot(record.data.path?.text ?? "");
      // A file that was named is searched whatever the glob says.
      if (file !== path && !isWanted(file)) continue;
      if (record.type === "begin") {
        // Ripgrep ends no line at a lone CR, where `read` does. Such a file is searched again, as `read` shows it.
        mended = withLoneCrsMended(join(this.root, file));
        for await (const again of mended === undefined ? [] : this.run(flags, "-", signal, mended)) {
          const line = foundLine(file, JSON.parse(again));
          if (line && !visit(line)) return;
        }
      }
      const line = mended === undefined && foundLine(file, record);
      if (line && !visit(line)) return;
    }
  }

  async find(folder: string, glob: string, signal: AbortSignal, visit: (path: string) => boolean): Promise<void> {
    const matches = matcher(glob);
    for await (const output of this.run(["--files", IN_ORDER], folder, signal)) {
      const path = withoutDot(output);
      const forms = [path, path.slice(folder === "" ? 0 : folder.length + 1)];
      if (forms.some((form) => matches(form)) && !visit(path)) return;
    }
  }

  async filesHolding(text: string): Promise<string[]> {
    const flags = [
      ...["--files-with-matches", "--no-ignore", `--max-filesize=${LIMITS.secretFileBytes}`],
      ...["--fixed-strings", `--regexp=${text}`],
      ...[...FOREIGN_FOLDERS].map((name) => `--glob=!${name}/`),
    ];
    const paths: string[] = [];
    for await (const output of this.run(flags, "")) paths.push(withoutDot(output));
    return paths;
  }

  /** Gives the lines that ripgrep prints. With the path `-` it searches `input`. */
  private async *run(flags: string[], path: string, signal?: AbortSignal, input = ""): AsyncIterable<string> {
    const child = spawn(rgPath, [...BASE, ...flags, ...EXCLUDED, "--", path || "."], {
      cwd: this.root,
      env: {},
      signal,
    });
    child.stdin.on("error", () => undefined).end(input);
    let complaint = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      complaint += text;
    });
    const ended = new Promise<number | null | Error>((resolve) => child.on("close", resolve).on("error", resolve));
    try {
      yield* createInterface({ input: child.stdout });
      const result = await ended;
      if (result instanceof Error) throw result;
      if (result === FAILED && complaint !== "" && !complaint.includes("No files were searched"))
        throw new Failure("search-failed", complaint.trim());
    } finally {
      child.kill();
    }
  }
}
