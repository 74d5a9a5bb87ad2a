import { measureFreshness } from "../../domain/akan/freshness";
import type { Module, Scope } from "../../domain/akan/module";
import { moduleAbstractMissing } from "../../domain/doctor/rules/module-abstract-missing";
import { moduleShapeInvalid } from "../../domain/doctor/rules/module-shape-invalid";
import { runRules } from "../../domain/doctor/run-rules";
import type { Draft } from "../../domain/editing/draft";
import { Failure } from "../../domain/failure";
import { insertMissingLabels } from "../../domain/operations/fixes/dictionary";
import { writeGeneratedFiles } from "../../domain/operations/fixes/generated";
import { tidyImports } from "../../domain/operations/fixes/imports";
import { createMissingFiles } from "../../domain/operations/fixes/module-shape";
import type { RepairReport } from "../../domain/operations/reports";
import { isWithin } from "../../domain/project/paths";
import { sourceFilesOf } from "../../domain/project/source-files";
import { Workspace } from "../../domain/project/workspace";
import { suggest } from "../../domain/text/near-matches";
import { commandLine } from "../../domain/text/words";
import { type FrameworkCli, frameworkMissing } from "../framework/framework-cli";
import type { InstallGuides } from "../install/install-guides";
import type { Lazy, WorkspaceReader } from "../project/workspace-reader";
import type { RepairJob, RepairOptions, RepairRunner } from "./repair-runner";

export interface ModuleSelection {
  /** Every app and lib where absent. */
  app?: string;
  /** Every module where absent. */
  module?: string;
}

function selectScopes(workspace: Workspace, app?: string): Scope[] {
  return app === undefined ? workspace.scopes : [workspace.requireScope(app)];
}

function selectModules(workspace: Workspace, { app, module }: ModuleSelection): Module[] {
  const scopes = selectScopes(workspace, app);
  return module === undefined
    ? scopes.flatMap((scope) => workspace.modulesOf(scope))
    : workspace.requireModules(module, scopes);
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
    private readonly reader: WorkspaceReader,
    private readonly runner: RepairRunner,
    private readonly cli: FrameworkCli,
    private readonly guides: Lazy<InstallGuides>,
  ) {}

  async generated(app?: string, options: RepairOptions = {}): Promise<RepairReport> {
    const scopes = selectScopes(this.workspace(), app);
    const job = {
      kind: "generated",
      command: repairCommand("generated", { app }),
      target: app,
      synced: scopes.map(({ name }) => name),
    };
    if (this.cli.hasFramework()) return this.runner.run({ ...job, framework: this.syncOf(scopes) }, options);
    return this.runner.run(
      { ...job, parts: (draft) => scopes.map((scope) => () => writeGeneratedFiles(draft, scope)) },
      options,
    );
  }

  async imports(target: string, options: RepairOptions = {}): Promise<RepairReport> {
    const scope = this.lintTarget(target);
    const job = { kind: "imports", command: repairCommand("imports", { target }), target };
    if (this.cli.hasFramework() && this.cli.find())
      return this.runner.run({ ...job, framework: lintOf(scope) }, options);
    return this.runner.run(
      { ...job, parts: (draft) => sourceFilesOf(draft.view, scope).map((path) => () => tidyImports(draft, path)) },
      options,
    );
  }

  async format(target: string, options: RepairOptions = {}): Promise<RepairReport> {
    const framework = lintOf(this.lintTarget(target));
    if (!this.cli.find()) throw frameworkMissing("Formatting");
    return this.runner.run(
      { kind: "format", command: repairCommand("format", { target }), target, framework },
      options,
    );
  }

  dictionary({ app, module }: ModuleSelection, options: RepairOptions = {}): Promise<RepairReport> {
    const parts = (draft: Draft): (() => void)[] =>
      selectModules(draft.workspace, { app, module }).map((found) => () => insertMissingLabels(draft, found));
    return this.runner.run(
      { kind: "dictionary", command: repairCommand("dictionary", { app, module }), target: app, parts },
      options,
    );
  }

  /** Without `write` it only reports what is missing. */
  moduleShape(
    { app, module, write }: ModuleSelection & { write?: boolean },
    options: RepairOptions = {},
  ): Promise<RepairReport> {
    const parts = (draft: Draft): (() => void)[] => {
      const modules = selectModules(draft.workspace, { app, module });
      if (write) return modules.map((found) => () => createMissingFiles(draft, found));
      const findings = runRules(draft.view, [moduleAbstractMissing, moduleShapeInvalid], true);
      draft.warnings.push(...findings.filter(({ path = "" }) => modules.some((found) => isWithin(found.path, path))));
      return [];
    };
    const command = repairCommand("module-shape", { app, module }) + (write ? " --write" : "");
    return this.runner.run({ kind: "module-shape", command, target: app, parts, onlyReports: !write }, options);
  }

  /** Every repair that only adds or regenerates, as one change. */
  async fixAll(options: RepairOptions = {}): Promise<RepairReport> {
    const guides = await this.guides();
    const canSync = this.cli.hasFramework();
    function* parts(draft: Draft): Iterable<() => unknown> {
      for (const module of draft.workspace.modules) {
        yield () => createMissingFiles(draft, module);
        yield () => insertMissingLabels(draft, module);
      }
      yield () => guides.refreshStale(draft);
      const { workspace } = draft;
      const behind = canSync ? [] : measureFreshness(workspace).targets.map(({ status }) => status !== "fresh");
      for (const scope of workspace.scopes.filter((_, at) => behind[at])) yield () => writeGeneratedFiles(draft, scope);
    }
    const framework = canSync ? this.syncOf(this.workspace().scopes) : undefined;
    return this.runner.run({ kind: "fix", command: "akan doctor --fix", parts, framework }, options);
  }

  private workspace(): Workspace {
    return new Workspace(this.reader.fileView());
  }

  private syncOf(scopes: Scope[]): RepairJob["framework"] {
    // Libs first, since apps build on them.
    return { commands: scopes.toReversed().map(({ name }) => ["sync", name]), folders: scopes.map(({ path }) => path) };
  }

  private lintTarget(name: string): Scope {
    const workspace = this.workspace();
    const packages = workspace.packageNames.map(
      (known): Scope => ({ type: "app", name: known, path: `pkgs/${known}` }),
    );
    const known = [...workspace.scopes, ...packages];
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
