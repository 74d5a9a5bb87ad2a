import type { Scope } from "../../domain/akan/module";
import { requireScope } from "../../domain/project/name-lookup";
import type { Project } from "../../domain/project/project";
import type { AccessTable } from "../../domain/symbols/api/access-table";
import { accessTable } from "../../domain/symbols/api/access-table";
import type { ApiComparison } from "../../domain/symbols/api/compare";
import { compareApis } from "../../domain/symbols/api/compare";
import { moduleApi } from "../../domain/symbols/api/module-api";
import { servingScopes } from "../../domain/symbols/api/served";
import { requireModuleFolders } from "../../domain/symbols/scope-names";
import type { Lazy } from "../lazy";
import type { MemoCache } from "../project/memo-cache";
import type { ForkPoint, ForkPoints } from "./fork-points";

export interface ApiRequest {
  /** An app or a lib. Without it, every app, and every lib that no app uses. */
  app?: string;
}

export interface ApiChanges extends ApiComparison {
  schemaVersion: 1;
  /** The fork point. */
  since: string;
}

export class ReadApi {
  constructor(
    private readonly cache: MemoCache,
    private readonly forkPoints: Lazy<ForkPoints>,
  ) {}

  async table({ app }: ApiRequest = {}): Promise<AccessTable> {
    const project = await this.open();
    const table = accessTable(project, app === undefined ? servingScopes(project) : [requireScope(project, app)]);
    await this.cache.save("api", project);
    return table;
  }

  async changes({ app, since }: ApiRequest & { since: string }): Promise<ApiChanges> {
    return this.changesSince(await (await this.forkPoints()).find(since), app);
  }

  async changesSince(forkPoint: ForkPoint, app?: string): Promise<ApiChanges> {
    const project = await this.open();
    const past = (await this.forkPoints()).pastOf(project, forkPoint).project;
    const scopes =
      app === undefined ? [...servingScopes(project), ...servingScopes(past)] : [requireScope(project, app)];
    const unique = new Map(scopes.map((scope): [string, Scope] => [scope.path, scope]));
    const comparison = compareApis(past, project, [...unique.values()]);
    await this.cache.save("api", project);
    return { schemaVersion: 1, since: forkPoint.commit, ...comparison };
  }

  private async open(): Promise<Project> {
    const project = await this.cache.open("api");
    const folders = project
      .strictly(() => project.searchScopes())
      .flatMap((scope) => requireModuleFolders(project, scope));
    await this.cache.prepare("api", project, moduleApi, folders);
    return project;
  }
}
