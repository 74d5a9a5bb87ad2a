import type { WorkTreeReader } from "../application/agent/context/work-tree-reader";
import type { Preferences } from "../application/agent/preferences";
import type { ModelSettingsReader } from "../application/agent/settings";
import type { ChangeMaker } from "../application/change/change-maker";
import type { ChangeWriter } from "../application/change/change-writer";
import type { WorkflowInputs } from "../application/change/workflow-inputs";
import type { CheckTypes } from "../application/doctor/check-types";
import type { FrameworkChecks } from "../application/framework/framework-checks";
import type { LazyParts } from "../application/lazy";
import type { Browser } from "../application/ports/browser";
import type { Checkpoints, KeptFiles } from "../application/ports/checkpoints";
import type { CommandHelp } from "../application/ports/command-help";
import type { ConversationStore } from "../application/ports/conversation-store";
import type { EditorConfig } from "../application/ports/editors";
import type { Disk, FileReader, Files } from "../application/ports/files";
import type { Differ, EnvReader, Hasher, JsonReader, WindowsText, YamlReader } from "../application/ports/formats";
import type { Git } from "../application/ports/git";
import type { GraphPage } from "../application/ports/graph-page";
import type { Heap } from "../application/ports/heap";
import type { Host } from "../application/ports/host";
import type { Locks } from "../application/ports/locks";
import type { McpClient } from "../application/ports/mcp-client";
import type { MemoStore } from "../application/ports/memo-store";
import type { ModelClient } from "../application/ports/model-client";
import type { Processes } from "../application/ports/processes";
import type { Progress } from "../application/ports/progress";
import type { Sandbox } from "../application/ports/sandbox";
import type { Search } from "../application/ports/search";
import type { SecondThread } from "../application/ports/second-thread";
import type { ShellParser } from "../application/ports/shell-parser";
import type { TypeChecker } from "../application/ports/type-checker";
import type { Web } from "../application/ports/web";
import type { MemoCache } from "../application/project/memo-cache";
import type { Projects } from "../application/project/projects";
import type { RepairRunner } from "../application/repair/repair-runner";
import type { ChildEnvironment } from "../application/secrets/child-environment";
import type { ForkPoints } from "../application/symbols/fork-points";
import type { ReviewChanges } from "../application/symbols/review-changes";
import type { UseCaseMap } from "../application/use-cases";
import type { IgnoreRules } from "../domain/project/ignore-rules";
import type { SourceParser } from "../domain/syntax/source-parser";

/** Everything that touches the world. A library caller may replace any of it. */
export interface Ports {
  host: Host;
  /** `node:fs`, or a stand-in for it such as a memfs volume's. */
  fs: object;
  disk: Disk;
  keptFiles: KeptFiles;
  checkpoints: Checkpoints;
  /** The guidelines and skills that ship with this package. */
  content: FileReader;
  locks: Locks;
  memoStore: MemoStore;
  secondThread: SecondThread;
  git: Git;
  processes: Processes;
  progress: Progress;
  heap: Heap;
  parser: SourceParser;
  types: TypeChecker;
  json: JsonReader;
  ignore: IgnoreRules;
  envReader: EnvReader;
  windowsText: WindowsText;
  differ: Differ;
  hasher: Hasher;
  graphPage: GraphPage;
  editors: readonly EditorConfig[];
  commandHelp: CommandHelp;
  yaml: YamlReader;
  fetch: typeof globalThis.fetch;
  models: ModelClient;
  web: Web;
  mcpClient: McpClient;
  browser: Browser;
  search: Search;
  sandbox: Sandbox;
  shellParser: ShellParser;
  conversations: ConversationStore;
}

export interface Services extends Ports, UseCaseMap {
  files: Files;
  /** The user's `~/.akan/code`. */
  home: Files;
  /** For what agents in different workspaces share. */
  homeLocks: Locks;
  modelSettings: ModelSettingsReader;
  preferences: Preferences;
  workTrees: WorkTreeReader;
  /** For the commands that also work outside a workspace. */
  optionalWorkspace: { files?: Files };
  childEnvironment: ChildEnvironment;
  projects: Projects;
  cache: MemoCache;
  writer: ChangeWriter;
  maker: ChangeMaker;
  workflowInputs: WorkflowInputs;
  frameworkChecks: FrameworkChecks;
  checkTypes: CheckTypes;
  forkPoints: ForkPoints;
  reviewChanges: ReviewChanges;
  repairRunner: RepairRunner;
}

type Name = keyof Services;
export type Resolve = <N extends Name>(name: N) => Promise<Services[N]>;

export interface Binder<Bound = Services> {
  /** `make` runs once, when the service is first needed, so it can `import()` its code. */
  provide<N extends keyof Bound, const Needs extends readonly (keyof Bound)[]>(
    name: N,
    needs: Needs,
    make: (...given: { [At in keyof Needs]: Bound[Needs[At]] }) => Bound[N] | Promise<Bound[N]>,
  ): void;
  /** For a dependency that many runs never reach. */
  lazy<N extends keyof Bound>(name: N): () => Promise<Bound[N]>;
  lazyParts<N extends keyof Bound>(...names: N[]): LazyParts<Pick<Bound, N>>;
  resolve<N extends keyof Bound>(name: N): Promise<Bound[N]>;
  /** A container below this one, which starts with `values`. What it binds is its own. */
  child<Wider extends Bound>(values: Partial<Wider>): Binder<Wider>;
}
