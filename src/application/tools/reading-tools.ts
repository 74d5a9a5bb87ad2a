import { GUIDELINE_NAMES } from "../../domain/akan/guideline-names";
import { describeError, Failure } from "../../domain/failure";
import { schema } from "../../domain/input-schema";
import type { InspectInput } from "../context/inspect-context";
import type { BaselineRequest } from "../doctor/baselines";
import { type AkanTool, CURSOR as cursor, Noted } from "./tool";

const { string, boolean, array, object, oneOf, record } = schema;

export const REQUEST_TYPES = [
  "workspaceOverview",
  "moduleContext",
  "fieldInsertionContext",
  "fieldUsages",
  "workflowDiagnostics",
  "escape",
] as const;

export function readingTools(namesByMode: () => Record<string, string[]>): AkanTool[] {
  const tools: Omit<AkanTool, "mode" | "changes">[] = [
    {
      name: "inspect_akan_context",
      description: "Start here. Answers one typed question about the workspace and names the next step.",
      inputSchema: object(
        {
          request: object(
            {
              type: oneOf(REQUEST_TYPES),
              app: string(),
              module: string(),
              field: string(),
              fieldType: string(),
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
      run: async (use, input: InspectInput) => (await use("inspect")).execute(input),
    },
    {
      name: "get_workspace_summary",
      description: "Apps, libs, packages and their modules.",
      inputSchema: object({ cursor }),
      run: async (use) => (await use("context")).execute(),
    },
    {
      name: "list_apps",
      description: "Each app with its modules.",
      inputSchema: object({ cursor }),
      run: async (use) => (await use("context")).scopes("app"),
    },
    {
      name: "list_modules",
      description: "Every module of every app and lib.",
      inputSchema: object({ cursor }),
      run: async (use) => (await use("context")).scopes().flatMap(({ modules }) => modules),
    },
    {
      name: "get_module_context",
      description: "One module: abstract, files, fields, enums, relations, slices and endpoints.",
      inputSchema: object(
        { module: string(), app: string("The app or lib, where several have this module."), cursor },
        "module",
      ),
      run: async (use, input: { module: string; app?: string }) =>
        (await use("inspect")).moduleContext(input).catch((error: unknown) => {
          if (error instanceof Failure && error.code === "module-not-found") return new Noted([], describeError(error));
          throw error;
        }),
    },
    {
      name: "get_guideline",
      description: "One Akan guideline, as Markdown.",
      inputSchema: object({ name: string(GUIDELINE_NAMES.join(" ")), cursor }, "name"),
      run: async (use, { name }: { name: string }) => (await use("guidelines")).show(name),
    },
    {
      name: "explain_command",
      description: "What an akan command does, such as `sync` or `workflow plan`.",
      inputSchema: object({ command: string() }, "command"),
      run: async (use, { command }: { command: string }) => (await use("explain")).execute(command),
    },
    {
      name: "doctor_workspace",
      description: "Checks the conventions. Given a run, a plan or changed files, it splits old findings from new.",
      inputSchema: object({
        strict: boolean(),
        runIdOrPlan: string(),
        changedFiles: array(string()),
        includeBaselineDetails: boolean(),
        cursor,
      }),
      async run(use, input: BaselineRequest & { strict?: boolean; includeBaselineDetails?: boolean }) {
        const isCompared = input.runIdOrPlan !== undefined || input.changedFiles !== undefined;
        const earlier = isCompared ? await (await use("baselines")).earlierTexts(input) : undefined;
        const report = await (await use("doctor")).execute({ ...input, earlier });
        const { summariseBaseline } = await import("../../domain/doctor/comparison");
        // Prompts read this field whether or not anything was compared.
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
