// The endpoints that a module mounts: those that it declares, and those that the framework generates.

import type { ClassRole } from "../../akan/model";
import { classNameOf } from "../../akan/model";
import { capitalise } from "../../text/words";
import type { ApiArgument, ApiGuard, ApiType, DeclaredEndpoint, ModuleApi } from "./declared";
import { CLOSED_GUARD, OPEN_GUARD } from "./guards";

export interface Endpoint extends DeclaredEndpoint {
  module: ModuleApi;
  origin: "declared" | "slice" | "generated";
  /** The key of the slice that gives it; empty for the root slice. */
  slice?: string;
}

/** `public` needs no sign-in, and `closed` admits nobody. */
export type EndpointAccess = "public" | "guarded" | "closed" | "unknown";

function searched(name: string, type: string): ApiArgument {
  return { name, kind: "search", type: { name: type, depth: 0 }, optional: true };
}

const PAGING = [searched("skip", "Int"), searched("limit", "Int"), searched("sort", "String")];
const ROOT_ARGUMENTS = [searched("queryKey", "String"), searched("args", "Any")];

function classType(module: ModuleApi, role: ClassRole, depth = 0): ApiType {
  const { name, folder } = module;
  return { name: classNameOf(module, role), depth, model: { name, folder, role, isScalar: false } };
}

function ofSlice(module: ModuleApi, slice: DeclaredEndpoint, origin: Endpoint["origin"]): Endpoint[] {
  const { name, args, guards, signIn, at } = slice;
  const route = slice.route ?? module.generated?.route;
  const endpoint = (what: string, given: ApiArgument[], returns: ApiType): Endpoint => ({
    name: module.name + what + capitalise(name),
    kind: "query",
    args: given,
    returns,
    guards,
    signIn,
    route,
    at,
    module,
    origin,
    slice: name,
  });
  return [
    endpoint("List", [...args, ...PAGING], classType(module, "light", 1)),
    endpoint("Insight", args, classType(module, "insight")),
  ];
}

function generatedBy(module: ModuleApi): Endpoint[] {
  if (!module.generated) return [];
  const { byKey, unread, route, at: optionsAt } = module.generated;
  /** The guards of the first of `keys` that is set. Undefined where that key is `false`. */
  const guarded = (...keys: string[]): Pick<Endpoint, "guards" | "at"> | undefined => {
    const { guards = [], at = optionsAt } = keys.map((key) => byKey[key]).find(Boolean) ?? {};
    return guards ? { guards: unread ? [...guards, unread] : guards, at } : undefined;
  };
  const M = capitalise(module.name);
  const id: ApiArgument = { name: `${module.name}Id`, kind: "param", type: { name: "ID", depth: 0 }, optional: false };
  const data: ApiArgument = { name: "data", kind: "body", type: classType(module, "input"), optional: false };
  const full = classType(module, "full");
  const crud = (name: string, key: string, args: ApiArgument[], returns = full): Endpoint[] => {
    const found = key === "get" ? guarded(key) : guarded(key, "cru");
    const kind = key === "get" ? "query" : "mutation";
    return found
      ? [{ name, kind, args, returns, guards: found.guards, route, at: found.at, module, origin: "generated" }]
      : [];
  };
  const root = guarded("root");
  return [
    ...crud(module.name, "get", [id]),
    ...crud(`light${M}`, "get", [id], classType(module, "light")),
    ...crud(`create${M}`, "create", [data]),
    ...crud(`update${M}`, "update", [id, data]),
    ...crud(`remove${M}`, "remove", [id]),
    ...(root ? ofSlice(module, { name: "", kind: "init", args: ROOT_ARGUMENTS, ...root }, "generated") : []),
  ];
}

export function endpointsOf(module: ModuleApi): Endpoint[] {
  return [
    ...generatedBy(module),
    ...module.slices.flatMap((slice) => ofSlice(module, slice, "slice")),
    ...module.endpoints.map((endpoint): Endpoint => ({ ...endpoint, module, origin: "declared" })),
  ];
}

export function isFrameworkGuard({ name, at }: ApiGuard, wanted: string): boolean {
  return name === wanted && at === undefined;
}

/** A caller must pass every guard. Since 3.2 the framework refuses an endpoint that names none. */
export function accessOf({ guards, signIn }: DeclaredEndpoint, refusesUnguarded: boolean): EndpointAccess {
  if (guards.length === 0 && refusesUnguarded) return "closed";
  if (guards.some((guard) => isFrameworkGuard(guard, CLOSED_GUARD))) return "closed";
  if (guards.some(({ isUnread }) => isUnread)) return "unknown";
  return signIn || guards.some((guard) => !isFrameworkGuard(guard, OPEN_GUARD)) ? "guarded" : "public";
}

/** Such as `Staff + with Self`. */
export function guardsLabel({ guards, signIn = [] }: DeclaredEndpoint): string {
  return [...guards.map(({ name }) => name), ...signIn.map((name) => `with ${name}`)].join(" + ") || "no guard";
}
