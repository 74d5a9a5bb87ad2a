import {
  type ModuleSummary,
  type ScopeSummary,
  summariseModule,
  summariseWorkspace,
  type WorkspaceContext,
} from "../../domain/akan/context";
import type { ScopeType } from "../../domain/akan/conventions";
import type { Module, Scope } from "../../domain/akan/module";
import { moduleChoice } from "../../domain/akan/module";
import { requireModules, requireScope } from "../../domain/project/name-lookup";
import type { ProjectLayout } from "../../domain/project/project";
import type { Projects } from "../project/projects";

export interface ContextRequest {
  /** Lists only this app; libs and packages stay. */
  app?: string;
  /** Lists only modules of this name, each with its abstract's text and its details. */
  module?: string;
}

function summariseScope(scope: Scope, modules: ModuleSummary[]): ScopeSummary {
  return { ...scope, hasConfig: true, modules };
}

function select(project: ProjectLayout, { app, module }: ContextRequest): [Scope, Module[]][] {
  const chosen = app === undefined ? undefined : requireScope(project, app);
  const scopes = project
    .searchScopes()
    .filter((scope) => !chosen || scope.path === chosen.path || scope.type === "lib");
  const { app: owner, module: name } = moduleChoice({ module });
  const searched =
    owner === undefined ? scopes : scopes.filter((scope) => scope.path === requireScope(project, owner).path);
  const named = name === undefined ? undefined : requireModules(project, name, searched);
  return scopes.map((scope) => [
    scope,
    named?.filter((found) => found.scope.path === scope.path) ?? project.modulesOf(scope),
  ]);
}

export class ReadContext {
  constructor(private readonly projects: Projects) {}

  async execute(request: ContextRequest = {}): Promise<WorkspaceContext> {
    const repoName = await this.projects.startRepoName();
    const sources = request.module === undefined ? undefined : await this.projects.open();
    const project = sources ?? this.projects.layout();
    const describe = sources && (await import("../../domain/akan/module-details")).describeModule;
    const { value: summary, failures } = project.catchingFailures(() => {
      const scopes = select(project, request).map(([scope, modules]) =>
        summariseScope(
          scope,
          modules.map((found) => summariseModule(project, found, sources && describe?.(sources, found))),
        ),
      );
      return summariseWorkspace(project, scopes);
    });
    const problems = failures.size > 0 ? [...failures.values()].map(({ message }) => message) : undefined;
    return { schemaVersion: 1, repoName: await repoName(), root: this.projects.root, ...summary, problems };
  }

  /** A plain list cannot carry a warning, so a folder that cannot be read throws here. */
  scopes(type?: ScopeType): ScopeSummary[] {
    const project = this.projects.layout();
    return project.strictly(() =>
      project
        .searchScopes()
        .filter((scope) => type === undefined || scope.type === type)
        .map((scope) =>
          summariseScope(
            scope,
            project.modulesOf(scope).map((found) => summariseModule(project, found)),
          ),
        ),
    );
  }
}
