import { isUtf8 } from "node:buffer";
import { spawn } from "node:child_process";
import { resolve } from "node:path";
import type { Git } from "../../application/ports/git";
import type { Environment } from "../../application/ports/processes";
import type { WorkTree } from "../../domain/agent/situation";
import { Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { UNREADABLE } from "../../domain/project/file-tree";
import { parentPath } from "../../domain/project/paths";

const LINK_MODE = "120000";
const STATUS_MS = 1000;
const SUBMODULE_MODE = "160000";

interface GitCall {
  input?: string;
  onError?(text: string): void;
  timeout?: number;
}

export class GitCli implements Git {
  constructor(
    private readonly root: string,
    private readonly env: Environment,
    /** The path of git, where it is installed. */
    private readonly program: string | undefined,
  ) {}

  async originUrl(): Promise<string | undefined> {
    return (await this.run(["config", "--get", "remote.origin.url"]))?.toString().trim() || undefined;
  }

  async workTree(): Promise<WorkTree | undefined> {
    // `core.fsmonitor` is turned off, since a repository's own config can set it to any program.
    const status = ["-c", "core.fsmonitor=false", "status", "--porcelain=v2", "--branch", "--no-ahead-behind", "-z"];
    const output = await this.run([...status, "--no-renames", "--ignore-submodules=dirty", "--", "."], {
      timeout: STATUS_MS,
    });
    if (!output) return undefined;
    const records = splitRecords(output);
    const head = records.map((record) => /^# branch\.head (.*)/s.exec(record)?.[1]).find(Boolean);
    return {
      branch: head === "(detached)" ? undefined : head,
      hasUncommittedWork: records.some((record) => !record.startsWith("# ")),
    };
  }

  async prefix(): Promise<string> {
    return (await this.run(["rev-parse", "--show-prefix"]))?.toString().replace(/\n$/, "") ?? "";
  }

  async trackedDespiteRules(): Promise<string[]> {
    const output = await this.run(["ls-files", "--cached", "--ignored", "--exclude-standard", "-z"]);
    return output ? splitRecords(output) : [];
  }

  /** A folder that the commit lacks is listed too, since it may be empty or hold ignored files. */
  async changedSince(ref: string): Promise<string[]> {
    const commit = await this.commitOf(ref);
    const untracked = ["ls-files", "--others", "--exclude-standard", "-z"];
    const [folders, ...lists] = await Promise.all([
      this.require(["ls-tree", "-r", "-d", "--name-only", "-z", commit]),
      this.require([
        "diff",
        "--name-only",
        "--no-renames",
        "--ignore-submodules=none",
        "--relative",
        "-z",
        commit,
        "--",
      ]),
      this.require(untracked),
      this.require([...untracked, "--directory"]),
    ]);
    const known = new Set(splitRecords(folders));
    const changed = new Set<string>();
    for (const path of lists.flatMap(splitRecords)) {
      if (!path.endsWith("/")) changed.add(path);
      for (
        let folder = parentPath(path);
        !["", "."].includes(folder) && !known.has(folder);
        folder = parentPath(folder)
      )
        changed.add(folder);
    }
    return [...changed];
  }

  async forkPoint(ref: string): Promise<string> {
    const base = await this.run(["merge-base", await this.commitOf(ref), "HEAD"]);
    if (base) return base.toString().trim();
    throw new Failure("git-ref-unknown", `Git knows no commit that "${ref}" and HEAD share.`, {
      next: "In a shallow clone, fetch more history first.",
    });
  }

  async submodulesAt(ref: string): Promise<Map<string, string>> {
    const folders = splitRecords(await this.require(["ls-tree", "-r", "-d", "-z", await this.commitOf(ref)]));
    const links = folders.filter((record) => record.startsWith(SUBMODULE_MODE));
    return new Map(links.map((record) => [record.slice(record.indexOf("\t") + 1), record.split(/\s/)[2] ?? ""]));
  }

  async repository(): Promise<string | undefined> {
    return (await this.run(["rev-parse", "--show-toplevel"]))?.toString();
  }

  at(folder: string): Git {
    // A hook gets variables that tie git to the hook's own repository.
    const own = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)$/;
    const env = Object.fromEntries(Object.entries(this.env).filter(([name]) => !own.test(name)));
    return new GitCli(resolve(this.root, folder), env, this.program);
  }

  async textsAt(ref: string, paths: readonly string[]): Promise<Map<string, string | undefined>> {
    const texts = new Map<string, string | undefined>(paths.map((path) => [path, undefined]));
    const blobs: { path: string; id: string; size: number }[] = [];
    for (const record of splitRecords(await this.require(["ls-tree", "-r", "-l", "-z", await this.commitOf(ref)]))) {
      const tab = record.indexOf("\t");
      const path = record.slice(tab + 1);
      if (!texts.has(path)) continue;
      const [mode = "", , id = "", size] = record.slice(0, tab).split(/ +/);
      // What a submodule held is not in this repository, so here it counts as absent.
      if (mode === SUBMODULE_MODE) continue;
      if (mode === LINK_MODE || Number(size) > LIMITS.fileBytes) texts.set(path, UNREADABLE);
      else blobs.push({ path, id, size: Number(size) });
    }
    const output = await this.require(["cat-file", "--batch"], blobs.map(({ id }) => `${id}\n`).join(""));
    let offset = 0;
    for (const { path, size } of blobs) {
      const start = output.indexOf("\n", offset) + 1;
      const bytes = output.subarray(start, start + size);
      texts.set(path, isUtf8(bytes) ? bytes.toString() : UNREADABLE);
      offset = start + size + 1;
    }
    return texts;
  }

  private async commitOf(ref: string): Promise<string> {
    const commit = await this.run(["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
    if (commit) return commit.toString().trim();
    let complaint = "";
    const onError = (text: string): void => {
      complaint += text;
    };
    if (!(await this.run(["rev-parse", "--git-dir"], { onError }))) {
      const isAbsent = complaint === "" || complaint.includes("not a git repository");
      const cause = isAbsent ? "this workspace is not in a git repository, or git is not installed." : complaint.trim();
      throw new Failure("git-unavailable", `Cannot compare with ${ref}: ${cause}`);
    }
    throw new Failure("git-ref-unknown", `Git has no commit "${ref}".`, {
      next: "In a shallow clone, fetch it first.",
    });
  }

  private async require(args: string[], input?: string): Promise<Buffer> {
    const output = await this.run(args, { input });
    if (!output) throw new Failure("git-failed", `git ${args[0]} failed in this workspace.`);
    return output;
  }

  private run(args: string[], { input, onError, timeout }: GitCall = {}): Promise<Buffer | undefined> {
    return new Promise((resolve) => {
      if (!this.program) return resolve(undefined);
      const env = { ...this.env, GIT_OPTIONAL_LOCKS: "0" };
      const child = spawn(this.program, args, {
        cwd: this.root,
        env,
        timeout,
        stdio: [input === undefined ? "ignore" : "pipe", "pipe", onError ? "pipe" : "ignore"],
      });
      const chunks: Buffer[] = [];
      child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
      if (onError) child.stderr?.setEncoding("utf8").on("data", onError);
      child.stdin?.on("error", () => resolve(undefined)).end(input);
      child.on("error", () => resolve(undefined));
      child.on("close", (code) => resolve(code === 0 ? Buffer.concat(chunks) : undefined));
    });
  }
}

function splitRecords(output: Buffer): string[] {
  return output.toString().split("\0").filter(Boolean);
}
