import {
  type ModuleSummary,
  type ScopeSummary,
  summariseModule,
  summariseWorkspace,
  type WorkspaceContext,
} from "../../domain/akan/context";
import type { ScopeType } from "../../domain/akan/conventions";
import type { Module, Scope } from "../../domain/akan/module";
import { attempt, Failure } from "../../domain/failure";
import { tolerant } from "../../domain/project/tolerant-view";
import { Workspace } from "../../domain/project/workspace";
import type { WorkspaceReader } from "../project/workspace-reader";
import { moduleChoice } from "./module-choice";

export interface ContextRequest {
  /** Lists only this app; libs and packages stay. */
  app?: string;
  /** Lists only modules of this name, each with its abstract's text and its details. */
  module?: string;
}

function summariseScope(scope: Scope, modules: ModuleSummary[]): ScopeSummary {
  return { ...scope, hasConfig: true, modules };
}

function select(workspace: Workspace, { app, module }: ContextRequest): [Scope, Module[]][] {
  const chosen = app === undefined ? undefined : workspace.requireScope(app);
  const scopes = workspace.scopes.filter((scope) => !chosen || scope === chosen || scope.type === "lib");
  const { app: owner, module: name } = moduleChoice({ module });
  const searched = owner === undefined ? scopes : scopes.filter((scope) => scope === workspace.requireScope(owner));
  const named = name === undefined ? undefined : workspace.requireModules(name, searched);
  return scopes.map((scope) => [scope, named?.filter((found) => found.scope === scope) ?? workspace.modulesOf(scope)]);
}

export class ReadContext {
  constructor(private readonly reader: WorkspaceReader) {}

  async execute(request: ContextRequest = {}): Promise<WorkspaceContext> {
    const repoName = await this.reader.startRepoName();
    const sources = request.module === undefined ? undefined : new Workspace(await this.reader.sourceView());
    const view = sources?.view ?? this.reader.fileView();
    const readable = tolerant(view);
    const workspace = new Workspace(readable.view);
    const selected = attempt(() => select(workspace, request));
    if (selected instanceof Failure) {
      // What was not found may be in a folder that cannot be read; the strict view names that folder.
      select(new Workspace(view), request);
      throw selected;
    }
    const describe = sources && (await import("../../domain/akan/module-details")).describeModule;
    const summaries = selected.map(([scope, modules]) =>
      summariseScope(
        scope,
        modules.map((found) => summariseModule(view, found, sources && describe?.(sources, found))),
      ),
    );
    const identity = { repoName: await repoName(), root: this.reader.root };
    return summariseWorkspace(readable, identity, summaries, workspace.packageNames);
  }

  /** A bare list has no place to say what it lacks, so here a folder that cannot be read is a failure. */
  scopes(type?: ScopeType): ScopeSummary[] {
    const workspace = new Workspace(this.reader.fileView());
    return workspace.scopes
      .filter((scope) => type === undefined || scope.type === type)
      .map((scope) =>
        summariseScope(
          scope,
          workspace.modulesOf(scope).map((found) => summariseModule(workspace.view, found)),
        ),
      );
  }
}
