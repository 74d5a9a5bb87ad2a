import type { StartAgent } from "./agent/start-agent";
import type { ApplyWorkflow } from "./change/apply-workflow";
import type { BrowseWorkflows } from "./change/browse-workflows";
import type { Journal } from "./change/journal";
import type { PlanWorkflow } from "./change/plan-workflow";
import type { ReportStore } from "./change/report-store";
import type { ValidateChange } from "./change/validate-change";
import type { InspectContext } from "./context/inspect-context";
import type { ReadContext } from "./context/read-context";
import type { Baselines } from "./doctor/baselines";
import type { RunDoctor } from "./doctor/run-doctor";
import type { FrameworkCli } from "./framework/framework-cli";
import type { InstallGuides } from "./install/install-guides";
import type { InstallMcp } from "./install/install-mcp";
import type { ExplainCommand } from "./knowledge/explain-command";
import type { Guidelines } from "./knowledge/guidelines";
import type { Disk } from "./ports/files";
import type { JsonReader } from "./ports/formats";
import type { GraphPage } from "./ports/graph-page";
import type { Repairs } from "./repair/repairs";
import type { Secrets } from "./secrets/secrets";
import type { ReadApi } from "./symbols/read-api";
import type { ReadGraph } from "./symbols/read-graph";
import type { Resources } from "./tools/resources";
import type { ToolCaller } from "./tools/tool-caller";

/** What can be injected into a command. No use case may import this file. */
export interface UseCaseMap {
  /** The workspace's absolute path. */
  root: string;
  /** For files that the user names, which may lie outside the workspace. */
  disk: Disk;
  json: JsonReader;
  secrets: Secrets;
  context: ReadContext;
  inspect: InspectContext;
  doctor: RunDoctor;
  baselines: Baselines;
  api: ReadApi;
  graph: ReadGraph;
  graphPage: GraphPage;
  guidelines: Guidelines;
  explain: ExplainCommand;
  tools: ToolCaller;
  resources: Resources;
  workflows: BrowseWorkflows;
  plan: PlanWorkflow;
  apply: ApplyWorkflow;
  validate: ValidateChange;
  reports: ReportStore;
  journal: Journal;
  repairs: Repairs;
  installGuides: InstallGuides;
  installMcp: InstallMcp;
  frameworkCli: FrameworkCli;
  agent: StartAgent;
}
