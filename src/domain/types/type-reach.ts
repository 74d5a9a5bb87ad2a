// Which parts of a workspace a change can break, as far as types go.
import { usesCodeOf } from "../akan/dependencies";
import { declaredPackages } from "../akan/framework-version";
import { baseName, isWithin } from "../project/paths";
import type { Project } from "../project/project";

const CODE = /\.[cm]?[jt]sx?$/;
const SHARED_SETTINGS = /^(package|tsconfig.*)\.json$/;

export function concernsTypes(path: string): boolean {
  return CODE.test(path) || path.endsWith(".json");
}

/** Libs come before the apps that import them. */
export function allFolders(project: Project): string[] {
  return project.scopes.toReversed().map(({ path }) => path);
}

export interface TypeReach {
  folders: string[];
  /** Changed code that lies in no app, lib or package. */
  looseFiles: string[];
}

export function typeReachOf(project: Project, changedPaths: readonly string[]): TypeReach {
  const paths = changedPaths.filter(concernsTypes);
  const outside = paths.filter((path) => !project.scopeAt(path));
  const packages = project.packageNames.map((name) => `pkgs/${name}`);
  const isInPackage = (path: string): boolean => packages.some((folder) => isWithin(folder, path));
  // Any scope may import code or settings that lie outside all scopes. The files of a removed scope count as such too.
  const reachesAll = outside.some(
    (path) => CODE.test(path) || SHARED_SETTINGS.test(baseName(path)) || isInPackage(path),
  );
  const touched = project.scopes.filter((scope) => paths.some((path) => isWithin(scope.path, path)));
  const scopes = project.scopes.filter(
    (scope) => reachesAll || touched.some((other) => usesCodeOf(project, scope, other)),
  );
  return {
    folders: [
      ...packages.filter((folder) => outside.some((path) => isWithin(folder, path))),
      ...scopes.toReversed().map(({ path }) => path),
    ],
    looseFiles: outside.filter((path) => CODE.test(path) && !isInPackage(path) && project.entry(path)),
  };
}

/** Whether a package was removed or changed version. Installs cannot be undone, so earlier errors are unknown. */
export function replacesPackages(past: Project, now: Project, changedPaths: readonly string[]): boolean {
  if (!changedPaths.includes("package.json")) return false;
  const versions = declaredPackages(now.json("package.json"));
  return Object.entries(declaredPackages(past.json("package.json"))).some(
    ([name, version]) => versions[name] !== version,
  );
}
