// The one import resolver: relative paths, aliases, and generated files whether or not they exist yet.

import { isBarrel, isGenerated, isSourceFile } from "../akan/conventions";
import type { Scope } from "../akan/module";
import { objectAt, stringAt } from "../json";
import { entryAt, isLinked } from "../project/file-tree";
import { baseName, isWithin, parentPath, resolvePath } from "../project/paths";
import type { Project } from "../project/project";
import { storedQuery } from "../project/project";
import { isDenied } from "../secrets/denied-paths";

export type ImportTarget =
  | { kind: "file"; path: string }
  /** `file` is the path within the scope without its ending, such as `client`, `lib/cnst` or `ui/index`. */
  | { kind: "generated"; scope: Scope; file: string }
  /** `entry` is such as `base` or `ui`. */
  | { kind: "framework"; entry: string }
  /** A package, an asset, or a file that cannot be looked at. */
  | { kind: "outside" }
  | { kind: "missing" };

const OUTSIDE: ImportTarget = { kind: "outside" };
const FRAMEWORK = /^(?:@akanjs\/|akanjs(?:\/|$))(.*)/;
const ENDINGS = [".ts", ".tsx", ".d.ts", "", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json"];
const INDEXES = ["index.ts", "index.tsx", "index.d.ts", "index.js", "index.jsx", "package.json"];

/** The root tsconfig's `paths`, longest first, each with the workspace path that it stands for. */
const aliases = storedQuery("aliases", (project): [alias: string, target: string][] => {
  const options = objectAt(project.json("tsconfig.json"), "compilerOptions");
  const base = resolvePath("", stringAt(options, "baseUrl") ?? "");
  const declared = Object.entries(objectAt(options, "paths")).flatMap(([alias, targets]): [string, string][] =>
    Array.isArray(targets) && targets.length === 1 ? [[alias, resolvePath(base, String(targets[0]))]] : [],
  );
  // Workspaces from before 3.0 import a lib as `@shared`.
  const early = project.scopes.filter(({ name }) => declared.some(([alias]) => alias === `@${name}/*`));
  return [
    ...declared.sort(([a], [b]) => b.length - a.length),
    ...early.map(({ name, path }): [string, string] => [`@${name}`, path]),
    ["@apps/*", "apps/*"],
    ["@libs/*", "libs/*"],
  ];
});

function aliased(project: Project, source: string): string | undefined {
  for (const [alias, target] of aliases(project)) {
    if (alias === source) return target;
    if (alias.endsWith("/*") && source.startsWith(alias.slice(0, -1)))
      return resolvePath(
        "",
        target.replace("*", () => source.slice(alias.length - 1)),
      );
  }
  return undefined;
}

function findFile(project: Project, base: string): string | null {
  const written = { list: (folder: string) => project.listWritten(folder) };
  const isFile = (path: string): boolean =>
    (entryAt(isBarrel(baseName(path)) ? project : written, path)?.kind ?? "folder") !== "folder";
  // TypeScript reads `./a.js` as `./a.ts`.
  const named = [
    ...(/\.jsx?$/.test(base) ? [".ts", ".tsx"].map((ending) => base.replace(/\.jsx?$/, ending)) : []),
    ...ENDINGS.map((ending) => base + ending),
  ];
  // A Mac's disk may hold a Korean name decomposed.
  const found = named.find(isFile) ?? INDEXES.map((index) => `${base}/${index}`).find(isFile);
  return found ?? (base === base.normalize("NFD") ? null : findFile(project, base.normalize("NFD")));
}

function generatedAt(project: Project, scope: Scope, base: string): string | undefined {
  const stem = base.replace(/\.[jt]sx?$/, "");
  const inScope = (path: string): string => path.slice(scope.path.length + 1);
  if (stem !== scope.path && !stem.endsWith("/index") && isGenerated(`${stem}.ts`, scope)) return inScope(stem);
  const folder = stem.replace(/\/index$/, "");
  const hasBarrel = isGenerated(`${folder}/index.ts`, scope) && project.list(folder).length > 0;
  return hasBarrel ? inScope(`${folder}/index`) : undefined;
}

function findTarget(project: Project, base: string): ImportTarget {
  if (base.startsWith("../") || base.includes("node_modules/")) return OUTSIDE;
  const scope = project.scopeAt(base);
  const { value: path, failures } = project.catchingFailures(() => findFile(project, base));
  const isWritten = path !== null && !isGenerated(path, scope);
  const file = scope && !isWritten ? generatedAt(project, scope, base) : undefined;
  if (scope && file !== undefined) return { kind: "generated", scope, file };
  if (path !== null)
    return isSourceFile(path) && !path.endsWith(".d.ts") && !isDenied(path) ? { kind: "file", path } : OUTSIDE;
  // A clone lacks what git ignores, such as the files of an environment.
  const mayBeElsewhere = [base, `${base}.ts`].some((absent) => isDenied(absent) || project.isIgnored(absent));
  return mayBeElsewhere || failures.size > 0 ? OUTSIDE : { kind: "missing" };
}

/** Stored, so that a new file in a folder does not recompute the checks of every file that imports from there. */
const targetAt = storedQuery("import-target", findTarget);

/** The workspace path that an import spells, whether or not anything lies there. */
export function importedPath(project: Project, from: string, source: string): string | undefined {
  return source.startsWith(".") ? resolvePath(parentPath(from), source) : aliased(project, source);
}

/** Any import that leads into this folder from outside holds one of these texts, so other files need no parse. */
export function importMarks(project: Project, folder: string): string[] {
  const ofAliases = aliases(project).flatMap(([alias, target]) => {
    const [aliasStart = "", targetStart = ""] = [alias, target].map((pattern) => pattern.split("*")[0]);
    if (isWithin(folder, targetStart)) return aliasStart;
    return folder.startsWith(targetStart) ? aliasStart + folder.slice(targetStart.length) : [];
  });
  return [...new Set([`../${folder}`, `../${baseName(folder)}`, ...ofAliases])];
}

export function resolveImport(project: Project, from: string, source: string): ImportTarget {
  const plain = source.includes("?") ? source.slice(0, source.indexOf("?")) : source;
  const entry = FRAMEWORK.exec(plain)?.[1];
  if (entry !== undefined) return { kind: "framework", entry };
  const base = importedPath(project, from, plain);
  if (base === undefined) return OUTSIDE;
  if (!plain.startsWith(".")) {
    const target = targetAt(project, base);
    // Where an alias finds nothing, TypeScript goes on to the packages.
    return target.kind === "missing" && !/^(apps|libs)\//.test(base) ? OUTSIDE : target;
  }
  const target = parentPath(base) === parentPath(from) ? findTarget(project, base) : targetAt(project, base);
  // Behind a link, a relative path starts from the file's real place.
  return target.kind === "missing" && plain.startsWith("..") && isLinked(project, from) ? OUTSIDE : target;
}
