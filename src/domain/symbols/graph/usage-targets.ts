// What a name that a person types, such as `plant.price`, may mean.

import type { Module, Scope } from "../../akan/module";
import { Failure } from "../../failure";
import { modulesNamed } from "../../project/name-lookup";
import type { Project } from "../../project/project";
import { sourceFilesIn } from "../../project/source-files";
import { suggest } from "../../text/near-matches";
import { decapitalise } from "../../text/words";
import type { AkanSymbol } from "../declarations";
import { moduleSymbol, symbolsIn } from "../declarations";
import type { NameTable } from "../derived-names";
import { derivedNames, findDerived } from "../derived-names";
import { lineageOf, modulesCalled } from "../scope-names";
import type { LinkedFolder } from "./folder-links";

export interface Target {
  symbol: AkanSymbol;
  /** For a name that the framework derives from the module alone, such as `createPlant`: only this word counts. */
  word?: string;
}

export const NAME_TABLES: readonly NameTable[] = ["fetch", "action", "state", "method", "bundle", "slice"];

function symbolsOfModule(project: Project, module: Module): AkanSymbol[] {
  return lineageOf(project, module).flatMap((member) =>
    sourceFilesIn(project, member.scope, member.path).flatMap((path) => symbolsIn(project, path)),
  );
}

/**
 * Whether `word` may stand between the module and this member in a typed name, as in `plant.service.ripen`.
 * It may be a class, a file's role, a kind, or the part of a label's key.
 */
function isQualifiedBy({ kind, owner, path }: AkanSymbol, word: string): boolean {
  const ofKey: Record<string, string> = { filter: "query", "insight-field": "insight" };
  return [kind, ofKey[kind], owner, owner && decapitalise(owner), path.split(".").at(-2)].includes(word);
}

function derivedTarget(symbol: AkanSymbol, word: string): Target {
  return symbol.kind === "module" ? { symbol, word } : { symbol };
}

function membersOf(project: Project, module: Module, words: readonly string[]): Target[] {
  // An enum's value may hold dots.
  const declared = symbolsOfModule(project, module).filter(
    (symbol) =>
      symbol.name === words.join(".") ||
      (symbol.name === words.slice(1).join(".") && isQualifiedBy(symbol, words[0] ?? "")),
  );
  if (declared.length > 0) return declared.map((symbol) => ({ symbol }));
  const word = words.join(".");
  const link = NAME_TABLES.map((table) => derivedNames(project, module, table).byName.get(word)?.link).find(Boolean);
  return link ? [derivedTarget(link.symbol, word)] : [];
}

/** An enum with or without a value, or a guard, a component or any other node by its bare name. */
function declaredAs(project: Project, folders: readonly LinkedFolder[], head: string, value: string): Target[] {
  const targets: Target[] = [];
  for (const { path, files } of folders)
    for (const [file, holders] of Object.entries(files))
      for (const { node } of holders) {
        if (!node || (node[1] !== head && !(node[0] === "enum" && node[1] === decapitalise(head)))) continue;
        const symbols = symbolsIn(project, `${path}/${file}`);
        const symbol = symbols.find(({ extent, kind }) => extent.start === node[4] && kind !== "page");
        const isWanted = ({ kind, owner, name }: AkanSymbol): boolean =>
          kind === "enum-value" && owner === symbol?.name && name === value;
        if (symbol) targets.push(...(value ? symbols.filter(isWanted) : [symbol]).map((found) => ({ symbol: found })));
      }
  return targets;
}

function notFound(project: Project, name: string, scopes: readonly Scope[], modules: readonly Module[]): Failure {
  const known =
    modules.length > 0
      ? modules.flatMap((module) => symbolsOfModule(project, module).map((symbol) => `${module.name}.${symbol.name}`))
      : scopes.flatMap((scope) => project.addressesIn(scope).map((module) => module.name));
  const written = modules.length > 0 ? name : (name.split(".")[0] ?? "");
  return new Failure("symbol-not-found", `Nothing is declared as "${name}".`, {
    next: suggest(written, new Set(known)),
  });
}

/** Everything of that name. `plant.ripen` may be an endpoint, a service's method and an action at once. */
export function findTargets(project: Project, folders: readonly LinkedFolder[], name: string, scope?: Scope): Target[] {
  const [head = "", ...rest] = name.normalize().split(".");
  const scopes = scope ? [scope] : project.scopes;
  const called = (word: string): Module[] =>
    scope ? modulesCalled(project, scope, word).slice(0, 1) : modulesNamed(project, word);
  const modules = [head, decapitalise(head).replace(/^_/, "")].map(called).find((found) => found.length > 0) ?? [];
  const isSeen = ({ owner }: LinkedFolder): boolean => !scope || owner === scope.path || owner.startsWith("libs/");
  const searches = [
    (): Target[] =>
      modules.flatMap((module) =>
        rest.length > 0 ? membersOf(project, module, rest) : [{ symbol: moduleSymbol(module) }],
      ),
    (): Target[] => declaredAs(project, folders.filter(isSeen), head, rest.join(".")),
    (): Target[] =>
      (rest.length > 0 ? [] : scopes).flatMap((known) => {
        const link = NAME_TABLES.map((table) => findDerived(project, known, table, head)?.link).find(Boolean);
        return link ? [derivedTarget(link.symbol, head)] : [];
      }),
  ];
  for (const search of searches) {
    const targets = search();
    if (targets.length > 0)
      return [...new Map(targets.map((found) => [`${found.symbol.path}:${found.symbol.start}`, found])).values()];
  }
  throw notFound(project, name, scopes, modules);
}
