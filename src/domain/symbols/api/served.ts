// The API of one app: its own modules, and those of its libs that it does not extend.

import { dependsOn, libsOf } from "../../akan/dependencies";
import { frameworkVersion, isOlderVersion } from "../../akan/framework-version";
import type { ClassRole } from "../../akan/model";
import type { Scope } from "../../akan/module";
import type { Project } from "../../project/project";
import { keyOf } from "../../project/query-keys";
import { requireModuleFolders } from "../scope-names";
import type { ApiField, ApiType, ModuleApi } from "./declared";
import type { Endpoint, EndpointAccess } from "./endpoints";
import { accessOf, endpointsOf } from "./endpoints";
import { moduleApi } from "./module-api";

/** The apps, and the libs that nothing else in the workspace uses. */
export function servingScopes(project: Project): Scope[] {
  const { scopes } = project;
  const isUsed = (lib: Scope): boolean =>
    scopes.some(
      (user) =>
        user.path !== lib.path &&
        dependsOn(project, user, lib) &&
        (user.type === "app" || !dependsOn(project, lib, user)),
    );
  return scopes.filter((scope) => scope.type === "app" || !isUsed(scope));
}

export function refusesUnguarded(project: Project): boolean {
  const version = frameworkVersion(project);
  return version !== undefined && !isOlderVersion(version, "3.2.0-0");
}

export function isSent({ kind }: ApiField): boolean {
  return kind !== "hidden" && kind !== "secret";
}

export function fieldsIn(module: ModuleApi, role: ClassRole): ApiField[] {
  if (role === "insight") return module.insight;
  if (role === "full" || module.kind === "scalar") return module.fields;
  return module.fields.filter((field) =>
    role === "light" ? field.isLight : role === "input" ? field.isInput : field.kind !== "resolve",
  );
}

/** For each module that some endpoints send or receive: the classes involved, each with its first endpoint. */
export type CarriedClasses = Map<ModuleApi, Map<ClassRole, Endpoint>>;

export class ServedApi {
  /** By kind and name. */
  readonly modules = new Map<string, ModuleApi>();
  readonly refusesUnguarded: boolean;
  private mounted?: Map<string, Endpoint>;

  /** A scope that the project lacks serves nothing. */
  constructor(
    project: Project,
    readonly scope: Scope,
  ) {
    this.refusesUnguarded = refusesUnguarded(project);
    if (project.scopeAt(scope.path)?.path !== scope.path) return;
    // A lib may extend the modules of a lib that it uses, so it must come first. It has more libs than the one it uses.
    const libs = libsOf(project, scope).sort((a, b) => libsOf(project, b).length - libsOf(project, a).length);
    for (const folder of [scope, ...libs].flatMap((each) => requireModuleFolders(project, each))) {
      project.dropIfLarge();
      const module = moduleApi(project, folder);
      if (module && !this.modules.has(keyOf(module.kind, module.name)))
        this.modules.set(keyOf(module.kind, module.name), module);
    }
  }

  /** By module and name. */
  get endpoints(): Map<string, Endpoint> {
    this.mounted ??= new Map(
      [...this.modules.values()].flatMap(endpointsOf).map((found) => [keyOf(found.module.name, found.name), found]),
    );
    return this.mounted;
  }

  access(endpoint: Endpoint): EndpointAccess {
    return accessOf(endpoint, this.refusesUnguarded);
  }

  /** A lib's class stands for the app's, where the app extends that module. */
  moduleOf({ model }: ApiType): ModuleApi | undefined {
    return model && this.modules.get(keyOf(model.isScalar ? "scalar" : "domain", model.name));
  }

  /** What the endpoints' results hold, with every relation and scalar inside. */
  results(endpoints: readonly Endpoint[]): CarriedClasses {
    const starts = endpoints.flatMap((endpoint) => (endpoint.returns ? [{ type: endpoint.returns, endpoint }] : []));
    return this.reach(starts, isSent);
  }

  /** What their arguments hold. A related model is sent as its id. */
  inputs(endpoints: readonly Endpoint[]): CarriedClasses {
    const starts = endpoints.flatMap((endpoint) => endpoint.args.map(({ type }) => ({ type, endpoint })));
    return this.reach(starts, ({ type }) => type.model?.isScalar === true);
  }

  private reach(
    waiting: { type: ApiType; endpoint: Endpoint }[],
    follows: (field: ApiField) => boolean,
  ): CarriedClasses {
    const reach: CarriedClasses = new Map();
    for (const { type, endpoint } of waiting) {
      const module = this.moduleOf(type);
      if (!module || !type.model || reach.get(module)?.has(type.model.role)) continue;
      reach.set(module, (reach.get(module) ?? new Map()).set(type.model.role, endpoint));
      for (const field of fieldsIn(module, type.model.role))
        if (field.type.model && follows(field)) waiting.push({ type: field.type, endpoint });
    }
    return reach;
  }
}

/** The fields that some of a module's classes send to a client, each with an endpoint that sends it. */
export function sentFields(
  module: ModuleApi,
  roles: ReadonlyMap<ClassRole, Endpoint> | undefined,
): Map<ApiField, Endpoint> {
  const sent = new Map<ApiField, Endpoint>();
  for (const [role, endpoint] of roles ?? [])
    for (const field of fieldsIn(module, role)) if (isSent(field) && !sent.has(field)) sent.set(field, endpoint);
  return sent;
}

export function unreadableProblem(path: string): string {
  return `${path} cannot be read; akan doctor says why.`;
}

export function problemsOf({ unreadable, unread }: ModuleApi): string[] {
  if (unreadable.length > 0) return unreadable.map(unreadableProblem);
  return unread.map(
    ({ what, at }) => `${at.file}:${at.line} may declare ${what} that cannot be read without running it.`,
  );
}
