// What an exported name stands for, through re-exports, barrels and generated files.

import type { Role } from "../akan/conventions";
import { isBarrel, isSourceFile, isTestFile, SURFACES } from "../akan/conventions";
import type { Module, Scope } from "../akan/module";
import { hasPart, partPath, scopeIdentifier } from "../akan/module";
import { isHidden } from "../project/file-tree";
import { parentPath } from "../project/paths";
import type { Project } from "../project/project";
import { storedQuery } from "../project/project";
import { keyOf, partsOf } from "../project/query-keys";
import { capitalise, decapitalise } from "../text/words";
import type { ImportTarget } from "./imports";
import { resolveImport } from "./imports";
import { isTableComplete, modulesCalled, modulesDeclaring, modulesSpelledIn, namesInTable } from "./scope-names";

export type Exported =
  /** A top-level name of a hand-written file. `default` is an expression that has no name. */
  | { kind: "declaration"; path: string; name: string }
  | { kind: "namespace"; target: ImportTarget }
  /** One of `SCOPE_VALUES`. */
  | { kind: "scope-value"; scope: Scope; name: string }
  /** A module's entry in a generated file, such as `cnst.plant`. */
  | { kind: "registry"; module: Module }
  /** The object of a module's components, such as `Plant`. */
  | { kind: "components"; module: Module }
  | { kind: "framework"; entry: string; name: string }
  | { kind: "unknown" | "missing" };

const UNKNOWN_EXPORT: Exported = { kind: "unknown" };
const MISSING_EXPORT: Exported = { kind: "missing" };

/** What a sync makes once for each scope. `Revert` is the earlier name of `Err`. */
export const SCOPE_VALUES = ["st", "RootStore", "fetch", "usePage", "msg", "Err", "Revert", "translate"];

/** The generated files that gather one role, by the name of their namespace. */
const GATHERED: Readonly<Record<string, [file: string, role: Exclude<Role, "dictionary">]>> = {
  cnst: ["lib/cnst", "constant"],
  db: ["lib/db", "document"],
  srv: ["lib/srv", "service"],
  sig: ["lib/sig", "signal"],
  store: ["lib/st", "store"],
};

const GATHERING = new Map(Object.values(GATHERED));

/** A name that each scope's generated entries export, or undefined. */
export function scopeExport(scope: Scope, name: string): Exported | undefined {
  if (SCOPE_VALUES.includes(name)) return { kind: "scope-value", scope, name };
  const file = Object.hasOwn(GATHERED, name) ? GATHERED[name]?.[0] : undefined;
  return file ? { kind: "namespace", target: { kind: "generated", scope, file } } : undefined;
}

