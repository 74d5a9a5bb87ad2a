import { predatesRelease3 } from "../../domain/akan/framework-version";
import { measureFreshness } from "../../domain/akan/freshness";
import type { Module, ModuleChoice, Scope } from "../../domain/akan/module";
import { moduleChoice } from "../../domain/akan/module";
import { allFindings } from "../../domain/doctor/findings";
import { safeFixSteps } from "../../domain/doctor/fixes";
import { shapeRepair } from "../../domain/doctor/rule";
import { moduleAbstractMissing } from "../../domain/doctor/rules/module-abstract-missing";
import { moduleShapeInvalid } from "../../domain/doctor/rules/module-shape-invalid";
import { runRules } from "../../domain/doctor/run-rules";
import type { Draft } from "../../domain/editing/draft";
import { Failure } from "../../domain/failure";
import { repairDictionary } from "../../domain/operations/fixes/dictionary";
import { repairGenerated } from "../../domain/operations/fixes/generated";
import { repairModuleShape } from "../../domain/operations/fixes/module-shape";
import { repairImports } from "../../domain/operations/fixes/tidy-imports";
import type { PlanStep } from "../../domain/operations/operation";
import { planStep } from "../../domain/operations/operation";
import type { RepairReport } from "../../domain/operations/reports";
import { requireModules, requireScope } from "../../domain/project/name-lookup";
import type { ProjectLayout } from "../../domain/project/project";
import { sourceFilesOf } from "../../domain/project/source-files";
import { suggest } from "../../domain/text/near-matches";
import { commandLine } from "../../domain/text/words";
import type { RunDoctor } from "../doctor/run-doctor";
import type { FrameworkCli } from "../framework/framework-cli";
import type { InstallGuides } from "../install/install-guides";
import type { Lazy } from "../lazy";
import type { Projects } from "../project/projects";
import type { RepairJob, RepairOptions, RepairRunner } from "./repair-runner";

function selectScopes(project: ProjectLayout, app?: string): Scope[] {
  return app === undefined ? project.scopes : [requireScope(project, app)];
}

/** An absent `app` stands for every app and lib, and an absent `module` for every module. */
function selectModules(project: ProjectLayout, { app, module }: ModuleChoice): Module[] {
  const scopes = selectScopes(project, app);
  return module === undefined
    ? scopes.flatMap((scope) => project.modulesOf(scope))
    : requireModules(project, module, scopes);
}

function repairCommand(kind: string, flags: Record<string, string | undefined>): string {
  return commandLine(
    "akan",
    "repair",
    kind,
    ...Object.entries(flags).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, value])),
  );
}

export class Repairs {
  constructor(
    private readonly projects: Projects,
    private readonly runner: RepairRunner,
    private readonly cli: FrameworkCli,
    private readonly guides: Lazy<InstallGuides>,
    private readonly doctor: Lazy<RunDoctor>,
  ) {}

  async generated(app?: string, options: RepairOptions = {}): Promise<RepairReport> {
    const scopes = selectScopes(this.layout(), app);
    const job = {
      kind: "generated",
      command: repairCommand("generated", { app }),
      target: app,
      synced: scopes.map(({ name }) => name),
    };
    if (this.cli.hasFramework()) return this.runner.run({ ...job, framework: this.syncOf(scopes) }, options);
    return this.runner.run(
      { ...job, plan: scopes.map(({ path }) => planStep(repairGenerated, { app: path })) },
      options,
    );
  }

  async imports(target: string, options: RepairOptions = {}): Promise<RepairReport> {
    const scope = this.lintTarget(target);
    const job = { kind: "imports", command: repairCommand("imports", { target }), target };
    if (this.cli.hasFramework() && this.cli.find())
      return this.runner.run({ ...job, framework: lintOf(scope) }, options);
    return this.runner.run(
      { ...job, plan: ({ project }) => sourceFilesOf(project, scope).map((path) => planStep(repairImports, { path })) },
      options,
    );
  }

