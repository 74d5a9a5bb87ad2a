import { dependsOn } from "../../akan/dependencies";
import type { Module } from "../../akan/module";
import { moduleLabel } from "../../akan/module";
import { shareAnApp } from "../../operations/shared-names";
import type { Project } from "../../project/project";
import type { AkanSymbol } from "../../symbols/declarations";
import { symbolsOf } from "../../symbols/declarations";
import { contestedNames, modulesDeclaring, modulesInContest } from "../../symbols/scope-names";
import { errorFrom, UNIQUE_NAMES_SINCE } from "../release-level";
import type { DoctorRule, Finding } from "../rule";

const TABLES = [
  { table: "endpoint", role: "signal", kinds: ["endpoint"], shared: "one fetch" },
  { table: "store-member", role: "store", kinds: ["state", "action"], shared: "one store" },
] as const;

/** A pubsub is called as `subscribe…`, so its own name clashes only with another pubsub or a message. */
function collide(left: AkanSymbol, right: AkanSymbol): boolean {
  const kinds = [left.entry?.kind, right.entry?.kind];
  if (kinds.includes("pubsub")) return kinds.every((kind) => kind === "pubsub" || kind === "message");
  return left.kind === right.kind && !/^[#_]/.test(left.name);
}

/** Whether a clash with `other` is reported on `module`. A lib is not blamed for one with its dependents. */
export function answersFor(project: Project, module: Module, other: Module): boolean {
  if (other.scope.path === module.scope.path) return other.path !== module.path;
  if (module.scope.type === "lib" && dependsOn(project, other.scope, module.scope)) return false;
  return shareAnApp(project, module.scope, other.scope);
}

function* findingsOf(module: Module, project: Project): Iterable<Finding> {
  for (const { table, role, kinds, shared } of TABLES) {
    const own = symbolsOf(project, [module], role, ...kinds);
    const contested = own.length > 0 ? contestedNames(project, module.scope, table) : [];
    for (const symbol of own) {
      if (!contested.includes(symbol.name)) continue;
      // A module replaces the names of the lib's module that it extends.
      const rival = modulesDeclaring(project, module.scope, table, symbol.name).find(
        (other) =>
          other.name !== module.name &&
          symbolsOf(project, [other], role, ...kinds).some(
            (known) => known.name === symbol.name && collide(symbol, known),
          ) &&
          answersFor(project, module, other),
      );
      if (!rival) continue;
      yield {
        path: symbol.path,
        range: symbol,
        level: table === "endpoint" ? errorFrom(project, UNIQUE_NAMES_SINCE) : "warning",
        message: `${moduleLabel(rival)} also declares the ${symbol.kind} "${symbol.name}", and both share ${shared}.`,
      };
    }
  }
}

export const nameClaimedTwice: DoctorRule = {
  code: "name-claimed-twice",
  level: "warning",
  summary: "No two modules of an app and its libs declare one endpoint, action or state key.",
  *checkWorkspace(project) {
    for (const module of modulesInContest(project, ...TABLES.map(({ table }) => table)))
      yield* findingsOf(module, project);
  },
};
