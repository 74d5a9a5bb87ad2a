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

export class RipgrepSearch implements Search {
  constructor(private readonly root: string) {}

  grep(
    path: string,
    { pattern, glob, ignoreCase, literal, context }: GrepRequest,
    signal: AbortSignal,
    visit: (line: GrepLine) => boolean,
  ): Promise<void> {
    const flags = [
      ...["--json", "--crlf", "--max-filesize=20M", `--regexp=${pattern}`, `--context=${context ?? 0}`],
      ...(glob ? [`--glob=${glob.includes("/") && !/^(\*\*|!)/.test(glob) ? `**/${glob}` : glob}`] : []),
      ...(ignoreCase ? ["--ignore-case"] : []),
      ...(literal ? ["--fixed-strings"] : []),
    ];
    return this.run(flags, path, signal, (output) => {
      const { type, data } = JSON.parse(output) as RipgrepRecord;
      if (type !== "match" && type !== "context") return true;
      const text = data.lines?.text?.replace(/\r?\n$/, "") ?? "(not UTF-8)";
      return visit({
        path: (data.path?.text ?? "").replace(/^\.\//, ""),
        line: data.line_number ?? 0,
        text,
        isMatch: type === "match",
      });
    });
  }

  find(folder: string, glob: string, signal: AbortSignal, visit: (path: string) => boolean): Promise<void> {
    const matches = picomatch(glob.normalize(), { dot: true, basename: !glob.includes("/") });
    return this.run(["--files"], folder, signal, (output) => {
      const path = output.replace(/^\.\//, "");
      const forms = [path, path.slice(folder === "" ? 0 : folder.length + 1)];
      return !forms.some((form) => matches(form.normalize())) || visit(path);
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
