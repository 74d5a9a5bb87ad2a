import { baseName } from "../project/paths";
import type { Project } from "../project/project";
import { storedQuery } from "../project/project";
import { commandLine, count } from "../text/words";
import { MODULE_SHAPES, type Role } from "./conventions";
import { predatesRelease3 } from "./framework-version";
import { hasPart, type Module, partFileName, type Scope } from "./module";

export type FreshnessStatus = "fresh" | "stale" | "missing";

export interface TargetFreshness {
  target: string;
  status: FreshnessStatus;
  /** The files that are absent or out of date. */
  generatedFiles: string[];
  reason: string;
}

export interface Freshness {
  status: FreshnessStatus;
  message: string;
  refreshCommand: string;
  verifyingCommands: string[];
  targets: TargetFreshness[];
}

/** Each generated file that gathers one role from every module. */
const GATHERING_FILES: [file: string, role: Role][] = [
  ["lib/cnst.ts", "constant"],
  ["lib/db.ts", "document"],
  ["lib/dict.ts", "dictionary"],
  ["lib/sig.ts", "signal"],
  ["lib/srv.ts", "service"],
  ["lib/st.ts", "store"],
];
const ALWAYS_GENERATED = [...GATHERING_FILES.map(([file]) => file), "lib/useClient.ts", "client.ts", "server.ts"];

/** The modules that a sync sees. */
export function syncedModules(project: Project, scope: Scope): Module[] {
  return project.modulesOf(scope).filter((module) => hasPart(module, MODULE_SHAPES[module.kind].defining));
}

/** Stored, so that a new file in one module does not have every generated file parsed again. */
const importedFiles = storedQuery(
  "imported-files",
  (project, path): string[] | null =>
    project
      .details(path, "sources")
      ?.filter((source) => source.startsWith("./"))
      .map(baseName) ?? null,
);

function isSameSet(left: string[], right: string[]): boolean {
  const known = new Set(left);
  return known.size === new Set(right).size && right.every((name) => known.has(name));
}

function staleFiles(project: Project, scope: Scope): string[] {
  const modules = syncedModules(project, scope);
  const stale = GATHERING_FILES.flatMap(([file, role]) => {
    // Later releases reach each store through `__client/<module>.st`.
    const covered = (importedFiles(project, `${scope.path}/${file}`) ?? [])
      .map((name) => name.replace(/\.st$/, ".store"))
      .filter((name) => name.endsWith(`.${role}`));
    const present = modules.filter((module) => hasPart(module, role)).map(({ name }) => `${name}.${role}`);
    return isSameSet(covered, present) ? [] : [`${scope.path}/${file}`];
  });
  for (const module of modules) {
    const surfaces = MODULE_SHAPES[module.kind].surfaces.filter((surface) => hasPart(module, surface));
    if (surfaces.length === 0) continue;
    project.dropIfLarge();
    const barrel =
      importedFiles(project, `${module.path}/index.ts`) ?? importedFiles(project, `${module.path}/index.tsx`);
    const present = surfaces.map((surface) => partFileName(module, surface).slice(0, -".tsx".length));
    if (!isSameSet(barrel ?? [], present)) stale.push(`${module.path}/index.ts`);
  }
  return stale;
}

function measureScope(project: Project, scope: Scope): TargetFreshness {
  const target = scope.name;
  const absent = ALWAYS_GENERATED.map((file) => `${scope.path}/${file}`).filter((path) => !project.entry(path));
  if (absent.length > 0)
    return { target, status: "missing", generatedFiles: absent, reason: "Generated files are absent." };
  const stale = staleFiles(project, scope);
  return stale.length > 0
    ? { target, status: "stale", generatedFiles: stale, reason: "Generated files do not cover today's modules." }
    : { target, status: "fresh", generatedFiles: [], reason: "Generated files cover today's modules." };
}

export const measureFreshness = storedQuery("freshness", (project): Freshness => {
  const targets = project.scopes.map((scope) => measureScope(project, scope));
  const status =
    (["missing", "stale"] as const).find((worst) => targets.some((target) => target.status === worst)) ?? "fresh";
  const behind = targets.filter((target) => target.status !== "fresh").map(({ target }) => target);
  const names = behind.length > 5 ? count(behind.length, "scope") : behind.join(", ");
  return {
    status,
    message:
      status === "fresh" ? "Generated files cover today's modules." : `Generated files need a refresh in ${names}.`,
    refreshCommand: predatesRelease3(project)
      ? "akan sync <app-or-lib>"
      : commandLine("akan", "repair", "generated", ...(behind.length === 1 ? ["--app", ...behind] : [])),
    verifyingCommands: ["akan doctor --strict --format json"],
    targets,
  };
});
