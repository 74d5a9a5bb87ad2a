import {
  type ScopeSummary,
  summariseModule,
  summariseWorkspace,
  type WorkspaceContext,
} from "../../domain/workspace/context";
import type { Module, Scope } from "../../domain/workspace/module";
import { Workspace } from "../../domain/workspace/workspace";
import type { WorkspaceReader } from "../workspace/workspace-reader";

export interface ContextRequest {
  /** Lists only this app; libs and packages stay. */
  app?: string;
  /** Lists only modules of this name, each with its abstract's text and its details. */
  module?: string;
}

export class ReadContext {
  constructor(private readonly reader: WorkspaceReader) {}

  async execute({ app, module }: ContextRequest = {}): Promise<WorkspaceContext> {
    const repoName = await this.reader.startRepoName();
    const sources = module === undefined ? undefined : new Workspace(await this.reader.sourceView());
    const workspace: Workspace = sources ?? new Workspace(this.reader.fileView());
    const chosen = app === undefined ? undefined : workspace.requireScope(app);
    const scopes = workspace.scopes.filter((scope) => !chosen || scope === chosen || scope.type === "lib");
    const named = module === undefined ? undefined : workspace.requireModules(module, scopes);
    const describe = sources && (await import("../../domain/workspace/module-details")).describeModule;
    const modulesOf = (scope: Scope): Module[] =>
      named?.filter((found) => found.scope === scope) ?? workspace.modulesOf(scope);
    const summaries = scopes.map(
      (scope): ScopeSummary => ({
        ...scope,
        hasConfig: true,
        modules: modulesOf(scope).map((found) =>
          summariseModule(workspace.view, found, sources && describe?.(sources, found)),
        ),
      }),
    );
    return summariseWorkspace(
      workspace.view,
      { repoName: await repoName(), root: this.reader.root },
      summaries,
      workspace.packageNames,
    );
  }
}
