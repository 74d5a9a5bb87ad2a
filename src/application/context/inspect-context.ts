import { type ModuleSummary, type ScopeSummary, summariseModule } from "../../domain/akan/context";
import { type Module, moduleChoice, moduleLabel } from "../../domain/akan/module";
import { describeModule } from "../../domain/akan/module-details";
import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { SOURCE_INVALID } from "../../domain/doctor/run-rules";
import { attempt, Failure } from "../../domain/failure";
import { type JsonObject, stringAt } from "../../domain/json";
import { listUsages } from "../../domain/operations/fields/list-usages";
import { indexModule } from "../../domain/operations/fields/module-index";
import { modulesNamed, requireModules, requireScope } from "../../domain/project/name-lookup";
import type { Project } from "../../domain/project/project";
import { count } from "../../domain/text/words";
import type { Baselines } from "../doctor/baselines";
import type { RunDoctor } from "../doctor/run-doctor";
import type { LazyParts } from "../lazy";
import type { Projects } from "../project/projects";
import type { ReadGraph } from "../symbols/read-graph";
import type { ReviewChanges } from "../symbols/review-changes";
import type { Inspection } from "./answers";
import { changesAnswer, symbolUsagesAnswer } from "./answers";
import type { ReadContext } from "./read-context";

type Request = { type: string } & Partial<
  Record<"app" | "module" | "field" | "fieldType" | "name" | "since" | "runIdOrPlan" | "reason" | "nextStep", string>
>;

export interface InspectInput {
  request: Request;
  question?: string;
  draft?: JsonObject;
}

function need(request: Request, key: Exclude<keyof Request, "type">): string {
  const value = request[key];
  if (value) return value;
  throw new Failure("tool-input-invalid", `A request of the type ${request.type} needs "request.${key}".`);
}

function candidatesOf(modules: Module[]): JsonObject[] {
  return modules.map(({ scope, name, kind, path }) => ({
    app: scope.name,
    sysType: scope.type,
    module: name,
    kind,
    path,
  }));
}

function ambiguity(code: string, modules: Module[]): Diagnostic {
  return {
    severity: "error",
    code,
    message: `Several modules match: ${modules.map(moduleLabel).join(", ")}. Pass "app".`,
  };
}

function findModules(project: Project, name: string, given?: string): [Module, ...Module[]] {
  const { app, module = name } = moduleChoice({ app: given, module: name });
  return requireModules(project, module, app === undefined ? undefined : [requireScope(project, app)]);
}

export class InspectContext {
  constructor(
    private readonly projects: Projects,
    private readonly context: ReadContext,
    private readonly parts: LazyParts<{
      doctor: RunDoctor;
      baselines: Baselines;
      graph: ReadGraph;
      reviewChanges: ReviewChanges;
    }>,
  ) {}

  async execute({ request, question = "", draft }: InspectInput): Promise<JsonObject> {
    const { diagnostics = [], ...answer } = await this.answer(request);
    const drafted = stringAt(draft, "type") ?? request.type;
    if (drafted !== request.type) {
      diagnostics.push({
        severity: "warning",
        code: "inspect-draft-request-mismatch",
        message: `The draft says ${drafted}; the request, which was answered, says ${request.type}.`,
      });
    }
    return { schemaVersion: 1, type: request.type, question, diagnostics, ...answer };
  }

  async moduleContext({ module, app }: { module: string; app?: string }): Promise<ModuleSummary[] | JsonObject> {
    const project = await this.projects.open();
    const modules = findModules(project, module, app);
    if (modules.length > 1 && app === undefined)
      return { diagnostics: [ambiguity("module-context-ambiguous", modules)], candidates: candidatesOf(modules) };
    return modules.map((found) => summariseModule(project, found, describeModule(project, found)));
  }

  private async answer(request: Request): Promise<Inspection> {
    if (request.type === "workspaceOverview") return this.overview();
    if (request.type === "workflowDiagnostics") return this.workflowDiagnostics(need(request, "runIdOrPlan"));
    if (request.type === "usages") {
      const name = request.name ?? (request.module && [request.module, request.field].filter(Boolean).join("."));
      return symbolUsagesAnswer(
        await (await this.parts.graph()).usages({ name: need({ ...request, name }, "name"), app: request.app }),
      );
    }
    if (request.type === "changes")
      return changesAnswer(await (await this.parts.reviewChanges()).execute(request.since));
    if (request.type === "escape") {
      const reason = need(request, "reason");
      return {
        evidence: [{ kind: "escape", summary: reason }],
        next: { action: "escape", reason },
        data: { reason, nextStep: request.nextStep },
      };
    }
    const name = need(request, "module");
    const project = await this.projects.open();
    const modules = attempt(() => findModules(project, name, request.app));
    if (modules instanceof Failure) {
      if (!modules.code.endsWith("-not-found")) throw modules;
      const diagnostics: Diagnostic[] = [
        {
          severity: "error",
          code: "inspect-module-not-found",
          message: [modules.message, modules.next].filter(Boolean).join(" "),
        },
      ];
      return {
        diagnostics,
        evidence: [],
        next: { action: "escape", reason: "No module matches." },
        data: { candidates: candidatesOf(modulesNamed(project, name)) },
      };
    }
    if (modules.length > 1 && request.app === undefined) {
      const next = { action: "clarify", reason: "Name the app or lib." };
      return {
        diagnostics: [ambiguity("inspect-module-ambiguous", modules)],
        evidence: [],
        next,
        data: { candidates: candidatesOf(modules) },
      };
    }
    const module = modules.find(({ kind }) => kind === "domain") ?? modules[0];
    if (request.type === "moduleContext") return moduleAnswer(project, module);
    return request.type === "fieldUsages"
      ? usagesAnswer(project, module, need(request, "field"))
      : insertionAnswer(project, module, request);
  }

