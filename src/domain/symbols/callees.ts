// What is known of the method, the action or the endpoint that a word calls.

import type { Project } from "../project/project";
import type { CallOrigin, Origin } from "../syntax/code";
import type { ClassMember } from "../syntax/outline";
import type { AkanSymbol } from "./declarations";
import { derivedNames } from "./derived-names";
import type { Yield } from "./framework-names";
import type { Use } from "./uses";

const PROMISED: readonly (Yield | undefined)[] = ["full", "light", "lights", "insight", "document", "documents"];

/** Undefined for an overloaded method, which has more than one signature. */
function methodOf(project: Project, { kind, path, owner, name }: AkanSymbol): ClassMember | undefined {
  if (kind !== "method" && kind !== "action") return undefined;
  const members = project.outline(path)?.classes.find((known) => known.name === owner)?.members ?? [];
  const [method, overload] = members.filter((member) => member.name === name && !member.isStatic);
  return overload ? undefined : method;
}

/** What a generated method of a service, or a generated member of `fetch`, gives. */
export function yieldOf(project: Project, { links, namespace, reference }: Use): Yield | undefined {
  const table = namespace?.kind;
  const module = links[0] && project.moduleHolding(links[0].symbol.path);
  if (!module || (table !== "method" && table !== "fetch")) return undefined;
  return derivedNames(project, module, table).byName.get(reference.name)?.yields;
}

function isRequest({ kind, entry }: AkanSymbol): boolean {
  return kind === "endpoint" && (entry?.kind === "query" || entry?.kind === "mutation");
}

/**
 * Whether the call surely gives a plain promise.
 * `fetch.init…` and its like do not: their result can be destructured without `await`.
 */
export function givesPromise(project: Project, use: Use): boolean {
  const symbol = use.links[0]?.symbol;
  if (!symbol) return false;
  if (symbol.kind === "endpoint") return use.namespace?.kind === "fetch" && isRequest(symbol);
  return methodOf(project, symbol)?.isAsync ?? PROMISED.includes(yieldOf(project, use));
}

function parametersOf(project: Project, { links, namespace }: Use): { name: string; optional: boolean }[] {
  const symbol = links[0]?.symbol;
  if (!symbol) return [];
  const isDeclared =
    namespace?.kind === "fetch"
      ? isRequest(symbol) || (symbol.kind === "slice" && links[0]?.before.startsWith("subscribe") === false)
      : namespace?.kind === "method" && symbol.kind === "filter";
  if (!isDeclared) return methodOf(project, symbol)?.parameters?.filter(({ name }) => name !== "this") ?? [];
  return ((symbol.entry ?? symbol.filter)?.arguments ?? [])
    .filter(({ kind }) => kind !== "with")
    .map(({ name, optional, hasUnreadOptions }) => ({ name, optional: optional || hasUnreadOptions === true }));
}

/** The names of the arguments that a call must have, as far as they are known. A destructured one has an empty name. */
export function requiredArguments(project: Project, use: Use): string[] {
  const parameters = parametersOf(project, use);
  return parameters.slice(0, parameters.findLastIndex(({ optional }) => !optional) + 1).map(({ name }) => name);
}

/** The call that gave a value, directly or through variables. */
export function callBehind(origin: Origin): CallOrigin | undefined {
  const seen: Origin[] = [];
  let value: Origin | undefined = origin;
  for (; value?.kind === "binding" && !seen.includes(value); value = value.value) seen.push(value);
  return value?.kind === "result" ? value : undefined;
}

/** The calls of a file that name something of the workspace's, each with the word that is called. */
export function knownCalls(uses: readonly Use[]): Map<CallOrigin, Use> {
  const calls = new Map<CallOrigin, Use>();
  for (const use of uses) if (use.reference.call && use.verdict === "found") calls.set(use.reference.call, use);
  return calls;
}
