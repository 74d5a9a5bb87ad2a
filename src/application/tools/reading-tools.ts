import { GUIDELINE_NAMES } from "../../domain/akan/guideline-names";
import { describeError, Failure } from "../../domain/failure";
import { schema } from "../../domain/input-schema";
import type { InspectContext, InspectInput } from "../context/inspect-context";
import type { ReadContext } from "../context/read-context";
import type { BaselineRequest, Baselines } from "../doctor/baselines";
import type { RunDoctor } from "../doctor/run-doctor";
import type { ExplainCommand } from "../knowledge/explain-command";
import type { Guidelines } from "../knowledge/guidelines";
import type { LazyParts } from "../lazy";
import type { GraphRequest, ReadGraph } from "../symbols/read-graph";
import type { RunnableTool } from "./tool";
import { CURSOR as cursor, Noted } from "./tool";

const { string, boolean, array, object, oneOf, record } = schema;

const REQUEST_TYPES = [
  "workspaceOverview",
  "moduleContext",
  "fieldInsertionContext",
  "fieldUsages",
  "usages",
  "changes",
  "workflowDiagnostics",
  "escape",
] as const;

export type ReadingUseCases = LazyParts<{
  context: ReadContext;
  inspect: InspectContext;
  guidelines: Guidelines;
  explain: ExplainCommand;
  doctor: RunDoctor;
  baselines: Baselines;
  graph: ReadGraph;
}>;

export function readingTools(namesByMode: () => Record<string, string[]>): RunnableTool<ReadingUseCases>[] {
  const tools: Omit<RunnableTool<ReadingUseCases>, "mode" | "changes">[] = [
    {
      name: "inspect_akan_context",
      description: "Answers one typed question and names the next step.",
      inputSchema: object(
        {
          request: object(
            {
              type: oneOf(REQUEST_TYPES),
              app: string(),
              module: string(),
              field: string(),
              fieldType: string(),
              name: string("usages: plant.price"),
              since: string("changes: a git ref, else HEAD"),
              runIdOrPlan: string(),
              reason: string(),
              nextStep: string(),
            },
            "type",
          ),
          question: string(),
          draft: record(),
          review: string(),
          cursor,
        },
        "request",
      ),
      run: async ({ inspect }, input: InspectInput) => (await inspect()).execute(input),
    },
    {
      name: "get_workspace_summary",
      description: "Apps, libs, packages and their modules.",
      inputSchema: object({ cursor }),
      run: async ({ context }) => (await context()).execute(),
    },
    {
      name: "list_apps",
      description: "Each app with its modules.",
      inputSchema: object({ cursor }),
      run: async ({ context }) => (await context()).scopes("app"),
    },
    {
      name: "list_modules",
      description: "Every module of every app and lib.",
      inputSchema: object({ cursor }),
      run: async ({ context }) => (await context()).scopes().flatMap(({ modules }) => modules),
    },
    {
      name: "get_module_context",
      description:
        "Start here. One module: abstract, files, fields, enums, relations, filters, slices, endpoints, jobs, actions, error keys and pages.",
      inputSchema: object(
        { module: string(), app: string("App or lib, if several have the module."), cursor },
        "module",
      ),
      run: async ({ inspect }, input: { module: string; app?: string }) =>
        (await inspect()).moduleContext(input).catch((error: unknown) => {
          if (error instanceof Failure && error.code === "module-not-found") return new Noted([], describeError(error));
          throw error;
        }),
    },
    {
      name: "get_graph",
      description: "What uses what, from pages to models. since: a git ref.",
      inputSchema: object({ app: string(), module: string(), since: string(), cursor }),
      run: async ({ graph }, input: GraphRequest) => (await graph()).boundedGraph(input),
    },
    {
      name: "get_guideline",
      description: "One Akan guideline, as Markdown.",
      inputSchema: object({ name: string(GUIDELINE_NAMES.join(" ")), cursor }, "name"),
      run: async ({ guidelines }, { name }: { name: string }) => (await guidelines()).show(name),
    },
    {
      name: "explain_command",
      description: "What an akan command does, such as `sync` or `workflow plan`.",
      inputSchema: object({ command: string() }, "command"),
      run: async ({ explain }, { command }: { command: string }) => (await explain()).execute(command),
    },
    {
      name: "doctor_workspace",
      description: "Checks the conventions. A run, a plan or changed files split old findings from new.",
      inputSchema: object({
        strict: boolean(),
        types: boolean(),
        runIdOrPlan: string(),
        changedFiles: array(string()),
        includeBaselineDetails: boolean(),
        cursor,
      }),
      async run(
        { baselines, doctor },
        input: BaselineRequest & { strict?: boolean; types?: boolean; includeBaselineDetails?: boolean },
        { signal },
      ) {
        const isCompared = input.runIdOrPlan !== undefined || input.changedFiles !== undefined;
        const earlier = isCompared ? await (await baselines()).earlierTexts(input) : undefined;
        const report = await (await doctor()).execute({
          ...input,
          earlier,
          types: input.types ? { reach: "all", signal } : undefined,
        });
        const { summariseBaseline } = await import("../../domain/doctor/comparison");
        // Prompts read `baselineSummary`, so it is present even if nothing was compared.
        return {
          ...report,
          baselineSummary: report.baselineSummary ?? summariseBaseline([], input.includeBaselineDetails ?? false),
        };
      },
    },
    {
      name: "get_validation_contract",
      description: "Validation commands, report formats and the tools of each mode.",
      inputSchema: object({}),
      run: async () => (await import("../../domain/operations/validation-contract")).validationContract(namesByMode()),
    },
  ];
  return tools.map((tool) => ({ ...tool, mode: "readonly", changes: "nothing" }));
}
