import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import type { Host } from "../../application/ports/host";
import type { Environment, Processes, ProcessRequest, ProcessResult } from "../../application/ports/processes";
import { type Confinement, SANDBOX_VARIABLE, type Sandbox } from "../../application/ports/sandbox";
import { DELEGATED_PROGRAMS, type SandboxRole } from "../../domain/agent/sandbox/roles";
import { isWritable, type PathRule, rulesFor } from "../../domain/agent/sandbox/rules";
import { credentialsFor, credentialVariables } from "../../domain/agent/sandbox/variables";
import { describeError, Failure } from "../../domain/failure";
import { isWithin, parentPath } from "../../domain/project/paths";
import { listed } from "../../domain/text/words";
import type { Backend, ResolvedRule } from "./backend";
import { Broker, type Call, type PipedProgram } from "./broker";
import { bubblewrap } from "./bubblewrap";
import { GitSettings } from "./git-settings";
import { lookUp } from "./look-up";
import { probe } from "./probe";
import { RepositoryFinder } from "./repository";
import { resolveRules } from "./resolve-rules";
import { seatbelt } from "./seatbelt";
import { writeStandIns } from "./stand-in-programs";
import {
  appPlaces,
  hostSockets,
  linkedSecrets,
  packageCaches,
  privateFolders,
  registryOf,
  registrySettingsIn,
  secretPlaces,
  toolchains,
} from "./survey";
import { makeTemporaryFolder, removeQuietly } from "./temporary-folder";

export interface Programs extends Processes {
  find(name: string, env: Environment, untrusted?: string): string | undefined;
  startPiped(command: string, args: string[], options: { cwd: string; env: Environment }): PipedProgram;
  /** The folder is removed even if this process is killed. */
  removeAfterExit(folder: string): void;
}

/** What the commands of one process share. */
interface Setup {
  backend: Backend;
  launcher: string;
  bash: string;
  /** Holds `tools`, which the sandbox reads, and `scratch`, which it writes. It is removed on exit. */
  folder: string;
  git: GitSettings;
  repositories: RepositoryFinder;
  /** The repository's secret files outside the workspace. */
  secretsBeside: string[];
  toolchains: string[];
  caches: string[];
  registry?: string;
}

/** These variables point to the host's sockets and caches, which the sandbox cannot reach. */
const HOST_VARIABLES = ["SSH_AUTH_SOCK", "DBUS_SESSION_BUS_ADDRESS", "DISPLAY", "XDG_RUNTIME_DIR", "XDG_CACHE_HOME"];

/**
 * Gives a program the folder and the variables of the shell that called it. They are read inside the sandbox, since
 * a variable such as `LD_PRELOAD` must not reach the program that sets the sandbox up.
 */
const ENTER = `while IFS= read -r -d '' variable; do export "$variable" 2>/dev/null; done < "$1"
[ "$2" = apart ] || exec 2>&1
cd "$3" && shift 3 && exec "$@"`;

/** The start of a command line that runs the rest of it under these rules. */
function confined({ launcher, backend }: Pick<Setup, "launcher" | "backend">, rules: ResolvedRule[]): string[] {
  return [launcher, ...backend.argumentsFor(rules)];
}

function without(env: Environment, names: readonly string[]): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
}

export class SystemSandbox implements Sandbox {
  private readonly home: string;
  private readonly broker = new Broker();
  private setup?: Promise<Setup | string>;
  private linked?: string[];

  constructor(
    private readonly workspace: string,
    private readonly host: Host,
    private readonly programs: Programs,
  ) {
    this.home = lookUp(host.homeFolder)?.real ?? host.homeFolder;
  }

  async problem(): Promise<string | undefined> {
    this.setup ??= this.prepare().catch((error: unknown) => `it could not be set up (${describeError(error)})`);
    const setup = await this.setup;
    return typeof setup === "string" ? setup : undefined;
  }

