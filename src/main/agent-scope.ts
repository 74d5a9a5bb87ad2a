// The parts of one agent. They load as one chunk, and each agent gets its own in a child container.

import { imageSizes } from "../adapters/formats/image-sizes";
import { Agent } from "../application/agent/agent";
import { AgentLookups } from "../application/agent/agent-lookups";
import { Images } from "../application/agent/context/images";
import { Mentions } from "../application/agent/context/mentions";
import { PromptComposer } from "../application/agent/context/prompt-composer";
import { SituationReader } from "../application/agent/context/situation-reader";
import { UserImages } from "../application/agent/context/user-images";
import { EventStream } from "../application/agent/event-stream";
import { Approvals } from "../application/agent/gate/approvals";
import { Asks } from "../application/agent/gate/asks";
import { Edits } from "../application/agent/gate/edits";
import { Gate } from "../application/agent/gate/gate";
import { ShellGate } from "../application/agent/gate/shell-gate";
import { ShellTrust } from "../application/agent/gate/shell-trust";
import type { Conversation } from "../application/agent/history/conversation";
import { Conversations } from "../application/agent/history/conversations";
import { PromptHistory } from "../application/agent/history/prompt-history";
import { Rewind } from "../application/agent/history/rewind";
import { Login } from "../application/agent/login";
import { Compactor } from "../application/agent/loop/compactor";
import { ContextMeter } from "../application/agent/loop/context-meter";
import { CurrentPreamble } from "../application/agent/loop/current-preamble";
import { Inbox } from "../application/agent/loop/inbox";
import { ModelCaller } from "../application/agent/loop/model-caller";
import { ModelLoop } from "../application/agent/loop/model-loop";
import { PromptHandler } from "../application/agent/loop/prompt-handler";
import { PromptQueue } from "../application/agent/loop/prompt-queue";
import { Subagents } from "../application/agent/loop/subagents";
import type { GrantStore } from "../application/agent/mcp/grant-store";
import { McpConnector } from "../application/agent/mcp/mcp-connector";
import type { McpLogins } from "../application/agent/mcp/mcp-logins";
import { McpServers } from "../application/agent/mcp/mcp-servers";
import { McpSettings } from "../application/agent/mcp/mcp-settings";
import { ChangeReview } from "../application/agent/review/change-review";
import { ChangeTracker } from "../application/agent/review/change-tracker";
import { DevLogs } from "../application/agent/review/dev-logs";
import { SelfCheck } from "../application/agent/review/self-check";
import { ShellWatch } from "../application/agent/review/shell-watch";
import { PromptUndo } from "../application/agent/review/undo-prompt";
import { WholeTexts } from "../application/agent/review/whole-texts";
import { Session } from "../application/agent/session";
import { Jobs } from "../application/agent/shell/jobs";
import type { AgentScope } from "../application/agent/start-agent";
import type { AgentTool } from "../application/agent/tools/agent-tool";
import { akanVerify, CatalogueTool } from "../application/agent/tools/akan-tools";
import { askUser } from "../application/agent/tools/ask-user";
import { BashTool } from "../application/agent/tools/bash";
import { EditTool, LsTool, ReadTool, WriteTool } from "../application/agent/tools/file-tools";
import { JobTool } from "../application/agent/tools/job";
import { ReadableFiles } from "../application/agent/tools/readable-files";
import { FindTool, GrepTool } from "../application/agent/tools/search-tools";
import { TaskTool } from "../application/agent/tools/task";
import { WebFetchTool, WebSearchTool } from "../application/agent/tools/web-tools";
import { PrivateKeyFinder } from "../application/secrets/private-key-finder";
import { CATALOGUE } from "../application/tools/catalogue";
import { resolveSearchService } from "../domain/agent/providers/search-service";
import type { Binder, Services } from "./services";

export { BriefingReader } from "../application/agent/context/briefing";
export { WorkTreeReader } from "../application/agent/context/work-tree-reader";
export { Preferences } from "../application/agent/preferences";
export { ModelSettingsReader } from "../application/agent/settings";
export { StartAgent } from "../application/agent/start-agent";

interface AgentParts extends Services, AgentScope {
  events: EventStream;
  history: Conversations;
  session: Session;
  lookups: AgentLookups;
  mcp: McpServers;
  rewind: Rewind;
  login: Login;
  promptHistory: PromptHistory;
  mcpSettings: McpSettings;
  mcpGrants: GrantStore;
  mcpConnector: McpConnector;
  mcpLogins: McpLogins;
  assembled: Agent;

  inbox: Inbox;
  queue: PromptQueue;
  handler: PromptHandler;
  loop: ModelLoop;
  modelCaller: ModelCaller;
  compactor: Compactor;
  subagents: Subagents;
  preamble: CurrentPreamble;
  meter: ContextMeter;

  composer: PromptComposer;
  mentions: Mentions;
  images: Images;
  userImages: UserImages;
  situation: SituationReader;

  gate: Gate;
  privateKeys: PrivateKeyFinder;
  asks: Asks;
  approvals: Approvals;
  edits: Edits;
  shellGate: ShellGate;
  shellTrust: ShellTrust;
  jobs: Jobs;