  private async overview(): Promise<Inspection> {
    const { repoName, apps, libs, pkgs, generatedFiles, validationCommands, problems } = await this.context.execute();
    const counted = (scopes: ScopeSummary[]): JsonObject[] =>
      scopes.map(({ name, path, modules }) => ({ name, path, modules: modules.length }));
    return {
      diagnostics: problems?.map((message) => ({ severity: "error", code: SOURCE_INVALID.code, message })),
      evidence: [
        {
          kind: "workspace",
          summary: `${repoName} has ${count(apps.length, "app")} and ${count(libs.length, "lib")}.`,
        },
      ],
      next: { action: "inspect", reason: "List the modules, or ask about one.", tool: "list_modules" },
      data: { repoName, apps: counted(apps), libs: counted(libs), pkgs, generatedFiles, validationCommands },
    };
  }

  private async workflowDiagnostics(runIdOrPlan: string): Promise<Inspection> {
    const { earlier } = await (await this.parts.baselines()).ofRun(runIdOrPlan);
    const {
      status,
      baselineSummary,
      workflowDiagnostics = [],
    } = await (await this.parts.doctor()).execute({ strict: true, earlier });
    return {
      diagnostics: workflowDiagnostics,
      evidence: [
        { kind: "workflow", summary: `${count(workflowDiagnostics.length, "new finding")}.`, target: runIdOrPlan },
      ],
      next:
        workflowDiagnostics.length > 0
          ? {
              action: "validate",
              reason: "Fix the new findings, then validate.",
              tool: "run_validation",
              args: { runIdOrPlan },
            }
          : { action: "answer", reason: "The change brought no finding." },
      data: { status, baselineSummary, baselineDiagnostics: 0, workflowDiagnostics: workflowDiagnostics.length },
    };
  }
}

function moduleAnswer(project: Project, module: Module): Inspection {
  const details = describeModule(project, module);
  const { abstract, files } = summariseModule(project, module, details);
  return {
    evidence: [{ kind: "module", summary: `${moduleLabel(module)} is a ${module.kind} module.`, path: module.path }],
    next: { action: "inspect", reason: "Ask about a field, or plan a workflow." },
    data: { module: { ...candidatesOf([module])[0], abstract, files, ...details } },
  };
}

function usagesAnswer(project: Project, module: Module, field: string): Inspection {
  const { usages, unread } = listUsages(project, module, field);
  return {
    diagnostics: unread.map((message) => ({ severity: "warning", code: "workflow-usage-unchecked", message })),
    evidence: [{ kind: "module", summary: `${count(usages.length, "use")} of "${field}".`, path: module.path }],
    next: { action: "answer", reason: "The workflows rename-field and remove-field change the proven uses." },
    data: { target: { app: module.scope.name, module: module.name, field }, usages },
  };
}

function insertionAnswer(project: Project, module: Module, request: Request): Inspection {
  const target = {
    app: module.scope.name,
    module: module.name,
    field: need(request, "field"),
    fieldType: request.fieldType,
  };
  if (module.kind === "service") {
    const diagnostics: Diagnostic[] = [
      {
        severity: "error",
        code: "field-insertion-unsupported-module-kind",
        message: "A service module has no fields.",
      },
    ];
    return {
      diagnostics,
      evidence: [],
      next: { action: "escape", reason: "Choose a domain module or a scalar." },
      data: { target },
    };
  }
  const moduleIndex = indexModule(project, module, target.field);
  const { fieldType: type, ...inputs } = target;
  return {
    diagnostics: [...moduleIndex.diagnostics],
    evidence: [
      {
        kind: "field-insertion",
        summary: `Where "${target.field}" would go in ${moduleLabel(module)}.`,
        path: module.path,
      },
    ],
    next: {
      action: "plan_workflow",
      reason: "Plan it to see the diff.",
      tool: "plan_workflow",
      args: { workflow: "add-field", inputs: { ...inputs, type } },
    },
    data: { target, files: summariseModule(project, module).files, moduleIndex },
  };
}
