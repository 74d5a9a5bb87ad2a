// Finds the module that a name belongs to, among a scope's own modules and its libs'.
// Each name has its own stored answer, so adding one does not recompute what rests on the others.

import type { Role } from "../akan/conventions";
import { dependsOn, extendedModules } from "../akan/dependencies";
import type { Module, Scope } from "../akan/module";
import { hasPart, partPath } from "../akan/module";
import { blockingEntry } from "../akan/module-shape";
import { addTo } from "../groups";
import { isWithin } from "../project/paths";
import type { Project } from "../project/project";
import { query, storedQuery } from "../project/project";
import { keyOf, partsOf } from "../project/query-keys";
import type { List, Outline } from "../syntax/outline";
import { decapitalise } from "../text/words";

/** The tables of names that do not contain their module's name, by the kind of file that declares them. */
export type DeclaredTable = Exclude<Role, "dictionary"> | "enum" | "enum-stage" | "endpoint" | "store-member";

interface DeclaredNames {
  names: string[];
  /** The file has names that cannot be read. */
  isOpen: boolean;
}

function listed(lists: (List | undefined)[]): DeclaredNames {
  return {
    names: lists.flatMap((list) => list?.items ?? []).map(({ name }) => name),
    isOpen: lists.some((list) => !list || list.opaque.length > 0),
  };
}

function declaredIn(outline: Outline, table: DeclaredTable): DeclaredNames {
  if (table === "enum")
    return { names: outline.enums.map(({ refName }) => refName), isOpen: outline.starSources.length > 0 };
  if (table === "enum-stage")
    return { names: outline.dictionary?.stages.flatMap(({ refName }) => refName ?? []) ?? [], isOpen: false };
  if (table === "endpoint")
    return listed(outline.signals.filter(({ role }) => role === "endpoint").map(({ builder }) => builder?.object));
  if (table !== "store-member")
    return { names: outline.exports.map(({ name }) => name), isOpen: outline.starSources.length > 0 };
  const stores = outline.classes.filter(({ factory }) => factory === "store");
  const state = listed(stores.map(({ declaredKeys }) => declaredKeys));
  const actions = stores.flatMap(({ members }) => members.map(({ name }) => name));
  return { names: [...state.names, ...actions], isOpen: state.isOpen || stores.length === 0 };
}

const ROLE_OF: Partial<Record<DeclaredTable, Role>> = {
  enum: "constant",
  "enum-stage": "dictionary",
  endpoint: "signal",
  "store-member": "store",
};

const moduleNames = storedQuery("declared-names", (project, key): DeclaredNames => {
  const [table, folder] = partsOf<[DeclaredTable, string]>(key);
  const module = project.moduleHolding(folder);
  const role = ROLE_OF[table] ?? (table as Role);
  if (!module || !hasPart(module, role))
    return { names: [], isOpen: module !== undefined && blockingEntry(module, role) !== undefined };
  const outline = project.outline(partPath(module, role));
  return outline ? declaredIn(outline, table) : { names: [], isOpen: true };
});

type Table = DeclaredTable | "module";

interface Owners {
  owners: [name: string, folder: string][];
  isOpen: boolean;
}

const scopeNames = storedQuery("scope-names", (project, key): Owners => {
  const [table, scopePath] = partsOf<[Table, string]>(key);
  if (table === "module") {
    const scope = project.scopeAt(scopePath);
    const { value, failures } = project.catchingFailures(() => (scope ? project.modulesOf(scope) : []));
    return { owners: value.map(({ name, path }) => [name, path]), isOpen: failures.size > 0 };
  }
  const modules = scopeNames(project, keyOf("module", scopePath));
  const found: Owners = { owners: [], isOpen: modules.isOpen };
  for (const [, folder] of modules.owners) {
    const declared = moduleNames(project, keyOf(table, folder));
    for (const name of declared.names) found.owners.push([name, folder]);
    found.isOpen ||= declared.isOpen;
  }
  return found;
});

const foldersByName = query("folders-by-name", (project, key) => {
  const byName = new Map<string, string[]>();
  for (const [name, folder] of scopeNames(project, key).owners) addTo(byName, name, folder);
  return byName;
});

/** The scope, then every other lib. Finding which of them it really imports may read all of its source. */
function scopesInReach(project: Project, scopePath: string): string[] {
  return [scopePath, ...project.libs.map(({ path }) => path).filter((path) => path !== scopePath)];
}

interface LibFolders {
  lib: Scope;
  folders: string[];
}

/** For each name, its folders in each lib that has it. One table for all libs keeps the work linear in their number. */
const libFoldersByName = query("lib-folders-by-name", (project, table) => {
  const byName = new Map<string, LibFolders[]>();
  for (const lib of project.libs)
    for (const [name, folders] of foldersByName(project, keyOf(table, lib.path))) addTo(byName, name, { lib, folders });
  return byName;
});

function otherLibsHaving(project: Project, table: Table, scopePath: string, name: string): LibFolders[] {
  return (libFoldersByName(project, table).get(name) ?? []).filter(({ lib }) => lib.path !== scopePath);
}

/** Where several libs have a name, those that the scope imports decide. */
function foldersHaving(project: Project, table: Table, scopePath: string, name: string): string[] {
  const own = foldersByName(project, keyOf(table, scopePath)).get(name) ?? [];
  const libs = otherLibsHaving(project, table, scopePath, name);
  const scope = libs.length > 1 ? project.scopeAt(scopePath) : undefined;
  const seen = libs.length > 1 ? libs.filter(({ lib }) => scope && dependsOn(project, scope, lib)) : libs;
  return [...own, ...seen.flatMap(({ folders }) => folders)];
}