/** Follows exports from file to file. `near` is the asking file's module, where most names are found at once. */
class ExportFinder {
  private readonly seen = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly near?: Module,
  ) {}

  exported(target: ImportTarget, name: string): Exported {
    if (name === "*") return { kind: "namespace", target };
    if (target.kind === "framework") return { kind: "framework", entry: target.entry, name };
    if (target.kind === "file") return this.ofFile(target.path, name);
    return target.kind === "generated" ? this.ofGenerated(target.scope, target.file, name) : UNKNOWN_EXPORT;
  }

  local(path: string, name: string): Exported {
    const outline = this.project.outline(path);
    for (const { source, names, namespace, defaultName } of outline?.imports ?? []) {
      const whole = name === namespace ? "*" : name === defaultName ? "default" : undefined;
      const imported = whole ?? names?.items.find(({ local }) => local === name)?.name;
      if (imported !== undefined) return this.exported(resolveImport(this.project, path, source), imported);
    }
    return outline?.declarations.some((known) => known.name === name)
      ? { kind: "declaration", path, name }
      : UNKNOWN_EXPORT;
  }

  private ofFile(path: string, name: string): Exported {
    if (this.seen.has(keyOf(path, name))) return MISSING_EXPORT;
    this.seen.add(keyOf(path, name));
    const outline = this.project.outline(path);
    if (!outline) return UNKNOWN_EXPORT;
    const own = outline.exports.find((known) => known.name === name);
    if (!own) {
      const stars = name === "default" ? [] : outline.starSources;
      const found = this.first(
        stars.map((source) => () => this.exported(resolveImport(this.project, path, source), name)),
      );
      // A file without exports may be CommonJS.
      const isModule = outline.exports.length + outline.starSources.length > 0;
      return isModule || !/\bexport\s*=|\bexports\b/.test(this.project.text(path) ?? "") ? found : UNKNOWN_EXPORT;
    }
    if (own.local === undefined) return { kind: "declaration", path, name };
    const found =
      own.source === undefined
        ? this.local(path, own.local)
        : this.exported(resolveImport(this.project, path, own.source), own.local);
    // A broken re-export is that file's fault, and not its importers'.
    return found.kind === "missing" ? UNKNOWN_EXPORT : found;
  }

  /** The first that has the name. It is missing only if it is missing from all. */
  private first(searches: (() => Exported)[]): Exported {
    let result = MISSING_EXPORT;
    for (const search of searches) {
      const found = search();
      if (found.kind === "unknown" || found.kind === "framework") result = UNKNOWN_EXPORT;
      else if (found.kind !== "missing") return found;
    }
    return result;
  }

  private ofGenerated(scope: Scope, file: string, name: string): Exported {
    const role = GATHERING.get(file);
    if (file.endsWith("/index")) return this.ofBarrel(`${scope.path}/${parentPath(file)}`, name);
    if (file.startsWith("lib/__")) return UNKNOWN_EXPORT;
    if (role)
      return SCOPE_VALUES.includes(name)
        ? { kind: "scope-value", scope, name }
        : this.ofGathered(scope, file, role, name);
    const common = scopeExport(scope, name);
    if (common || file !== "client" || name === decapitalise(name)) return common ?? UNKNOWN_EXPORT;
    const module = this.modules(scope, decapitalise(name)).find(hasComponents);
    if (module) return { kind: "components", module };
    return isTableComplete(this.project, scope, "module") ? MISSING_EXPORT : UNKNOWN_EXPORT;
  }

  private modules(scope: Scope, name: string): Module[] {
    const isNear = this.near?.name === name && this.near.scope.path === scope.path;
    return isNear && this.near && hasComponents(this.near) ? [this.near] : modulesCalled(this.project, scope, name);
  }

  private ofGathered(scope: Scope, file: string, role: Exclude<Role, "dictionary">, name: string): Exported {
    const { project, near } = this;
    const declaredBy = (modules: Module[], as: Role = role): Exported | undefined =>
      modules
        .filter((module) => hasPart(module, as))
        .map((module) => this.ofFile(partPath(module, as), name))
        .find(({ kind }) => kind !== "missing");
    const own = near?.scope.path === scope.path ? near : undefined;
    if (own?.name === name) return { kind: "registry", module: own };
    // Only constant and document files export names that do not contain their module's name.
    const anywhere = (): Module[] =>
      role === "constant" || role === "document" ? modulesDeclaring(project, scope, role, name) : [];
    const declared = declaredBy(own ? [own] : []);
    if (declared) return declared;
    if (name === decapitalise(name)) {
      const lib = project.libs.find((known) => known.path !== scope.path && scopeIdentifier(known) === name);
      if (lib) return { kind: "namespace", target: { kind: "generated", scope: lib, file } };
      const [module] = modulesCalled(project, scope, name);
      if (module) return { kind: "registry", module };
      return declaredBy(anywhere()) ?? UNKNOWN_EXPORT;
    }
    const spelled = modulesSpelledIn(project, scope, name);
    const found = declaredBy(spelled) ?? declaredBy(anywhere());
    // A sync adds the Input and the Insight of each document, and classes and types to the other files.
    if (found || role !== "constant")
      return (
        found ??
        (role === "document" ? declaredBy(spelled, "constant") : undefined) ??
        this.generatedClass(scope, role, spelled, name)
      );
    return isTableComplete(project, scope, role) ? MISSING_EXPORT : UNKNOWN_EXPORT;
  }

  private generatedClass(scope: Scope, role: Exclude<Role, "dictionary">, spelled: Module[], name: string): Exported {
    if (role === "service") {
      const isAbsent = name.endsWith("Service") && isTableComplete(this.project, scope, "module");
      return isAbsent ? MISSING_EXPORT : UNKNOWN_EXPORT;
    }
    return role === "document" && spelled.length === 0 && isTableComplete(this.project, scope, role)
      ? MISSING_EXPORT
      : UNKNOWN_EXPORT;
  }

  private ofBarrel(folder: string, name: string): Exported {
    const module = this.project.moduleHolding(folder);
    // A nested search skips the stored query: it may have come from this barrel, and would then ask for itself.
    if (!module)
      return this.seen.size > 0 ? this.ofFacet(folder, name) : facetExport(this.project, keyOf(folder, name));
    return name === capitalise(module.name) && hasComponents(module) ? { kind: "components", module } : UNKNOWN_EXPORT;
  }

  /** The barrel on the disk may be stale, or hand-written, so both it and the folder's children count. */
  ofFacet(folder: string, name: string): Exported {
    if (this.seen.has(keyOf(folder, name))) return MISSING_EXPORT;
    this.seen.add(keyOf(folder, name));
    const stems = this.project
      .list(folder)
      .filter((entry) => !isHidden(entry) && !isBarrel(entry.name) && !isTestFile(entry.name))
      .filter(({ kind, name: child }) => kind === "folder" || isSourceFile(child))
      .map(({ name: child }) => child.replace(/\.tsx?$/, ""))
      .sort((a, b) => Number(b === name) - Number(a === name));
    const written = ["index.ts", "index.tsx"]
      .map((index) => `${folder}/${index}`)
      .filter((path) => this.project.entry(path));
    const ofChild = (stem: string): Exported => {
      const target = resolveImport(this.project, `${folder}/index.ts`, `./${stem}`);
      return target.kind === "missing" ? MISSING_EXPORT : this.exported(target, name);
    };
    return this.first([
      ...written.map((path) => () => this.ofFile(path, name)),
      ...stems.map((stem) => () => ofChild(stem)),
    ]);
  }
}