  shellWatch: ShellWatch;
  newReview: (conversation?: Conversation) => ChangeReview;
  promptUndo: PromptUndo;
  wholeTexts: WholeTexts;

  readable: ReadableFiles;
  fileTools: AgentTool[];
  shellTools: AgentTool[];
  webTools: AgentTool[];
  akanTools: AgentTool[];
  builtInTools: AgentTool[];
}

type PartBinder = Binder<AgentParts>;

function bindSession({ provide, lazy }: PartBinder): void {
  provide("events", ["secrets"], (secrets) => new EventStream(secrets));
  provide(
    "history",
    ["files", "paths", "storage", "host", "secrets", "events"],
    (files, { boundary }, { store }, ...needs) => new Conversations(files.absolute(boundary), ...needs, store),
  );
  provide(
    "session",
    [
      "history",
      "storage",
      "abilities",
      "briefing",
      "builtInTools",
      "choice",
      "planMode",
      "preamble",
      "meter",
      "events",
      "secrets",
      "promptsAtOnce",
    ],
    (history, { resumed }, ...needs) => new Session(history.open(resumed), ...needs),
  );
  provide("rewind", ["session", "history", "promptUndo"], (...needs) => new Rewind(...needs));
  provide("login", ["choice", "session", "home", "json", "secrets", "events"], (...needs) => new Login(...needs));
  provide(
    "promptHistory",
    ["root", "abilities", "home", "secrets"],
    (root, { profile }, ...needs) => new PromptHistory(root, profile, ...needs),
  );
  provide("wholeTexts", ["approvals", "files", "secrets"], (...needs) => new WholeTexts(...needs, lazy("journal")));
  provide(
    "lookups",
    ["wholeTexts", "session", "choice", "briefing", "paths", "promptUndo", "projects", "secrets"],
    (...needs) => new AgentLookups(...needs, lazy("conversations"), lazy("doctor"), lazy("search")),
  );
  provide(
    "assembled",
    [
      "queue",
      "handler",
      "session",
      "choice",
      "composer",
      "asks",
      "history",
      "promptUndo",
      "rewind",
      "events",
      "secrets",
      "startup",
      "preferences",
      "login",
      "promptHistory",
      "lookups",
      "mcp",
      "jobs",
    ],
    (...needs) => new Agent(...needs),
  );
}

function bindMcp({ provide, lazy }: PartBinder): void {
  provide(
    "mcpSettings",
    ["choice", "files", "home", "json", "secrets", "host", "events"],
    ({ settings }, ...needs) => new McpSettings(settings, ...needs, lazy("hasher")),
  );
  provide("mcpGrants", ["home", "json", "secrets"], async (...needs) => {
    const { GrantStore } = await import("../application/agent/mcp/grant-store");
    return new GrantStore(...needs, lazy("homeLocks"));
  });
  provide(
    "mcpConnector",
    ["files", "childEnvironment"],
    (...needs) => new McpConnector(...needs, lazy("mcpGrants"), lazy("mcpClient")),
  );
  provide(
    "mcpLogins",
    ["mcpSettings", "mcpGrants", "mcpClient", "childEnvironment", "host", "events", "secrets"],
    async (...needs) => {
      const { McpLogins } = await import("../application/agent/mcp/mcp-logins");
      return new McpLogins(...needs, lazy("browser"));
    },
  );
  provide(
    "mcp",
    ["mcpSettings", "mcpConnector", "session", "files", "secrets", "events"],
    (...needs) => new McpServers(...needs, lazy("mcpLogins")),
  );
}

function bindContext({ provide, lazy }: PartBinder): void {
  provide(
    "composer",
    ["briefing", "mentions", "userImages", "situation", "choice", "secrets", "privateKeys", "events"],
    ({ skills }, ...needs) => new PromptComposer(skills, ...needs),
  );
  provide("mentions", ["files", "paths", "readable", "secrets"], (...needs) => new Mentions(...needs, lazy("inspect")));
  provide("images", ["files"], (files) => new Images(files, imageSizes));
  provide(
    "userImages",
    ["abilities", "images", "files", "paths", "host"],
    ({ profile }, ...needs) => new UserImages(profile, ...needs),
  );
  provide("situation", ["workTrees", "planMode", "host"], (...needs) => new SituationReader(...needs));
}

function bindLoop({ provide, lazy }: PartBinder): void {
  provide("inbox", ["events"], (events) => new Inbox(events));
  provide("queue", ["inbox", "handler", "session", "events"], (...needs) => new PromptQueue(...needs));
  provide(
    "handler",
    ["session", "composer", "loop", "gate", "compactor", "asks", "mcp", "events", "limits", "newReview"],
    (...needs) => new PromptHandler(...needs),
  );
  provide(
    "loop",
    ["choice", "modelCaller", "gate", "compactor", "inbox", "composer", "preamble", "meter", "host"],
    (...needs) => new ModelLoop(...needs),
  );
  provide("preamble", ["choice", "events"], (...needs) => new CurrentPreamble(...needs, lazy("hasher")));
  provide("meter", ["choice", "events"], (...needs) => new ContextMeter(...needs));
  provide("modelCaller", ["models", "secrets", "host"], (...needs) => new ModelCaller(...needs));
  provide("compactor", ["choice", "modelCaller", "secrets"], (...needs) => new Compactor(...needs));
  provide(
    "subagents",
    ["loop", "history", "briefing", "events", "secrets", "host"],
    (...needs) => new Subagents(...needs),
  );
}

