import { isBarrel, type ModuleKind, SCOPE_CONFIG, type ScopeType } from "../akan/conventions";
import { type Module, type ModuleAddress, moduleAddress, moduleLabel, type Scope } from "../akan/module";
import { Failure } from "../failure";
import { sortedByName } from "../text/name-order";
import { suggest } from "../text/near-matches";
import type { Entry, FileView, SourceView } from "./file-view";
import { isWithin } from "./paths";

const DISCOVERY_DEPTH = 4;
const UNSEARCHED_FOLDERS = ["node_modules", "dist", "public", "webkit", "local"];

export type SourceWorkspace = Workspace<SourceView>;

export function isHidden({ name }: Pick<Entry, "name">): boolean {
  return name.startsWith(".");
}

/** Names from a keyboard are composed; names from a Mac's disk may not be. */
function isSameName(left: string, right: string): boolean {
  return left === right || left.normalize() === right.normalize();
}

/** The scopes and modules of a view, each found when first asked for. */
export class Workspace<View extends FileView = FileView> {
  private foundScopes?: Scope[];
  private allModules?: Module[];
  private readonly foundModules = new Map<string, Module[]>();

  constructor(readonly view: View) {}

  /** Apps, then libs. */
  get scopes(): Scope[] {
    const ofType = (type: ScopeType): Scope[] =>
      this.foldersHolding(`${type}s`, SCOPE_CONFIG).map((name) => ({ type, name, path: `${type}s/${name}` }));
    this.foundScopes ??= [...ofType("app"), ...ofType("lib")];
    return this.foundScopes;
  }

  get libs(): Scope[] {
    return this.scopes.filter(({ type }) => type === "lib");
  }

  get packageNames(): string[] {
    return this.foldersHolding("pkgs", "package.json");
  }

  get modules(): Module[] {
    this.allModules ??= this.scopes.flatMap((scope) => this.modulesOf(scope));
    return this.allModules;
  }

  modulesOf(scope: Scope): Module[] {
    let modules = this.foundModules.get(scope.path);
    if (!modules) {
      const found = this.addressesIn(scope).map((address) => this.moduleAt(address));
      modules = sortedByName(
        found.filter((module) => module !== undefined),
        ({ path }) => path,
      );
      this.foundModules.set(scope.path, modules);
    }
    return modules;
  }

  /** A folder that is empty, or holds only what a sync left behind, is no module. */
  moduleAt({ scope, kind, name, folderName, path }: ModuleAddress): Module | undefined {
    const entries = this.view.list(path);
    const isModule = entries.some((entry) => !isHidden(entry) && !isBarrel(entry.name));
    return isModule ? { scope, kind, name, folderName, path, entries } : undefined;
  }

  module(scope: Scope, kind: ModuleKind, name: string): Module | undefined {
    return this.moduleAt(moduleAddress(scope, kind, name));
  }

  /** Matches a module's name or its folder's. */
  modulesNamed(name: string, scopes = this.scopes): Module[] {
    return scopes
      .flatMap((scope) => this.addressesIn(scope))
      .filter((address) => isSameName(address.name, name) || isSameName(address.folderName, name))
      .flatMap((address) => this.moduleAt(address) ?? []);
  }

  scopeAt(path: string): Scope | undefined {
    return this.scopes.find((scope) => isWithin(scope.path, path));
  }

  /** Takes a name, or a path such as `libs/shop` where an app has the same name. */
  requireScope(name: string): Scope {
    const scope = this.scopes.find((known) => isSameName(known.name, name) || isSameName(known.path, name));
    if (scope) return scope;
    const next = suggest(
      name,
      this.scopes.map((known) => known.name),
    );
    throw new Failure("scope-not-found", `There is no app or lib "${name}".`, { next });
  }

  requireModules(name: string, scopes = this.scopes): [Module, ...Module[]] {
    const [first, ...rest] = this.modulesNamed(name, scopes);
    if (first) return [first, ...rest];
    const elsewhere = this.modulesNamed(name).map(moduleLabel);
    const names = scopes.flatMap((scope) => this.modulesOf(scope)).map((module) => module.name);
    const place = scopes.length === 1 ? ` in ${scopes[0]?.name}` : "";
    throw new Failure("module-not-found", `There is no module "${name}"${place}.`, {
      next: elsewhere.length > 0 ? `Did you mean ${elsewhere.join(" or ")}?` : suggest(name, names),
    });
  }

  addressesIn(scope: Scope): ModuleAddress[] {
    const folders = (path: string): string[] =>
      this.view.list(path).flatMap((entry) => (entry.kind === "folder" && !isHidden(entry) ? [entry.name] : []));
    const modules = folders(`${scope.path}/lib`).filter((name) => !name.startsWith("__") && name !== "node_modules");
    const scalars = folders(`${scope.path}/lib/__scalar`).filter((name) => !name.startsWith("_"));
    return [
      ...modules.map((name) =>
        name.startsWith("_") ? moduleAddress(scope, "service", name.slice(1)) : moduleAddress(scope, "domain", name),
      ),
      ...scalars.map((name) => moduleAddress(scope, "scalar", name)),
    ];
  }

  private foldersHolding(top: string, marker: string): string[] {
    const search = (folder: string, depth: number): string[] =>
      this.view.list(folder).flatMap((entry) => {
        if (entry.kind !== "folder" || isHidden(entry) || UNSEARCHED_FOLDERS.includes(entry.name)) return [];
        const path = `${folder}/${entry.name}`;
        if (this.view.entry(`${path}/${marker}`)) return [path.slice(top.length + 1)];
        return depth < DISCOVERY_DEPTH && !entry.isLink ? search(path, depth + 1) : [];
      });
    return sortedByName(search(top, 1), (name) => name);
  }
}
