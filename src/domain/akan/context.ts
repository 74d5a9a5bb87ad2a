import { attempt, Failure } from "../failure";
import { stringAt } from "../json";
import { isHidden } from "../project/file-tree";
import type { ProjectLayout } from "../project/project";
import { cleanText } from "../text/lines";
import { headingsOf } from "../text/prose";
import { GENERATED_FILE_PATTERNS, type ModuleKind, type ScopeType, VALIDATION_COMMANDS } from "./conventions";
import { declaredFrameworkVersion } from "./framework-version";
import { hasPart, type Module, partPath, type Scope } from "./module";
import type { ModuleDetails } from "./module-details";

const SHOWN_HEADINGS = 8;

export interface AbstractSummary {
  path: string;
  exists: boolean;
  title?: string;
  headings: string[];
  content?: string;
  /** Why it could not be read. */
  error?: string;
}

export interface ModuleSummary extends Partial<ModuleDetails> {
  kind: ModuleKind;
  name: string;
  folderName: string;
  sysName: string;
  sysType: ScopeType;
  path: string;
  abstract: AbstractSummary;
  files: string[];
}

export interface ScopeSummary extends Scope {
  hasConfig: boolean;
  modules: ModuleSummary[];
}

export interface WorkspaceContext {
  schemaVersion: 1;
  repoName: string;
  root: string;
  packageVersion?: string;
  apps: ScopeSummary[];
  libs: ScopeSummary[];
  pkgs: { name: string; path: string; version?: string }[];
  generatedFiles: string[];
  validationCommands: string[];
  /** Manifests and folders that could not be read, so that what they hold is missing above. */
  problems?: string[];
}

function summariseAbstract(project: ProjectLayout, module: Module, withContent: boolean): AbstractSummary {
  const path = partPath(module, "abstract");
  if (!hasPart(module, "abstract")) return { path, exists: false, headings: [] };
  const text = attempt(() => project.strictly(() => project.text(path)));
  if (text instanceof Failure) return { path, exists: true, headings: [], error: text.message };
  const headings = headingsOf(text ?? "").slice(0, SHOWN_HEADINGS);
  const content = withContent ? cleanText(text ?? "").normalize() : undefined;
  return { path, exists: text !== undefined, title: headings[0], headings, content };
}

export function summariseModule(project: ProjectLayout, module: Module, details?: ModuleDetails): ModuleSummary {
  const { kind, name, folderName, scope, path, entries } = module;
  const files = entries.filter((entry) => entry.kind === "file" && !isHidden(entry)).map((entry) => entry.name);
  const abstract = summariseAbstract(project, module, details !== undefined);
  return { kind, name, folderName, sysName: scope.name, sysType: scope.type, path, abstract, files, ...details };
}

export function summariseWorkspace(
  project: ProjectLayout,
  scopes: ScopeSummary[],
): Omit<WorkspaceContext, "schemaVersion" | "repoName" | "root"> {
  return {
    packageVersion: declaredFrameworkVersion(project),
    apps: scopes.filter(({ type }) => type === "app"),
    libs: scopes.filter(({ type }) => type === "lib"),
    pkgs: project.packageNames.map((name) => ({
      name,
      path: `pkgs/${name}`,
      version: stringAt(project.json(`pkgs/${name}/package.json`), "version"),
    })),
    generatedFiles: GENERATED_FILE_PATTERNS,
    validationCommands: VALIDATION_COMMANDS,
  };
}
