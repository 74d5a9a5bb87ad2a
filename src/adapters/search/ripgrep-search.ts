import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { rgPath } from "@vscode/ripgrep";
import picomatch from "picomatch";
import type { GrepLine, GrepRequest, Search } from "../../application/ports/search";
import { Failure } from "../../domain/failure";
import { DENIED_GLOBS } from "../../domain/secrets/denied-paths";

interface RipgrepRecord {
  type: string;
  data: { path?: { text?: string }; lines?: { text?: string }; line_number?: number };
}

const BASE = ["--no-config", "--hidden", "--no-require-git", "--no-messages", "--path-separator=/", "--sort=path"];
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
 * With `--glob`, ripgrep searches what matches even where git ignores it. A file type does not, so the name is
 * given as one where it is plain enough, and the whole glob is applied to the results.
 */
function globFlags(glob: string): string[] {
  if (glob.startsWith("!")) return [`--glob=${glob}`];
  const name = /^(?:[^{}]*\/)?((?:[\w.-]|\*(?!\*)|\{[\w.,-]+\})+)$/.exec(glob)?.[1];
  return name ? [`--type-add=wanted:${name}`, "--type=wanted"] : [];
}

/** Korean from a Mac may be stored decomposed. A class such as `[가-힣]` has no such form, and stays. */
function spellings(pattern: string, isLiteral = false): string[] {
  const decomposed = pattern.replace(isLiteral ? /[가-힣]/g : /\[(?:\\.|\[:\w+:\]|[^\]\\])*\]|\\.|[가-힣]/g, (part) =>
    part.length > 1 ? part : isLiteral ? part.normalize("NFD") : `(?:${part.normalize("NFD")})`,
  );
  return [...new Set([pattern, decomposed])];
}

export class RipgrepSearch implements Search {
  constructor(private readonly root: string) {}

  grep(
    path: string,
    { pattern, glob, ignoreCase, literal, context }: GrepRequest,
    signal: AbortSignal,
    visit: (line: GrepLine) => boolean,
  ): Promise<void> {
    const flags = [
      ...["--json", "--crlf", "--max-filesize=20M", `--context=${context ?? 0}`],
      ...spellings(pattern, literal).map((spelling) => `--regexp=${spelling}`),
      ...(glob ? globFlags(glob) : []),
      ...(ignoreCase ? ["--ignore-case"] : []),
      ...(literal ? ["--fixed-strings"] : []),
    ];
    const isWanted = !glob || glob.startsWith("!") ? () => true : matcher(anywhere(glob));
    return this.run(flags, path, signal, (output) => {
      const { type, data } = JSON.parse(output) as RipgrepRecord;
      if (type !== "match" && type !== "context") return true;
      const file = (data.path?.text ?? "").replace(/^\.\//, "");
      // A file that was named is searched whatever the glob says.
      if (file !== path && !isWanted(file)) return true;
      const text = data.lines?.text?.replace(/\r?\n$/, "") ?? "(not UTF-8)";
      return visit({
        path: file,
        line: data.line_number ?? 0,
        text,
        isMatch: type === "match",
      });
    });
  }

  find(folder: string, glob: string, signal: AbortSignal, visit: (path: string) => boolean): Promise<void> {
    const matches = matcher(glob);
    return this.run(["--files"], folder, signal, (output) => {
      const path = output.replace(/^\.\//, "");
      const forms = [path, path.slice(folder === "" ? 0 : folder.length + 1)];
      return !forms.some((form) => matches(form)) || visit(path);
    });
  }

  private async run(
    flags: string[],
    path: string,
    signal: AbortSignal,
    visit: (line: string) => boolean,
  ): Promise<void> {
    const child = spawn(rgPath, [...BASE, ...flags, ...EXCLUDED, "--", path || "."], {
      cwd: this.root,
      env: {},
      signal,
      stdio: ["ignore", "pipe", "pipe"],
    });
    let complaint = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      complaint += text;
    });
    const ended = new Promise<number | null | Error>((resolve) => child.on("close", resolve).on("error", resolve));
    for await (const line of createInterface({ input: child.stdout })) {
      if (visit(line)) continue;
      child.kill();
      return;
    }
    const result = await ended;
    if (result instanceof Error) throw result;
    if (result === FAILED && complaint !== "" && !complaint.includes("No files were searched"))
      throw new Failure("search-failed", complaint.trim());
  }
}
