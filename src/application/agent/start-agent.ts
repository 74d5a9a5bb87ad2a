import { lastNote, lastOfType } from "../../domain/agent/history";
import type { PathPolicy } from "../../domain/agent/path-policy";
import { type Abilities, PROFILE_NAMES, PROFILES, type Profile, type ProfileName } from "../../domain/agent/profiles";
import type { StoredConversation } from "../../domain/agent/records";
import type { Briefing } from "../../domain/agent/system-prompt";
import type { Scope } from "../../domain/akan/module";
import { Failure } from "../../domain/failure";
import type { JsonObject } from "../../domain/json";
import type { ProjectLayout } from "../../domain/project/project";
import { suggest } from "../../domain/text/near-matches";
import { count } from "../../domain/text/words";
import type { Lazy } from "../lazy";
import type { ConversationStore } from "../ports/conversation-store";
import type { FileReader } from "../ports/files";
import type { Host } from "../ports/host";
import type { Projects } from "../project/projects";
import type { Secrets } from "../secrets/secrets";
import type { Agent, Startup } from "./agent";
import type { BriefingReader } from "./context/briefing";
import type { WorkTreeReader } from "./context/work-tree-reader";
import { AgentPaths } from "./gate/path-access";
import { type ConversationSummary, recentConversations, resolveConversationId } from "./history/conversations";
import { readRecords } from "./history/stored-records";
import type { Limits } from "./loop/budget";
import { ModelChoice } from "./model-choice";
import { PlanMode } from "./plan-mode";
import type { Preferences } from "./preferences";
import type { ModelSettingsReader } from "./settings";

export interface AgentOptions extends Limits {
  profile?: ProfileName;
  app?: string;
  /** `provider/id`. */
  model?: string;
  /** A stored conversation's id, or a unique start of one. Its profile, app and model hold unless given here. */
  resume?: string;
  /** Resumes the conversation that was last written to. */
  resumeLatest?: boolean;
  /** Starts in plan mode, or out of it. A resumed conversation is otherwise as it was left. */
  planMode?: boolean;
  /** A prompt follows the start at once, so what it needs is fetched meanwhile. */
  promptsAtOnce?: boolean;
  /** Somebody is there to answer questions while a turn runs. */
  isAttended?: boolean;
  /** Starts the workspace's MCP servers without asking. */
  trustWorkspace?: boolean;
  /** More MCP servers, as the entries of an `mcp.json` by name. They start without asking. */
  mcpServers?: JsonObject;
  /** How a turn waits for an answer, in place of the profile's way. It changes nothing about what is asked. */
  interaction?: Profile["interaction"];
  /** `false` runs commands unconfined and unasked. */
  sandbox?: boolean;
  /** Starts even where no model has a key, so that a person can be told what to do. */
  toleratesNoModel?: boolean;
  /** Where conversations go, in place of the workspace's files. It is the only store that `pod` writes to. */
  store?: ConversationStore;
}

interface Resumed {
  id: string;
  stored: StoredConversation;
  warnings: string[];
  release?: () => void;
}

/** What is settled before an agent's parts are made. Each value is bound under its name, for that agent alone. */
export interface AgentScope {
  limits: Limits;
  abilities: Abilities;
  briefing: Briefing;
  paths: AgentPaths;
  usesSandbox: boolean;
  promptsAtOnce: boolean;
  choice: ModelChoice;
  planMode: PlanMode;
  startup: Startup;
  /** Without a store, conversations live in memory. */
  storage: { store?: ConversationStore; resumed?: Resumed };
}

function requireProfile(name: string): Profile {
  const known = PROFILE_NAMES.find((profile) => profile === name);
  if (!known)
    throw new Failure("profile-unknown", `There is no profile "${name}".`, { next: suggest(name, PROFILE_NAMES) });
  return PROFILES[known];
}

function requireApp({ scopes }: ProjectLayout, name: string): Scope {
  const apps = scopes.filter(({ type }) => type === "app");
  const app = apps.find((known) => known.name.normalize() === name.normalize());
  if (!app)
    throw new Failure("scope-not-found", `There is no app "${name}".`, {
      next: suggest(
        name,
        apps.map((known) => known.name),
      ),
    });
  return app;
}

function writesTo({ store }: Profile, { store: supplied }: AgentOptions): boolean {
  return store === "file" || (store === "host" && supplied !== undefined);
}

/** Settles the profile, app, model and conversation that an agent starts with, and has it assembled. */
export class StartAgent {
  constructor(
    private readonly host: Host,
    private readonly files: FileReader,
    private readonly home: FileReader,
    private readonly projects: Projects,
    private readonly modelSettings: ModelSettingsReader,
    private readonly secrets: Secrets,
    private readonly preferences: Preferences,
    private readonly workTrees: WorkTreeReader,
    private readonly store: Lazy<ConversationStore>,
    private readonly newBriefingReader: (policy: PathPolicy) => BriefingReader,
    private readonly assemble: (scope: AgentScope) => Promise<Agent>,
  ) {}

