import { spawn } from "node:child_process";
import type { Git } from "../../application/ports/git";
import type { Environment } from "../../application/ports/processes";
import { Failure } from "../../domain/failure";

const FILE_MODES = ["100644", "100755"];

export class GitCli implements Git {
  constructor(
    private readonly root: string,
    private readonly env: Environment,
  ) {}

  async originUrl(): Promise<string | undefined> {
    return (await this.run(["config", "--get", "remote.origin.url"]))?.toString().trim() || undefined;
  }

  async prefix(): Promise<string> {
    return (await this.run(["rev-parse", "--show-prefix"]))?.toString().replace(/\n$/, "") ?? "";
  }

  async changedSince(ref: string): Promise<string[]> {
    const commit = await this.commitOf(ref);
    const lists = await Promise.all([
      this.require(["diff", "--name-only", "--no-renames", "--relative", "-z", commit, "--"]),
      this.require(["ls-files", "--others", "--exclude-standard", "-z"]),
    ]);
    // A nested repository is listed as a folder.
    return [...new Set(lists.flatMap(splitRecords))].filter((path) => !path.endsWith("/"));
  }

  async textsAt(ref: string, paths: readonly string[]): Promise<Map<string, string | undefined>> {
    const texts = new Map<string, string | undefined>(paths.map((path) => [path, undefined]));
    const blobs: [path: string, id: string][] = [];
    for (const record of splitRecords(await this.require(["ls-tree", "-r", "-z", await this.commitOf(ref)]))) {
      const tab = record.indexOf("\t");
      const path = record.slice(tab + 1);
      if (!texts.has(path)) continue;
      const [mode = "", , id = ""] = record.slice(0, tab).split(" ");
      // A link or a submodule has no text of its own; it counts as unchanged.
      if (FILE_MODES.includes(mode)) blobs.push([path, id]);
      else texts.delete(path);
    }
    const output = await this.require(["cat-file", "--batch=%(objectsize)"], blobs.map(([, id]) => `${id}\n`).join(""));
    let offset = 0;
    for (const [path] of blobs) {
      const start = output.indexOf("\n", offset) + 1;
      const end = start + Number(output.toString("latin1", offset, start));
      texts.set(path, output.toString("utf8", start, end));
      offset = end + 1;
    }
    return texts;
  }

  private async commitOf(ref: string): Promise<string> {
    const commit = await this.run(["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
    if (commit) return commit.toString().trim();
    if (!(await this.run(["rev-parse", "--git-dir"]))) {
      throw new Failure(
        "git-unavailable",
        `Cannot compare with ${ref}: this workspace is not in a git repository, or git is not installed.`,
      );
    }
    throw new Failure("git-ref-unknown", `Git has no commit "${ref}".`, {
      next: "In a shallow clone, fetch it first.",
    });
  }

  private async require(args: string[], input?: string): Promise<Buffer> {
    const output = await this.run(args, input);
    if (!output) throw new Failure("git-failed", `git ${args[0]} failed in this workspace.`);
    return output;
  }

  private run(args: string[], input?: string): Promise<Buffer | undefined> {
    return new Promise((resolve) => {
      const env = { ...this.env, GIT_OPTIONAL_LOCKS: "0" };
      const child = spawn("git", args, {
        cwd: this.root,
        env,
        stdio: [input === undefined ? "ignore" : "pipe", "pipe", "ignore"],
      });
      const chunks: Buffer[] = [];
      child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
      child.stdin?.on("error", () => resolve(undefined)).end(input);
      child.on("error", () => resolve(undefined));
      child.on("close", (code) => resolve(code === 0 ? Buffer.concat(chunks) : undefined));
    });
  }
}

function splitRecords(output: Buffer): string[] {
  return output.toString().split("\0").filter(Boolean);
}