const facetExport = storedQuery(
  "facet-export",
  (project, key): Exported => new ExportFinder(project).ofFacet(...partsOf<[string, string]>(key)),
);

function hasComponents(module: Module): boolean {
  return SURFACES.some((surface) => hasPart(module, surface));
}

/** What an import of `name` from the target gives. */
export function findExport(project: Project, target: ImportTarget, name: string, near?: Module): Exported {
  return new ExportFinder(project, near).exported(target, name);
}

/** What a name such as `Pot` or `cnst.garden.Member` means at the top level of a file. */
export function resolveName(project: Project, path: string, dotted: string): Exported {
  const [head = "", ...members] = dotted.split(".");
  const near = members.length > 0 ? project.moduleHolding(path) : undefined;
  let found = new ExportFinder(project, near).local(path, head);
  for (const member of members)
    found = found.kind === "namespace" ? findExport(project, found.target, member, near) : UNKNOWN_EXPORT;
  return found;
}

/** For suggestions. A barrel's are left out, since listing them would parse all of its files. */
export function exportedNames(project: Project, target: ImportTarget): string[] {
  if (target.kind === "file") return project.outline(target.path)?.exports.map(({ name }) => name) ?? [];
  if (target.kind !== "generated") return [];
  const role = GATHERING.get(target.file);
  if (role) return namesInTable(project, target.scope, role);
  if (target.file === "client")
    return [...SCOPE_VALUES, ...namesInTable(project, target.scope, "module").map(capitalise)];
  return project.list(`${target.scope.path}/${parentPath(target.file)}`).map(({ name }) => name.replace(/\.tsx?$/, ""));
}