function bindGate({ provide, lazy }: PartBinder): void {
  provide(
    "gate",
    ["asks", "approvals", "planMode", "images", "secrets", "privateKeys", "host"],
    (...needs) => new Gate(...needs),
  );
  provide("privateKeys", ["files", "secrets"], (...needs) => new PrivateKeyFinder(...needs, lazy("search")));
  provide(
    "asks",
    ["abilities", "events", "host"],
    ({ profile }, events, host) => new Asks(profile.interaction, events, host.now().getTime()),
  );
  provide(
    "approvals",
    ["abilities", "secrets"],
    ({ profile }, secrets) => new Approvals(profile, secrets, lazy("hasher")),
  );
  provide(
    "edits",
    ["files", "paths", "events", "usesSandbox"],
    (files, paths, events, usesSandbox) => new Edits(files, paths, lazy("maker"), events, usesSandbox),
  );
}

function bindReview({ provide, lazy }: PartBinder): void {
  provide(
    "shellWatch",
    ["events"],
    (events) => new ShellWatch(lazy("checkpoints"), lazy("git"), lazy("maker"), events),
  );
  provide(
    "newReview",
    ["projects", "files", "shellWatch", "host", "secrets", "events"],
    (projects, files, shell, host, secrets, events) => (conversation) => {
      const tracker = new ChangeTracker(projects, files, shell, host, lazy("keptFiles"), lazy("journal"), conversation);
      const logs = new DevLogs(projects, files, secrets, host);
      logs.start();
      return new ChangeReview(tracker, new SelfCheck(lazy("validate"), tracker, logs), events);
    },
  );
  provide(
    "promptUndo",
    ["files", "secrets", "shellWatch"],
    (...needs) => new PromptUndo(...needs, lazy("keptFiles"), lazy("journal"), lazy("maker")),
  );
}

function bindShell({ provide, lazy }: PartBinder): void {
  provide("jobs", ["secrets", "host"], (...needs) => new Jobs(...needs));
  provide("shellTrust", ["root", "home", "json"], (...needs) => new ShellTrust(...needs));
  provide(
    "shellGate",
    ["childEnvironment", "paths", "usesSandbox", "shellTrust", "briefing", "files", "home", "paths", "secrets", "host"],
    (children, { boundary }, usesSandbox, ...needs) => {
      const gate = new ShellGate(usesSandbox, lazy("sandbox"), lazy("processes"), lazy("shellParser"), ...needs);
      if (usesSandbox) children.confineFramework(boundary, (within) => gate.frameworkLauncher(within));
      return gate;
    },
  );
  provide(
    "shellTools",
    ["shellGate", "jobs", "paths", "secrets", "privateKeys", "childEnvironment", "host"],
    (gate, jobs, ...needs) => [new BashTool(gate, jobs, ...needs), new JobTool(jobs)],
  );
}

function bindTools({ provide, lazy }: PartBinder): void {
  provide("readable", ["files", "content", "paths", "secrets", "images"], (...needs) => new ReadableFiles(...needs));
  provide("fileTools", ["readable", "edits", "files", "paths", "secrets"], (readable, edits, files, paths, secrets) => [
    new ReadTool(readable),
    new WriteTool(edits),
    new EditTool(edits, readable),
    new LsTool(files, paths, readable),
    new GrepTool(lazy("search"), files, paths, secrets),
    new FindTool(lazy("search"), files, paths),
  ]);
  provide("webTools", ["choice", "secrets"], ({ settings }, secrets) => {
    const service = resolveSearchService(settings);
    return [
      new WebFetchTool(lazy("web"), secrets),
      ...(service ? [new WebSearchTool(lazy("web"), service, secrets)] : []),
    ];
  });
  provide("akanTools", ["paths"], (paths) => [
    akanVerify,
    ...CATALOGUE.map((tool) => new CatalogueTool(tool, paths, lazy("tools"), lazy("journal"), lazy("writer"))),
  ]);
  provide(
    "builtInTools",
    ["fileTools", "shellTools", "webTools", "subagents", "akanTools"],
    (file, shell, web, subagents, akan) => [...file, ...shell, ...web, askUser, new TaskTool(subagents), ...akan],
  );
}

export function assembleAgent(parent: Binder, scope: AgentScope): Promise<Agent> {
  const binder = parent.child<AgentParts>(scope);
  for (const bind of [bindSession, bindMcp, bindContext, bindLoop, bindGate, bindReview, bindShell, bindTools])
    bind(binder);
  return binder.resolve("assembled");
}