const owningFolders = storedQuery("owning-folders", (project, key): string[] =>
  foldersHaving(project, ...partsOf<[Table, string, string]>(key)),
);

const spelledFolders = storedQuery("spelled-folders", (project, key): string[] => {
  const [scopePath, word] = partsOf<[string, string]>(key);
  return wordRuns(word).flatMap((name) => foldersHaving(project, "module", scopePath, name));
});

const hasUnreadNames = storedQuery("has-unread-names", (project, key): boolean => {
  const [table, scopePath] = partsOf<[Table, string]>(key);
  return scopesInReach(project, scopePath).some((path) => scopeNames(project, keyOf(table, path)).isOpen);
});

const contested = storedQuery("contested-names", (project, key): string[] => {
  const [table, scopePath] = partsOf<[Table, string]>(key);
  return [...foldersByName(project, key)]
    .filter(([name, folders]) => folders.length > 1 || otherLibsHaving(project, table, scopePath, name).length > 0)
    .map(([name]) => name);
});

const LONGEST_WORD = 12;

/** Each run of a camelCase word's parts, longest first: `setPotSize` gives `setPotSize`, `setPot`, `potSize`, `set`… */
export function wordRuns(word: string): string[] {
  const parts = word.split(/(?=[A-Z])/).slice(0, LONGEST_WORD);
  const runs = parts.flatMap((_, from) =>
    parts.slice(from).map((__, more) => parts.slice(from, from + more + 1).join("")),
  );
  return [...new Set(runs.map(decapitalise))].sort((a, b) => b.length - a.length);
}

function modulesAt(project: Project, folders: readonly string[]): Module[] {
  return folders.flatMap((folder) => project.moduleHolding(folder) ?? []);
}

/** The modules of this name that a scope can see, its own first. */
export function modulesCalled(project: Project, scope: Scope, name: string): Module[] {
  return modulesAt(project, owningFolders(project, keyOf("module", scope.path, name)));
}

/** The modules whose name is a part of a derived name, such as `plant` of `initPlantOnSale`. */
export function modulesSpelledIn(project: Project, scope: Scope, word: string): Module[] {
  return modulesAt(project, spelledFolders(project, keyOf(scope.path, word)));
}

/** The modules that declare a name. The first call in a scope parses one file of each module. */
export function modulesDeclaring(project: Project, scope: Scope, table: DeclaredTable, name: string): Module[] {
  return modulesAt(project, owningFolders(project, keyOf(table, scope.path, name)));
}

/** The names that a scope declares twice, or that a lib declares too. */
export function contestedNames(project: Project, scope: Scope, table: Table): string[] {
  return contested(project, keyOf(table, scope.path));
}

/** The modules that declare one of the `contestedNames` of any of the tables. */
export function modulesInContest(project: Project, ...tables: Table[]): Module[] {
  const foldersOf = ({ path }: Scope, table: Table): string[] =>
    contested(project, keyOf(table, path)).flatMap((name) =>
      owningFolders(project, keyOf(table, path, name)).filter((folder) => isWithin(path, folder)),
    );
  return modulesAt(
    project,
    [...new Set(project.scopes.flatMap((scope) => tables.flatMap((table) => foldersOf(scope, table))))].sort(),
  );
}

/** Notes a module's names while its files are loaded anyway, so that the tables of its scope need not parse them again. */
export function noteNamesOf(project: Project, folder: string): void {
  if (project.moduleHolding(folder)?.path === folder)
    for (const table of Object.keys(ROLE_OF)) moduleNames(project, keyOf(table, folder));
}

/** A scope's own modules. It is not asked again when a module only gains or loses a file. */
export function moduleFolders(project: Project, scope: Scope): [name: string, folder: string][] {
  return scopeNames(project, keyOf("module", scope.path)).owners;
}

/** The folders of all of a scope's own modules. It throws where one cannot be listed, and so could hide a module. */
export function requireModuleFolders(project: Project, scope: Scope): string[] {
  const { owners, isOpen } = scopeNames(project, keyOf("module", scope.path));
  if (isOpen) project.strictly(() => project.modulesOf(scope));
  return owners.map(([, folder]) => folder);
}

/** Whether a name that is not found is surely absent. */
export function isTableComplete(project: Project, scope: Scope, table: Table): boolean {
  return !hasUnreadNames(project, keyOf(table, scope.path));
}

/** For suggestions and completion. */
export function namesInTable(project: Project, scope: Scope, table: Table): string[] {
  return scopesInReach(project, scope.path).flatMap((path) => [...foldersByName(project, keyOf(table, path)).keys()]);
}

/** A module, then the libs' modules that it builds on. */
export function lineageOf(project: Project, module: Module): Module[] {
  const lineage = new Map([[module.path, module]]);
  for (const known of lineage.values())
    for (const parent of extendedModules(project, known)) {
      // Two libs may each have a module of this name. Only the lib that depends on the other extends it.
      const isAbove = known.scope.type === "lib" && !dependsOn(project, known.scope, parent.scope);
      if (!isAbove && !lineage.has(parent.path)) lineage.set(parent.path, parent);
    }
  return [...lineage.values()];
}