  async run(request: ProcessRequest, confinement: Confinement): Promise<ProcessResult> {
    const setup = await this.setup;
    if (typeof setup !== "object") throw new Error("The sandbox was used although it does not start.");
    const { role } = confinement;
    const [name = "", ...args] = request.command;
    const command = [
      ...confined(setup, await this.rules(setup, role, confinement)),
      name === "bash" ? setup.bash : name,
      ...args,
    ];
    const credentials = credentialVariables(request.env);
    const credentialsOf = (holder: SandboxRole): Environment => {
      const given = credentialsFor(holder, credentials, () => registrySettingsIn([this.workspace, this.home]));
      return Object.fromEntries(given.map((variable) => [variable, request.env[variable]]));
    };
    const calls = this.broker.open((call) => this.launch(setup, call, confinement, credentialsOf(call.role)));
    const env = {
      ...this.environment(setup, role, without(request.env, credentials)),
      ...credentialsOf(role),
      // Bubblewrap enters the folder by this name. The user's may lead through a link that the sandbox hides.
      PWD: request.cwd,
      [SANDBOX_VARIABLE]: calls.address,
    };
    const result = await this.programs.run({ ...request, command, env });
    void Promise.resolve(result.leftover?.ended).then(calls.close);
    return result;
  }

  private async prepare(): Promise<Setup | string> {
    const { host, workspace, home, programs } = this;
    const backend = { linux: bubblewrap(process.getuid?.() === 0), darwin: seatbelt }[host.platform];
    if (!backend) return "there is none for this system";
    if (workspace === home) return "the workspace is the home folder, which it must hide";
    const find = (name: string): string | undefined => programs.find(name, host.env, workspace);
    const [launcher, bash] = [find(backend.program), find("bash")];
    if (!launcher) return backend.absence;
    if (!bash) return "bash is not installed";
    const folder = makeTemporaryFolder();
    programs.removeAfterExit(folder);
    for (const name of ["tools", "scratch/tmp"]) mkdirSync(`${folder}/${name}`, { recursive: true });
    const git = new GitSettings(programs, host.env, workspace, `${folder}/tools`);
    const trial = (rules: PathRule[]): string[] => confined({ launcher, backend }, resolveRules(rules));
    const [problem] = await Promise.all([
      probe(`${folder}/probe`, trial, programs, host.env),
      git.write(home),
      this.broker.listen(),
    ]);
    if (problem) return problem;
    // A stand-in for a program that is not installed would mislead `command -v`.
    const names = Object.keys(DELEGATED_PROGRAMS).filter(
      (name) => name.startsWith("akan") || programs.find(name, host.env),
    );
    writeStandIns(`${folder}/tools/bin`, bash, names);
    const repositories = new RepositoryFinder(workspace, home);
    return {
      ...{ backend, launcher, bash, folder, git, repositories },
      secretsBeside: await git.secretsBeside(repositories.top),
      toolchains: toolchains(host, workspace, home),
      caches: packageCaches(host, home),
      registry:
        host.env.NPM_CONFIG_REGISTRY || host.env.npm_config_registry ? undefined : registryOf([workspace, home]),
    };
  }

  private async rules(setup: Setup, role: SandboxRole, confinement: Confinement): Promise<ResolvedRule[]> {
    const { workspace, home, host } = this;
    const { backend, folder, git } = setup;
    const own = secretPlaces(confinement.secretFiles(), workspace);
    const secrets = [...own, ...secretPlaces(setup.secretsBeside, setup.repositories.top)];
    const nested = confinement.gitEntries().map((path) => `${workspace}/${path}`);
    const repository = setup.repositories.find(git.hooksPath, nested);
    // Found only once, so that a link that a command makes later cannot bring its target into view.
    this.linked ??= linkedSecrets(own, workspace);
    const rules = rulesFor(role, {
      ...{ workspace, home, repository, secrets },
      privateFolders: privateFolders(host),
      readable: [
        ...setup.toolchains,
        ...confinement.readable.filter((path) => !isWithin(workspace, path)),
        `${folder}/tools`,
      ],
      caches: setup.caches,
      sockets: hostSockets(host, workspace),
      trackedSecrets: role === "git" ? await git.sortSecrets(secrets, repository?.top ?? workspace) : [],
      linkedSecrets: this.linked,
      app: appPlaces(confinement.boundary, workspace),
    });
    return backend.canSubstitute
      ? resolveRules(rules, `${folder}/scratch`)
      : resolveRules([
          // The real cache folder holds other programs' tokens.
          ...rules.filter(({ path }) => path !== `${home}/.cache`),
          { path: `${folder}/scratch/tmp`, access: "write" },
        ]);
  }

