import { noCompiler } from "../adapters/types/no-compiler";
import type { Agent } from "../application/agent/agent";
import type { AgentOptions } from "../application/agent/start-agent";
import type { ApplyOptions } from "../application/change/apply-workflow";
import type { WorkflowList } from "../application/change/browse-workflows";
import type { ValidateOptions } from "../application/change/validate-change";
import type { ContextRequest } from "../application/context/read-context";
import type { ApiChanges, ApiRequest } from "../application/symbols/read-api";
import type { GraphRequest } from "../application/symbols/read-graph";
import type { WorkspaceContext } from "../domain/akan/context";
import type { DoctorReport } from "../domain/doctor/report";
import type { JsonObject } from "../domain/json";
import type { ApplyReport, Plan, ValidationReport } from "../domain/operations/reports";
import type { AccessTable } from "../domain/symbols/api/access-table";
import type { Graph } from "../domain/symbols/graph/graph";
import type { UsagesReport } from "../domain/symbols/graph/usages";
import { createServices } from "./container";
import { systemHost } from "./host";
import { withMaskedErrors } from "./mask-errors";
import type { Ports } from "./services";

export type { ConversationStore } from "../application/ports/conversation-store";
export type { SequencedEvent as AgentEvent } from "../domain/agent/events";
export type { Diagnostic } from "../domain/doctor/diagnostic";
export { Failure } from "../domain/failure";
export type {
  AccessTable,
  AgentOptions,
  ApiChanges,
  ApplyReport,
  DoctorReport,
  Graph,
  Plan,
  Ports,
  UsagesReport,
  ValidationReport,
  WorkspaceContext,
};

export interface OpenOptions {
  /** A stand-in for `node:fs`, such as a memfs volume's. */
  fs?: object;
  ports?: Partial<Ports>;
}

export type AkanAgent = Omit<Agent, "lookups">;

/** Every call sees the files as they are then. An expected failure rejects with a `Failure`. */
export interface AkanWorkspace {
  readonly root: string;
  context(request?: ContextRequest): Promise<WorkspaceContext>;
  doctor(request?: { strict?: boolean; types?: boolean }): Promise<DoctorReport>;
  graph(request?: GraphRequest): Promise<Graph>;
  /** The graph as one HTML file. */
  graphPage(request?: GraphRequest): Promise<string>;
  usages(name: string, options?: { app?: string }): Promise<UsagesReport>;
  /** The access table. */
  api(request?: ApiRequest): Promise<AccessTable>;
  /** What has changed in the API since the fork point with a git ref. */
  apiChanges(since: string, request?: ApiRequest): Promise<ApiChanges>;
  workflows(): Promise<WorkflowList["workflows"]>;
  plan(workflow: string, inputs: JsonObject): Promise<Plan & { planPath: string }>;
  apply(planPath: string, options?: Pick<ApplyOptions, "dryRun">): Promise<ApplyReport>;
  validate(runIdOrPlan: string, options?: ValidateOptions): Promise<ValidationReport>;
  undo(runId: string): Promise<ApplyReport>;
  /** Subscribe to its events, then `start` it; `close` it when done. */
  agent(options?: AgentOptions): Promise<AkanAgent>;
}

/** Opens the workspace that a folder is in. */
export async function openWorkspace(folder: string, { fs, ports = {} }: OpenOptions = {}): Promise<AkanWorkspace> {
  // The compiler reads the real disk, which a replaced one need not match.
  const compiler = ports.disk && noCompiler;
  const use = createServices({ fs, types: compiler, ...ports, host: { ...(ports.host ?? systemHost()), cwd: folder } });
  const masked = async <T>(result: T): Promise<T> => (await (await use("secrets")).redactor()).value(result);
  const workspace: AkanWorkspace = {
    root: await use("root"),
    context: async (request) => masked(await (await use("context")).execute(request)),
    doctor: async ({ strict, types } = {}) =>
      masked(await (await use("doctor")).execute({ strict, types: types ? { reach: "all" } : undefined })),
    graph: async (request) => masked(await (await use("graph")).graph(request)),
    graphPage: async (request) =>
      (await use("graphPage")).render(await masked(await (await use("graph")).page(request))),
    usages: async (name, options) => masked(await (await use("graph")).usages({ ...options, name })),
    api: async (request) => masked(await (await use("api")).table(request)),
    apiChanges: async (since, request) => masked(await (await use("api")).changes({ ...request, since })),
    workflows: async () => (await (await use("workflows")).list()).workflows,
    plan: async (workflow, inputs) => masked(await (await use("plan")).execute({ workflow, inputs })),
    apply: async (planPath, options) => (await use("apply")).plan(planPath, options),
    validate: async (runIdOrPlan, options) => (await use("validate")).execute(runIdOrPlan, options),
    undo: async (runId) => (await use("apply")).direct("undo", { runId }),
    agent: async (options) => withMaskedErrors(await (await use("agent")).execute(options), use),
  };
  return withMaskedErrors(workspace, use);
}