  async execute(options: AgentOptions = {}): Promise<Agent> {
    if (options.promptsAtOnce) await this.workTrees.lookAhead();
    const resumed = options.resume !== undefined || options.resumeLatest ? await this.load(options) : undefined;
    try {
      return await this.assemble(await this.scopeOf(options, resumed));
    } catch (error) {
      resumed?.release?.();
      throw error;
    }
  }

  /** The newest stored conversations, for choosing one before an agent starts. */
  async conversations(): Promise<ConversationSummary[]> {
    return recentConversations(await this.store(), await this.secrets.redactor());
  }

  private async load(options: AgentOptions): Promise<Resumed> {
    const store = options.store ?? (await this.store());
    const id = await resolveConversationId(store, this.secrets, options.resume);
    // Lock before reading, so that no other process appends between the read and our first record.
    const release =
      !options.profile || writesTo(requireProfile(options.profile), options) ? await store.claim(id) : undefined;
    try {
      const { records, warnings } = await store.load(id);
      const stored = readRecords(id, records);
      const damage = stored.damaged
        ? [`The stored conversation has ${count(stored.damaged, "record")} of the wrong shape. The rest was loaded.`]
        : [];
      return { id, stored, warnings: [...warnings, ...damage], release };
    } catch (error) {
      release?.();
      throw error;
    }
  }

  private async scopeOf(options: AgentOptions, resumed?: Resumed): Promise<AgentScope> {
    const { files, home, host } = this;
    const entries = resumed?.stored.entries ?? [];
    const earlier = lastNote(entries, "settings");
    const named = requireProfile(options.profile ?? earlier?.profile ?? "local");
    const profile = { ...named, interaction: options.interaction ?? named.interaction };
    const workspace = this.projects.layout();
    // The framework's own conversations name their app only through the folder that they ran in.
    const ranIn = earlier
      ? undefined
      : workspace.scopes.find(
          ({ type, path }) => type === "app" && resumed?.stored.cwd?.replaceAll("\\", "/").endsWith(`/${path}`),
        );
    const appName = options.app ?? earlier?.app ?? ranIn?.name;
    const app = appName === undefined ? undefined : requireApp(workspace, appName);
    const boundary = app ? files.realPath(app.path) : "";

    const used = lastOfType(entries, "model_change");
    const modelName = options.model ?? (used && `${used.provider}/${used.modelId}`);
    const preferred = this.preferences.read();
    const choice = new ModelChoice(await this.modelSettings.read(), modelName, preferred.model);
    choice.effort =
      lastOfType(entries, "thinking_level_change")?.thinkingLevel ?? (resumed ? undefined : preferred.effort);
    if (choice.problem && !(options.toleratesNoModel && choice.problem.code === "model-key-missing"))
      throw choice.problem;

    const policy: PathPolicy = {
      workspace: files.root,
      root: files.root,
      readable: [],
      home: home.root,
      isWindows: host.platform === "win32",
    };
    const reader = this.newBriefingReader(policy);
    const skills = await reader.skills(this.secrets.known);
    const names = (type: Scope["type"]): string[] =>
      workspace.scopes.filter((scope) => scope.type === type).map(({ name }) => name);
    const briefing = {
      profile,
      app: app?.name,
      apps: names("app"),
      libs: names("lib"),
      skills,
      guides: profile.loadsGuides ? reader.guides(boundary) : [],
    };
    const paths = new AgentPaths(
      files,
      { ...policy, root: files.absolute(boundary), readable: reader.skillPlaces },
      boundary,
      host.homeFolder,
    );

    // With nobody there, a question can still be parked for later.
    const canAsk =
      { "1": true, "0": false }[host.env.AKAN_CODE_CAN_PROMPT ?? ""] ??
      (options.isAttended === true || (profile.canPrompt && profile.interaction === "suspend"));
    const warnings = [...(resumed?.warnings ?? []), ...reader.warnings];
    const store = writesTo(profile, options) ? (options.store ?? (await this.store())) : undefined;
    return {
      limits: { maxSteps: options.maxSteps, maxTokens: options.maxTokens },
      abilities: { profile, canAsk, depth: 0 },
      briefing,
      paths,
      usesSandbox: options.sandbox !== false,
      promptsAtOnce: options.promptsAtOnce === true,
      choice,
      startup: { warnings, trustsWorkspace: options.trustWorkspace === true, mcpServers: options.mcpServers },
      planMode: new PlanMode(options.planMode ?? earlier?.planMode === true),
      storage: { store, resumed },
    };
  }
}