  private async refuseHalfRewrite(
    setup: Setup,
    call: Call,
    rules: ResolvedRule[],
    confinement: Confinement,
  ): Promise<void> {
    const { top } = setup.repositories;
    const nested = confinement.gitEntries().map((entry) => parentPath(`${this.workspace}/${entry}`));
    if (!isWithin(top, call.cwd) || nested.some((folder) => folder !== top && isWithin(folder, call.cwd))) return;
    const closed = (await setup.git.rewrittenBy(call.args)).filter((path) => !isWritable(rules, `${top}/${path}`));
    if (closed.length === 0) return;
    throw new Failure(
      "sandbox-refused",
      `Git was not run, since the sandbox would not let it rewrite ${listed(closed, 3)}.`,
      {
        next: "Name the paths after --, or call it again with outside: true, which asks the user.",
      },
    );
  }

  private environment({ backend, folder, git, registry }: Setup, role: SandboxRole, given: Environment): Environment {
    const standIns = `${folder}/tools/bin`;
    const path = (given.PATH ?? "/usr/bin:/bin").split(":").filter((entry) => entry !== standIns);
    // The shell gets the stand-ins, and so does git, whose hooks may call `akan`. Other roles would call themselves.
    const handsOn = role === "shell" || role === "git";
    const ownRegistry = given.NPM_CONFIG_REGISTRY === registry ? undefined : given.NPM_CONFIG_REGISTRY;
    const temporary = backend.canSubstitute ? "/tmp" : `${folder}/scratch/tmp`;
    return {
      ...without(given, HOST_VARIABLES),
      ...(!backend.canSubstitute && { XDG_CACHE_HOME: `${temporary}/cache` }),
      PATH: (handsOn ? [standIns, ...path] : path).join(":"),
      TMPDIR: temporary,
      GIT_CONFIG_GLOBAL: git.file,
      NPM_CONFIG_REGISTRY: ownRegistry ?? (role === "shell" ? registry : undefined),
    };
  }

  private async launch(
    setup: Setup,
    call: Call,
    confinement: Confinement,
    credentials: Environment,
  ): Promise<PipedProgram> {
    const { host, workspace, programs } = this;
    const refusal = confinement.refusalOf?.(call);
    if (refusal) throw new Failure("sandbox-refused", refusal);
    // `akan` always means akan-kit, which forwards the framework's commands to the framework's CLI.
    const program =
      call.program === "akan"
        ? [host.runtime, `${host.packageRoot}/bin/akan.cjs`]
        : [programs.find(call.program, host.env, workspace) ?? call.program];
    const rules = await this.rules(setup, call.role, confinement);
    if (call.role === "git") await this.refuseHalfRewrite(setup, call, rules, confinement);
    const [launcher = "", ...confining] = confined(setup, rules);
    const variables = Object.entries(this.environment(setup, call.role, call.env));
    const file = `${setup.folder}/tools/${randomUUID()}`;
    writeFileSync(file, variables.map(([name, value]) => (value === undefined ? "" : `${name}=${value}\0`)).join(""));
    const enter = [
      setup.bash,
      "--norc",
      "-c",
      ENTER,
      call.program,
      file,
      call.mergesErrors ? "merged" : "apart",
      call.cwd,
    ];
    const started = programs.startPiped(launcher, [...confining, ...enter, ...program, ...call.args], {
      cwd: workspace,
      // Credentials are kept out of the variables file, which the sandboxed shell can read.
      env: credentials,
    });
    started.child.on("close", () => removeQuietly(file));
    return started;
  }
}