  async format(target: string, options: RepairOptions = {}): Promise<RepairReport> {
    const framework = lintOf(this.lintTarget(target));
    if (!this.cli.find()) throw this.cli.missing("Formatting");
    return this.runner.run(
      { kind: "format", command: repairCommand("format", { target }), target, framework },
      options,
    );
  }

  async dictionary(choice: ModuleChoice, options: RepairOptions = {}): Promise<RepairReport> {
    const { app, module } = moduleChoice(choice);
    const plan = selectModules(this.layout(), { app, module }).map(({ path }) =>
      planStep(repairDictionary, { folder: path }),
    );
    return this.runner.run(
      { kind: "dictionary", command: repairCommand("dictionary", { app, module }), target: app, plan },
      options,
    );
  }

  /** Without `write` it only reports what is missing. */
  async moduleShape(
    { write, ...choice }: ModuleChoice & { write?: boolean },
    options: RepairOptions = {},
  ): Promise<RepairReport> {
    const { app, module } = moduleChoice(choice);
    const modules = selectModules(this.layout(), { app, module });
    const plan = write
      ? modules.map(({ path }) => planStep(repairModuleShape, { folder: path }))
      : (draft: Draft): PlanStep[] => {
          draft.warnings.push(...runRules(draft.project, [moduleAbstractMissing, moduleShapeInvalid], true, modules));
          return [];
        };
    const command = repairCommand("module-shape", { app, module }) + (write ? " --write" : "");
    return this.runner.run({ kind: "module-shape", command, target: app, plan, onlyReports: !write }, options);
  }

  /** Every safe fix, and every repair that only adds or regenerates, as one change. */
  async fixAll(options: RepairOptions = {}): Promise<RepairReport> {
    const guides = await this.guides();
    const canSync = this.cli.hasFramework();
    // Before the lock is taken. The plan then checks only what has changed since.
    await (await this.doctor()).open();
    function* plan({ project }: Draft): Iterable<PlanStep> {
      const findings = allFindings(project, false);
      yield* safeFixSteps(findings);
      const isEarly = predatesRelease3(project);
      for (const folder of new Set(findings.flatMap(({ path = "" }) => project.moduleHolding(path)?.path ?? []))) {
        const module = project.moduleHolding(folder);
        if (!isEarly || (module && shapeRepair(module, project))) yield planStep(repairModuleShape, { folder });
        yield planStep(repairDictionary, { folder });
      }
      yield guides.refreshStale();
      const behind =
        canSync || isEarly ? [] : measureFreshness(project).targets.map(({ status }) => status !== "fresh");
      for (const { path } of project.scopes.filter((_, at) => behind[at]))
        yield planStep(repairGenerated, { app: path });
    }
    const framework = canSync ? this.syncOf(this.layout().scopes) : undefined;
    return this.runner.run({ kind: "fix", command: "akan doctor --fix", plan, framework }, options);
  }

  private layout(): ProjectLayout {
    return this.projects.layout();
  }

  private syncOf(scopes: Scope[]): RepairJob["framework"] {
    // Libs first, since apps build on them.
    return { commands: scopes.toReversed().map(({ name }) => ["sync", name]), folders: scopes.map(({ path }) => path) };
  }

  private lintTarget(name: string): Scope {
    const project = this.layout();
    const packages = project.packageNames.map((known): Scope => ({ type: "app", name: known, path: `pkgs/${known}` }));
    const known = [...project.scopes, ...packages];
    const found = known.find((scope) => scope.name.normalize() === name.normalize());
    if (found) return found;
    throw new Failure("scope-not-found", `There is no app, lib or package "${name}".`, {
      next: suggest(
        name,
        known.map((scope) => scope.name),
      ),
    });
  }
}

function lintOf({ name, path }: Scope): RepairJob["framework"] {
  return { commands: [["lint", name]], folders: [path] };
}
