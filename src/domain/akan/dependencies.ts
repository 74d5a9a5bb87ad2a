import { addTo } from "../groups";
import { baseName, isWithin } from "../project/paths";
import type { Asked, Project } from "../project/project";
import { query, storedQuery } from "../project/project";
import { sourceFilesIn, sourceFolders } from "../project/source-files";
import { importedPath, importMarks } from "../symbols/imports";
import { SCOPE_CONFIG } from "./conventions";
import type { Module, Scope } from "./module";
import { scopeAlias } from "./module";

/** One way in which a file can import an app or a lib. */
interface ImportForm {
  /** A file that holds none of these texts is not parsed. */
  marks(scope: Scope): string[];
  leadsTo(scope: Scope, source: string, from: string): boolean;
}

/** Those of `candidates` that the files directly in a folder import, by path. */
function scopesImportedIn(project: Project, folder: string, candidates: readonly Scope[], form: ImportForm): string[] {
  const scope = project.scopeAt(folder);
  const others = candidates
    .filter(({ path }) => path !== scope?.path)
    .map((other) => ({ other, marks: form.marks(other) }));
  const found = new Set<string>();
  for (const path of scope ? sourceFilesIn(project, scope, folder) : []) {
    const text = project.text(path) ?? "";
    for (const { other, marks } of others) {
      if (found.has(other.path) || !marks.some((mark) => text.includes(mark))) continue;
      // A file that does not parse may be the only one with the import, so each of its strings counts.
      const sources = project.details(path, "sources") ?? text.match(/(?<=["'])[^"'\n]+/g) ?? [];
      if (sources.some((source) => form.leadsTo(other, source, path))) found.add(other.path);
    }
  }
  return [...found].sort();
}

/** The framework mounts a lib only for an import by its name. Workspaces from before 3.0 write that as `@shared`. */
const libsNamedIn = storedQuery("libs-named-in", (project, folder) => {
  const marks = (lib: Scope): string[] => [scopeAlias(lib), `@${lib.name}`];
  return scopesImportedIn(project, folder, project.libs, {
    marks,
    leadsTo: (lib, source) => marks(lib).some((alias) => isWithin(alias, source)),
  });
});

const scopesResolvedIn = storedQuery("scopes-resolved-in", (project, folder) =>
  scopesImportedIn(project, folder, project.scopes, {
    marks: (scope) => importMarks(project, scope.path),
    leadsTo: (scope, source, from) => isWithin(scope.path, importedPath(project, from, source) ?? ""),
  }),
);

const directLibs = storedQuery("direct-libs", (project, scopePath): string[] => {
  const others = project.libs.filter(({ path }) => path !== scopePath);
  const config = project.details(`${scopePath}/${SCOPE_CONFIG}`, "defaultExport");
  const declared = config?.kind === "object" ? config.entries.libs : undefined;
  const names = declared?.kind === "array" ? declared.items.map((item) => item.kind === "literal" && item.value) : [];
  const found = new Set(others.filter(({ name }) => names.includes(name)).map(({ path }) => path));
  if (found.size === others.length) return [...found].sort();
  // A module that extends a lib's is the likeliest to import it, and a search that has found every lib can stop.
  const libModules = new Set(others.flatMap((lib) => project.addressesIn(lib)).map(({ folderName }) => folderName));
  const folders = sourceFolders(project, scopePath);
  for (const folder of [...folders.filter((path) => libModules.has(baseName(path))), ...folders]) {
    for (const lib of libsNamedIn(project, folder)) found.add(lib);
    if (found.size === others.length) break;
  }
  return [...found].sort();
});

/** `directLibs`, and any app or lib that an import leads into, also by a relative path or the workspace's own alias. */
const directlyImportedScopes = storedQuery("directly-imported-scopes", (project, scopePath): string[] => {
  const resolved = sourceFolders(project, scopePath).flatMap((folder) => scopesResolvedIn(project, folder));
  return [...new Set([...directLibs(project, scopePath), ...resolved])].sort();
});

function transitively(direct: Asked<string[]>): (project: Project, scopePath: string) => string[] {
  return (project, scopePath) => {
    const reached = new Set([scopePath]);
    for (const path of reached) for (const next of direct(project, path)) reached.add(next);
    return [...reached].slice(1).sort();
  };
}

const reachedLibs = storedQuery("reached-libs", transitively(directLibs));
const importedScopes = storedQuery("imported-scopes", transitively(directlyImportedScopes));

/** The libs that a scope imports, directly or through another lib. This may read all of the scope's source. */
export function libsOf(project: Project, scope: Scope): Scope[] {
  const reached = new Set(reachedLibs(project, scope.path));
  return project.libs.filter(({ path }) => reached.has(path));
}

export function dependsOn(project: Project, scope: Scope, lib: Scope): boolean {
  return reachedLibs(project, scope.path).includes(lib.path);
}

/** Whether `owner` is the scope itself, or a lib that the scope depends on. */
export function sees(project: Project, scope: Scope, owner: Scope): boolean {
  return scope.path === owner.path || (owner.type === "lib" && dependsOn(project, scope, owner));
}

/** Whether a change in `owner` can break a scope's code. Unlike `sees`, this counts any import, an app's too. */
export function usesCodeOf(project: Project, scope: Scope, owner: Scope): boolean {
  return sees(project, scope, owner) || importedScopes(project, scope.path).includes(owner.path);
}

const unreadableIn = storedQuery("unreadable-sources", (project, folder): string[] => {
  const scope = project.scopeAt(folder);
  return scope ? sourceFilesIn(project, scope, folder).filter((path) => project.text(path) === undefined) : [];
});

/** The files of a scope whose imports are unknown, so that `usesCodeOf` may be wrong about it. */
export function unreadableSourcesOf(project: Project, scope: Scope): string[] {
  return sourceFolders(project, scope.path).flatMap((folder) => unreadableIn(project, folder));
}

/** Undefined where a lib's modules cannot be listed. */
const libsByModuleName = query("libs-by-module-name", (project) => {
  const byName = new Map<string, Scope[]>();
  const { failures } = project.catchingFailures(() => {
    for (const { scope, name } of project.libs.flatMap((lib) => project.addressesIn(lib)))
      if (byName.get(name)?.at(-1) !== scope) addTo(byName, name, scope);
  });
  return failures.size === 0 ? byName : undefined;
});

/** The libs that may have a module of this name. One table avoids asking every lib about every module. */
const libsHaving = storedQuery("libs-having", (project, name): Scope[] => {
  const byName = libsByModuleName(project);
  return byName ? (byName.get(name) ?? []) : project.libs;
});

/** The libs' modules of the same name, which a module extends by spreading them. */
export function extendedModules(project: Project, module: Module): Module[] {
  const namesakes = libsHaving(project, module.name).flatMap((lib) =>
    lib.path === module.scope.path ? [] : (project.module(lib, module.kind, module.name) ?? []),
  );
  return namesakes.length > 1 ? namesakes.filter(({ scope }) => dependsOn(project, module.scope, scope)) : namesakes;
}
