import { exactFrameworkVersion } from "../../domain/akan/framework-version";
import { attempt, describeError, Failure } from "../../domain/failure";
import { objectAt, stringAt } from "../../domain/json";
import type { Lazy } from "../lazy";
import { pathFolders } from "../path-folders";
import type { Disk, FileReader } from "../ports/files";
import type { JsonReader } from "../ports/formats";
import type { Host } from "../ports/host";
import type { Environment, Processes, ProcessRequest, ProcessResult } from "../ports/processes";
import type { ChildEnvironment } from "../secrets/child-environment";

export const FRAMEWORK_PACKAGE = "node_modules/@akanjs/cli";
/** This package's bin or command, and not just a folder of that name. */
const NAMES_THIS_PROGRAM = /akan-kit([\\/]bin[\\/]akan\.cjs|["']?\s+"?\$[@*])/;
const SHIM_BYTES = 16_384;
/**
 * The variable that stops a shim from forwarding a command back to us for ever.
 * It holds the command's arguments, then one line for each executable that has been tried.
 */
const FORWARDED = "AKAN_KIT_FORWARDED";

/** The workspace's `@akanjs/cli`, else the first `akan` on PATH that is not this program. It is never fetched. */
export class FrameworkCli {
  constructor(
    /** Absent outside a workspace. */
    private readonly workspace: FileReader | undefined,
    private readonly disk: Disk,
    private readonly json: JsonReader,
    private readonly host: Host,
    private readonly childEnvironment: ChildEnvironment,
    private readonly processes: Lazy<Processes>,
  ) {}

  /** From 3.2, the CLI refuses a workspace of another version, so this installs the workspace's version. */
  get installCommand(): string {
    const manifest = (path: string): unknown => attempt(() => this.manifestAt(path));
    const version = exactFrameworkVersion(manifest("node_modules/akanjs/package.json"), manifest("package.json"));
    return `bun install -g @akanjs/cli${version ? `@${version}` : ""}`;
  }

  missing(what: string): Failure {
    return new Failure("framework-cli-missing", `${what} needs the framework's CLI, which is not installed.`, {
      next: `Install it with: ${this.installCommand}`,
    });
  }

  find(args: readonly string[] = []): string[] | undefined {
    const tried = this.tried(args);
    for (const command of this.candidates()) if (!tried.includes(command.at(-1) ?? "")) return command;
    return undefined;
  }

  /** Whether we forwarded these arguments to the framework's CLI, and a shim started this program again instead. */
  cameBack(args: readonly string[]): boolean {
    return this.tried(args).length > 0;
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
    const command = this.find(args);
    if (!command) throw this.missing(`akan ${args[0]}`);
    const env = { ...this.envFor(command, args), NO_COLOR: "1" };
    const launch = this.childEnvironment.frameworkLauncher ?? (await this.processes()).run;
    return launch({
      ...request,
      command: [...command, ...args],
      cwd: this.workspace?.root ?? this.host.cwd,
      env,
    });
  }

  /** Runs it on this process's streams; undefined where it is not installed. */
  async forward(args: readonly string[]): Promise<number | undefined> {
    const command = this.find(args);
    if (!command) return undefined;
    const processes = await this.processes();
    return processes
      .handOver([...command, ...args], this.host.cwd, this.envFor(command, args))
      .catch((error: unknown) => {
        throw new Failure("framework-cli-broken", `The framework's CLI did not start: ${describeError(error)}`, {
          next: `It needs Bun. Install it again with: ${this.installCommand}`,
        });
      });
  }

  private tried(args: readonly string[]): string[] {
    const [forwarded, ...files] = (this.host.env[FORWARDED] ?? "").split("\n");
    return forwarded === JSON.stringify(args) ? files : [];
  }

  private envFor(command: string[], args: readonly string[]): Environment {
    return {
      ...this.childEnvironment.variables,
      [FORWARDED]: [JSON.stringify(args), ...this.tried(args), command.at(-1)].join("\n"),
    };
  }

  private *candidates(): Iterable<string[]> {
    const isWindows = this.host.platform === "win32";
    const own = this.inWorkspace();
    if (own) yield isWindows ? ["bun", own] : [own];
    const files = this.disk.at(this.host.cwd);
    for (const folder of pathFolders(this.host)) {
      const file = files.absolute(`${folder}/akan${isWindows ? ".exe" : ""}`);
      if (files.kindOf(file) === "file" && !this.isThisProgram(files, file)) yield [file];
    }
  }

  private manifestAt(path: string): unknown {
    const text = this.workspace?.read(path)?.text;
    return text && this.json.parse(path, text);
  }

  private inWorkspace(): string | undefined {
    const manifest = this.manifestAt(`${FRAMEWORK_PACKAGE}/package.json`);
    // `node_modules/.bin/akan` may be this program, since both packages claim that name.
    const bin = stringAt(manifest, "bin") ?? stringAt(objectAt(manifest, "bin"), "akan");
    return bin && this.workspace?.absolute(`${FRAMEWORK_PACKAGE}/${bin}`);
  }

  private isThisProgram(files: FileReader, file: string): boolean {
    // A package manager's shim names the package in its text; Bun's, on Windows, in a file beside it.
    const shim = attempt(() => files.read(file, SHIM_BYTES)?.text);
    if (typeof shim === "string" && NAMES_THIS_PROGRAM.test(shim)) return true;
    return (
      files.realPath(file).endsWith("bin/akan.cjs") ||
      (file.endsWith(".exe") && files.kindOf(file.replace(/\.exe$/, "-kit.exe")) === "file")
    );
  }
}
