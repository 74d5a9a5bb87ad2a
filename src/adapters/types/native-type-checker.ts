import { posix } from "node:path";
import {
  type API,
  type Diagnostic,
  DiagnosticCategory,
  type Program,
  type Project,
  type Snapshot,
} from "typescript-native/async";
import type { FileReader } from "../../application/ports/files";
import type {
  ErrorsRequest,
  MembersRequest,
  TextLayer,
  TypeChecker,
  TypeRequest,
} from "../../application/ports/type-checker";
import { attempt, describeError, Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { isWithin, parentPath } from "../../domain/project/paths";
import { isDenied } from "../../domain/secrets/denied-paths";
import { withoutBom } from "../../domain/text/lines";
import { type CompilerError, unresolvedSpecifier } from "../../domain/types/compiler-error";
import { withoutHiddenLiterals } from "../../domain/types/hidden-literals";
import type { MemberSurvey } from "../../domain/types/member-survey";
import { CompilerProcess } from "./compiler-process";
import { type DerivedConfig, deriveConfig } from "./derived-config";
import { typesUnavailable } from "./no-compiler";
import { restingOnUnresolved } from "./unresolved-imports";
import { programDiagnostics, WarmFolder } from "./warm-folder";

/** A warm compiler can hold a gigabyte, which a server that has gone quiet should give back. */
const IDLE_MS = 15 * 60_000;

function messageOf({ text, messageChain = [] }: Diagnostic): string {
  return [text, ...messageChain.map(messageOf)].join(" ");
}

function asCompiled(text: string): string {
  return withoutBom(text).toWellFormed();
}

/** TypeScript 7, in a process of its own. */
export class NativeTypeChecker implements TypeChecker {
  private readonly root: string;
  private process?: CompilerProcess;
  /** The compiler keeps the files that it has parsed for as long as a snapshot holds them. */
  private lastSnapshot?: Snapshot;
  private readonly warm = new Map<string, WarmFolder>();
  private idleTimer?: NodeJS.Timeout;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: FileReader,
    private readonly packageRoot: string,
  ) {
    this.root = files.root.replaceAll("\\", "/");
  }

  errors(request: ErrorsRequest): Promise<CompilerError[]> {
    const { layer = new Map(), isDiskUnchanged } = request;
    const wanted = request.only && new Set(request.only);
    const unresolved = new Set<string>();
    return this.inEachFolder(request, async (compiler, folder) => {
      const isWanted = (path?: string): boolean =>
        path !== undefined && isWithin(folder, path) && (wanted?.has(path) ?? true);
      const own = (names: readonly string[]): string[] => names.filter((name) => isWanted(this.workspacePath(name)));
      if (layer.size === 0) {
        const warm = await this.warmUp(compiler, folder);
        const inFiles = await warm.diagnostics(own(warm.fileNames));
        const errors = await this.described(warm.program, warm.fileNames, inFiles, folder, unresolved);
        if (!wanted) warm.remember(errors);
        return errors;
      }
      const recalled = isDiskUnchanged ? this.recall(folder, layer) : undefined;
      if (recalled) return recalled.filter(({ place }) => !place || isWanted(place.path));
      const { program } = await this.open(compiler.api, folder, layer);
      const names = await program.getSourceFileNames();
      return this.described(program, names, await programDiagnostics(program, own(names)), folder, unresolved);
    });
  }

  async members(request: MembersRequest): Promise<MemberSurvey> {
    const { layer = new Map(), name } = request;
    const [only, except] = [new Set(request.only), new Set(request.except)];
    const isWanted = (path: string): boolean =>
      path !== "" && !except.has(path) && (only.has(path) || isWanted(parentPath(path)));
    const pathOf = (fileName: string): string | undefined => this.workspacePath(fileName);
    const { surveyMembers } = await import("./survey-members");
    const surveys = await this.inEachFolder(request, async ({ api }, folder) => {
      const project = await this.open(api, folder, layer);
      const fileNames = (await project.program.getSourceFileNames()).filter((file) => isWanted(pathOf(file) ?? ""));
      return surveyMembers(project, name, fileNames.toSorted(), pathOf);
    });
    return { words: surveys.flatMap(({ words }) => words), flows: surveys.flatMap(({ flows }) => flows) };
  }

  stop(): void {
    clearTimeout(this.idleTimer);
    this.process?.kill();
    this.process = undefined;
    this.lastSnapshot = undefined;
    this.warm.clear();
  }

  /** One folder at a time, so that memory holds the types of only one. */
  private inEachFolder<T>(
    { folders, signal }: TypeRequest,
    ask: (compiler: CompilerProcess, folder: string) => Promise<T[]>,
  ): Promise<T[]> {
    const result = this.queue.then(async () => {
      const answers: T[][] = [];
      for (const folder of folders) answers.push(await this.withCompiler((compiler) => ask(compiler, folder), signal));
      return answers.flat();
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async withCompiler<T>(work: (compiler: CompilerProcess) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const cancelled = new Failure("cancelled", "The type check was cancelled.");
    if (signal?.aborted) throw cancelled;
    if (!this.process?.isRunning) this.stop();
    this.process ??= new CompilerProcess(this.packageRoot, this.root);
    const running = this.process;
    const kill = (): void => running.kill();
    const timer = setTimeout(kill, LIMITS.commandMs);
    signal?.addEventListener("abort", kill);
    clearTimeout(this.idleTimer);
    running.setBusy(true);
    try {
      return await Promise.race([work(running), running.ended.then((failure) => Promise.reject(failure))]);
    } catch (error) {
      // The compiler's state may be partly updated, so the next request starts a new one.
      this.stop();
      if (signal?.aborted) throw cancelled;
      throw error instanceof Failure ? error : typesUnavailable(describeError(error));
    } finally {
      running.setBusy(false);
      this.idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
      signal?.removeEventListener("abort", kill);
      clearTimeout(timer);
    }
  }

  private async warmUp(compiler: CompilerProcess, folder: string): Promise<WarmFolder> {
    for (const [name, other] of this.warm) if (name !== folder && other.isHeavy) await other.refresh(true);
    const config = await this.configOf(compiler.api, folder, new Map());
    const earlier = this.warm.get(folder);
    if (earlier && JSON.stringify(earlier.config) === JSON.stringify(config)) {
      await earlier.refresh();
      return earlier;
    }
    const startedAt = Date.now();
    const { snapshot } = await this.snapshotOf(compiler.api, folder, config, new Map());
    const warm = new WarmFolder(compiler, this.root, config, snapshot);
    await warm.readSetting(startedAt);
    await earlier?.dispose();
    this.warm.set(folder, warm);
    return warm;
  }

  private recall(folder: string, layer: TextLayer): readonly CompilerError[] | undefined {
    const warm = this.warm.get(folder);
    const compiled = new Set(warm?.fileNames);
    const texts = new Map<string, string | undefined>();
    for (const [path, text] of layer) {
      const name = posix.join(this.root, path);
      // A source outside the program can be ignored: had it been imported earlier, the list of files would differ.
      const isApart = !compiled.has(name) && !path.endsWith(".json") && this.files.kindOf(path) === "file";
      if (!isApart) texts.set(name, text && asCompiled(text));
    }
    return warm?.recall(texts);
  }

  /** A new snapshot reads the disk again, and parses only the files whose text differs. */
  private async open(api: API, folder: string, layer: TextLayer): Promise<Project> {
    const { snapshot, project } = await this.snapshotOf(api, folder, await this.configOf(api, folder, layer), layer);
    await this.lastSnapshot?.dispose();
    this.lastSnapshot = snapshot;
    return project;
  }

  private async configOf(api: API, folder: string, layer: TextLayer): Promise<DerivedConfig> {
    const config = await deriveConfig(api, folder, {
      root: this.root,
      ownVersion: Number(
        /"version":\s*"(\d+)/.exec(this.textOf("node_modules/typescript/package.json") ?? "")?.[1] ?? 5,
      ),
      exists: (path) => (layer.has(path) ? layer.get(path) !== undefined : this.files.kindOf(path) === "file"),
    });
    if (!config) throw typesUnavailable(`neither ${folder} nor the workspace has a tsconfig.json.`);
    return config;
  }

  private async snapshotOf(
    api: API,
    folder: string,
    config: DerivedConfig,
    layer: TextLayer,
  ): Promise<{ snapshot: Snapshot; project: Project }> {
    const files = { ...config.files };
    const removedPaths: string[] = [];
    for (const [path, text] of layer) {
      if (text === undefined) removedPaths.push(posix.join(this.root, path));
      else files[posix.join(this.root, path)] = asCompiled(text);
    }
    const snapshot = await api.createSnapshot({
      openProjects: [config.path],
      fileSystem: { kind: "layer", files, removedPaths },
    });
    const project = snapshot.getConfiguredProject(config.path);
    if (!project) throw typesUnavailable(`the compiler could not open ${folder}.`);
    return { snapshot, project };
  }

  /** `unresolved` gathers the files that import something unresolved, over all folders of a request. */
  private async described(
    program: Program,
    names: readonly string[],
    inFiles: readonly Diagnostic[],
    folder: string,
    unresolved: Set<string>,
  ): Promise<CompilerError[]> {
    const inConfig = [...(await program.getConfigFileParsingDiagnostics()), ...(await program.getProgramDiagnostics())];
    const errors = [...inFiles, ...inConfig.map((diagnostic) => ({ ...diagnostic, fileName: undefined }))].filter(
      ({ category }) => category === DiagnosticCategory.Error,
    );
    for (const { code, text, fileName } of errors)
      if (fileName && unresolvedSpecifier({ code, message: text })) unresolved.add(fileName);
    // Following imports costs time, so it is done only once some import is unresolved.
    const traced = unresolved.size > 0 ? errors.flatMap(({ fileName }) => fileName ?? []) : [];
    const isOwn = (name: string): boolean => this.workspacePath(name) !== undefined;
    const resting = await restingOnUnresolved(program, traced, unresolved, isOwn);
    const hidden = errors.length > 0 ? this.hiddenTexts(names) : [];
    return errors.map((diagnostic) => ({
      folder,
      code: diagnostic.code,
      message: this.shownMessage(diagnostic, hidden),
      place: this.placeOf(diagnostic),
      restsOnUnresolved: resting.has(diagnostic.fileName ?? ""),
    }));
  }

  /** The texts of those of a program's files that are secret, or that lie outside the workspace and are no package's. */
  private hiddenTexts(fileNames: readonly string[]): string[] {
    const isHidden = (name: string): boolean => {
      const path = this.workspacePath(name);
      return path === undefined ? !name.includes("/node_modules/") && !name.endsWith(".d.ts") : isDenied(path);
    };
    return fileNames.filter(isHidden).flatMap((name) => this.textOf(name) ?? []);
  }

  private shownMessage(diagnostic: Diagnostic, hidden: readonly string[]): string {
    const message = messageOf(diagnostic).replaceAll(`${this.root}/`, "");
    if (hidden.length === 0 || !diagnostic.fileName) return message;
    return withoutHiddenLiterals(message, hidden, this.textOf(diagnostic.fileName) ?? "");
  }

  private textOf(path: string): string | undefined {
    const text = attempt(() => this.files.read(path)?.text);
    return text instanceof Failure ? undefined : text;
  }

  /** Undefined for a package's file, or one outside the workspace. */
  private workspacePath(fileName: string): string | undefined {
    const isInside = fileName.slice(0, this.root.length + 1).toLowerCase() === `${this.root.toLowerCase()}/`;
    const path = fileName.slice(this.root.length + 1);
    return isInside && !`/${path}`.includes("/node_modules/") ? path : undefined;
  }

  private placeOf({ fileName, startPosition: start, endPosition: end }: Diagnostic): CompilerError["place"] {
    const path = fileName && this.workspacePath(fileName);
    if (!path || !start || !end) return undefined;
    return {
      path,
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
  }
}
