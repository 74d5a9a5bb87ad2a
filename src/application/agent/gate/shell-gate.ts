import { sandboxNote } from "../../../domain/agent/sandbox/explanation";
import { isHarmless } from "../../../domain/agent/sandbox/harmless";
import { type Delegation, removesIgnoredFiles } from "../../../domain/agent/sandbox/roles";
import { credentialVariables } from "../../../domain/agent/sandbox/variables";
import { type ShellLine, valuesOf } from "../../../domain/agent/shell-line";
import { deniedNameIn } from "../../../domain/agent/shell-policy";
import type { Briefing } from "../../../domain/agent/system-prompt";
import { attempt, Failure } from "../../../domain/failure";
import { isDenied } from "../../../domain/secrets/denied-paths";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { Host } from "../../ports/host";
import type { Launcher, Processes } from "../../ports/processes";
import type { Confinement, Sandbox } from "../../ports/sandbox";
import type { ShellParser } from "../../ports/shell-parser";
import type { Secrets } from "../../secrets/secrets";
import type { ToolContext } from "../tools/agent-tool";
import type { AgentPaths } from "./path-access";
import type { ShellTrust } from "./shell-trust";

export interface ShellOrder {
  command: string;
  /** The model asks to run it without the sandbox. */
  outside?: boolean;
}

/** A command that may run, and how. */
export interface Admission {
  launch: Launcher;
  startsBackground: boolean;
  /** A note for the model, where the output suggests that the sandbox stopped something. */
  explain(output: string, hasFailed: boolean, hasJobs?: boolean): string | undefined;
}

const ASK_THE_USER = "Tell the user the command, so that they can run it.";

/** The gate's step for programs: it confines a command, lets it run unconfined, asks a person, or refuses. */
export class ShellGate {
  constructor(
    private readonly usesSandbox: boolean,
    private readonly sandbox: Lazy<Sandbox>,
    private readonly processes: Lazy<Processes>,
    private readonly parser: Lazy<ShellParser>,
    private readonly trust: ShellTrust,
    private readonly briefing: Briefing,
    private readonly files: FileReader,
    private readonly home: FileReader,
    private readonly paths: AgentPaths,
    private readonly secrets: Secrets,
    private readonly host: Host,
  ) {}

  /** Throws a `Failure` where the command may not run. */
  async admit({ command, outside }: ShellOrder, { approve, isUsersCommand }: ToolContext): Promise<Admission> {
    const wantsSandbox = this.usesSandbox && !isUsersCommand;
    const [problem, parser] = await Promise.all([wantsSandbox ? this.problem() : undefined, this.parser()]);
    await this.secrets.searchEverywhere();
    const line = parser.parse(command);
    const { startsBackground } = line;
    const unconfined: Admission = { launch: this.runUnconfined, startsBackground, explain: () => undefined };
    const ask = (summary: string, remedy: string, offersAlways?: boolean): ReturnType<typeof approve> =>
      approve({ summary: `${summary}: ${command}`, subject: `${summary}\n${command}`, remedy, offersAlways });

    if (wantsSandbox && !problem && outside) {
      await ask("Run outside the sandbox", ASK_THE_USER);
      return unconfined;
    }
    this.refuseSecretFiles(line);
    // In a pod, the container confines the command where no sandbox starts.
    if (!wantsSandbox || (problem && this.briefing.profile.name === "pod")) return unconfined;
    const cleansIgnored = line.commands
      .map(valuesOf)
      .some(([program = "", ...args]) => /(^|\/)git$/.test(program) && removesIgnoredFiles(args));
    if (cleansIgnored) await ask("Remove files that git ignores, which undo cannot restore", ASK_THE_USER);
    if (!problem) return { ...this.confined(command, cleansIgnored), startsBackground };
    if (cleansIgnored || this.isHarmless(line) || this.trust.isGiven()) return unconfined;
    const remedy = `No sandbox starts here: ${problem}. The user can install bubblewrap, or pass --no-sandbox.`;
    if ((await ask("Run without a sandbox", remedy, true)) === "always") this.trust.give();
    return unconfined;
  }

  /** For the framework's checks, which load the code that the model wrote. */
  frameworkLauncher(boundary: string): Launcher {
    return async (request) => {
      if (await this.problem()) return this.runUnconfined(request);
      await this.secrets.searchEverywhere();
      return (await this.sandbox()).run(request, { ...this.confinement, role: "generator", boundary });
    };
  }

  private readonly runUnconfined: Launcher = async (request) => (await this.processes()).run(request);

  private async problem(): Promise<string | undefined> {
    return (await this.sandbox()).problem();
  }

  private get confinement(): Confinement {
    const { boundary, readable } = this.paths;
    return {
      role: "shell",
      boundary,
      readable,
      secretFiles: () => this.secrets.files,
      gitEntries: () => this.secrets.gitEntries,
    };
  }

  private confined(command: string, mayCleanIgnored: boolean): Omit<Admission, "startsBackground"> {
    const { app, apps, libs } = this.briefing;
    const refusalOf = ({ role, args }: Delegation): string | undefined => {
      if (role === "git" && !mayCleanIgnored && removesIgnoredFiles(args))
        return "This would remove files that git ignores, which needs the user's yes. Call git directly, so that they are asked.";
      // The `generator` role can write to libs for their generated files, so the sandbox alone would not stop this.
      const other = args.find((arg) => arg !== app && [...apps, ...libs].includes(arg));
      const leavesApp = app && role === "generator" && args[0] !== "sync" && other;
      return leavesApp ? `${other} is outside apps/${app}, where this run is confined.` : undefined;
    };
    const [home, withheld] = [this.host.homeFolder, credentialVariables(this.host.env)];
    const writable = app ? `apps/${app}` : "the workspace";
    return {
      launch: async (request) => (await this.sandbox()).run(request, { ...this.confinement, refusalOf }),
      explain: (output, hasFailed, hasJobs = false) =>
        sandboxNote({ command, output, hasFailed, writable, home, withheld, hasJobs }),
    };
  }

  private isHarmless(line: ShellLine): boolean {
    const { files, paths } = this;
    return isHarmless(line, {
      mayRead: (path) => paths.allows(paths.fromShell(path)),
      isFolder: (path) => attempt(() => files.kindOf(paths.fromShell(path))) === "folder",
      hasSecretFiles: this.secrets.files.length > 0,
    });
  }

  /**
   * Refuses a command that names a secret file. Unlike the sandbox's mounts, this gives a clear reason before anything
   * runs, and covers git's history and new files.
   */
  private refuseSecretFiles(line: ShellLine): void {
    const { files, home, paths } = this;
    const leadsToSecret = (word: string): boolean => {
      const path = paths.fromShell(word.replace(/^(\$HOME|\$\{HOME\})(?=\/)/, "~"));
      const real = attempt(() => (files.kindOf(path) ? files.realPath(path) : undefined));
      return typeof real === "string" && (isDenied(real) || /^(|\w+\.json)$/.test(home.realPath(path)));
    };
    const secretFiles = this.secrets.files.map((path) => paths.shown(path));
    const denied = deniedNameIn(line, { secretFiles, leadsToSecret });
    if (denied)
      throw new Failure("path-denied", `The command names ${denied}, which may hold secrets, so it was not run.`);
  }
}
