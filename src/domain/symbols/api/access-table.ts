// Who may call what.

import type { Scope } from "../../akan/module";
import { isWithin, parentPath } from "../../project/paths";
import type { Project } from "../../project/project";
import type { At } from "../location";
import type { ModuleApi } from "./declared";
import type { Endpoint, EndpointAccess } from "./endpoints";
import { endpointsOf, guardsLabel } from "./endpoints";
import { problemsOf, ServedApi, sentFields } from "./served";
import { typeLabel } from "./types";

export interface EndpointRow {
  name: string;
  module: string;
  kind: string;
  origin: Endpoint["origin"];
  /** The folder of the lib's module that declares it, for one that an extension inherits. */
  inheritedFrom?: string;
  args: { name: string; kind: string; type: string; optional: boolean }[];
  returns: string | null;
  /** A caller must pass all of them. */
  guards: string[];
  /** `.with` values that refuse a caller who is not signed in. */
  signIn?: string[];
  access: EndpointAccess;
  at: At;
}

export interface PublicRead {
  model: string;
  fields: string[];
  /** For each class of the model that is readable, one endpoint that gives it. */
  through: string[];
}

export interface AppAccess {
  /** The app's folder, or that of a lib which no app uses. */
  app: string;
  endpoints: EndpointRow[];
  publicReads: PublicRead[];
}

export interface AccessTable {
  schemaVersion: 1;
  apps: AppAccess[];
  notChecked: string[];
  /** False where a file could not be read at all. */
  isComplete: boolean;
}

function rowOf(api: ServedApi, endpoint: Endpoint): EndpointRow {
  const { name, module, kind, origin, returns, signIn, at } = endpoint;
  return {
    name,
    module: module.name,
    kind,
    origin,
    inheritedFrom: isWithin(module.folder, at.file) ? undefined : parentPath(at.file),
    args: endpoint.args.map(({ name, kind, type, optional }) => ({ name, kind, type: typeLabel(type), optional })),
    returns: returns ? typeLabel(returns) + (endpoint.isNullable ? "?" : "") : null,
    guards: endpoint.guards.map((guard) => guard.name),
    signIn,
    access: api.access(endpoint),
    at,
  };
}

function accessOfApp(api: ServedApi): AppAccess {
  const endpoints = [...api.endpoints.values()];
  const readable = api.results(endpoints.filter((endpoint) => api.access(endpoint) === "public"));
  const publicReads = [...readable].map(([module, roles]): PublicRead => {
    const sent = sentFields(module, roles);
    return {
      model: module.name,
      fields: [...module.fields, ...module.insight].filter((field) => sent.has(field)).map(({ name }) => name),
      through: [...new Set([...roles.values()].map(({ name }) => name))],
    };
  });
  return { app: api.scope.path, endpoints: endpoints.map((endpoint) => rowOf(api, endpoint)), publicReads };
}

/** Declared endpoints whose name is also generated. The table has one row for each name, and shows the declared one. */
function clashesOf(module: ModuleApi): string[] {
  if (module.endpoints.length === 0) return [];
  const derived = new Map(
    endpointsOf(module).flatMap((found) => (found.origin === "declared" ? [] : [[found.name, found]])),
  );
  return module.endpoints.flatMap(({ name, at }) => {
    const other = derived.get(name);
    return other ? [`${at.file}:${at.line} declares ${name}, which is also generated (${guardsLabel(other)}).`] : [];
  });
}

export function accessTable(project: Project, scopes: readonly Scope[]): AccessTable {
  const served = scopes.map((scope) => new ServedApi(project, scope));
  const modules = served.flatMap((api) => [...api.modules.values()]);
  return {
    schemaVersion: 1,
    apps: served.map(accessOfApp),
    notChecked: [...new Set([...modules.flatMap(problemsOf), ...modules.flatMap(clashesOf)])],
    isComplete: modules.every(({ unreadable }) => unreadable.length === 0),
  };
}
