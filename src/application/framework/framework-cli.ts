import { attempt, Failure } from "../../domain/failure";
import { objectAt, stringAt } from "../../domain/json";
import type { Disk, FileReader } from "../ports/files";
import type { JsonReader } from "../ports/formats";
import type { Host } from "../ports/host";
import type { Processes, ProcessRequest, ProcessResult } from "../ports/processes";
import type { Lazy } from "../workspace/workspace-reader";

export const FRAMEWORK_PACKAGE = "node_modules/@akanjs/cli";
export const INSTALL_FRAMEWORK = "bun install -g @akanjs/cli";
const OWN_PACKAGE = "akan-kit";
const SHIM_BYTES = 16_384;
/** Set for a forwarded command, so that one which comes back here is not forwarded again. */
const FORWARDED = "AKAN_KIT_FORWARDED";

export function frameworkMissing(what: string): Failure {
  return new Failure("framework-cli-missing", `${what} needs the framework's CLI, which is not installed.`, {
    next: `Install it with: ${INSTALL_FRAMEWORK}`,
  });
}

/** The workspace's `@akanjs/cli`, else the first `akan` on PATH that is not this program. It is never fetched. */
export class FrameworkCli {
  constructor(
    /** Absent outside a workspace. */
    private readonly workspace: FileReader | undefined,
    private readonly disk: Disk,
    private readonly json: JsonReader,
    private readonly host: Host,
    private readonly processes: Lazy<Processes>,
  ) {}

  find(): string[] | undefined {
    return this.inWorkspace() ?? this.onPath();
  }

  /** Whether the workspace has the framework itself, without which its CLI cannot sync. */
  hasFramework(): boolean {
    return (
      this.workspace?.kindOf("node_modules/akanjs/package.json") === "file" ||
      this.workspace?.kindOf("pkgs/akanjs") === "folder"
    );
  }

  async run(
    args: readonly string[],
    request: Pick<ProcessRequest, "timeoutMs" | "signal" | "onOutput">,
  ): Promise<ProcessResult> {
    const command = this.find();
    if (!command) throw frameworkMissing(`akan ${args[0]}`);
    const env = { ...this.host.env, NO_COLOR: "1", [FORWARDED]: args.join(" ") };
    return (await this.processes()).run({
      ...request,
      command: [...command, ...args],
      cwd: this.workspace?.root ?? this.host.cwd,
      env,
    });
  }

  /** Runs it on this process's streams; undefined where it is not installed. */
  async forward(args: readonly string[]): Promise<number | undefined> {
    const command = this.host.env[FORWARDED] === args.join(" ") ? undefined : this.find();
    if (!command) return undefined;
    return (await this.processes()).handOver([...command, ...args], this.host.cwd, {
      ...this.host.env,
      [FORWARDED]: args.join(" "),
    });
  }

  private inWorkspace(): string[] | undefined {
    const path = `${FRAMEWORK_PACKAGE}/package.json`;
    const text = this.workspace?.read(path)?.text;
    const manifest = text && this.json.parse(path, text);
    // `node_modules/.bin/akan` may be this program, since both packages claim that name.
    const bin = stringAt(manifest, "bin") ?? stringAt(objectAt(manifest, "bin"), "akan");
    const file = bin && this.workspace?.absolute(`${FRAMEWORK_PACKAGE}/${bin}`);
    return file ? (this.host.platform === "win32" ? ["bun", file] : [file]) : undefined;
  }

  private onPath(): string[] | undefined {
    const isWindows = this.host.platform === "win32";
    const files = this.disk.at(this.host.cwd);
    for (const folder of (this.host.env.PATH ?? this.host.env.Path ?? "")
      .split(isWindows ? ";" : ":")
      .filter(Boolean)) {
      const file = files.absolute(`${folder}/akan${isWindows ? ".exe" : ""}`);
      if (files.kindOf(file) === "file" && !this.isThisProgram(files, file)) return [file];
    }
    return undefined;
  }

  private isThisProgram(files: FileReader, file: string): boolean {
    // A package manager's shim names the package in its text; Bun's, on Windows, in a file beside it.
    const shim = attempt(() => files.read(file, SHIM_BYTES)?.text);
    if (typeof shim === "string" && shim.includes(OWN_PACKAGE)) return true;
    return (
      files.realPath(file).endsWith("bin/akan.cjs") ||
      (file.endsWith(".exe") && files.kindOf(file.replace(/\.exe$/, "-kit.exe")) === "file")
    );
  }
}
