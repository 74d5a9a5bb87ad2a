// The guards and labels of endpoints and slices, and the classes that they are added to.

import { isSourceFile, isTestFile } from "../akan/conventions";
import { dependsOn, sees } from "../akan/dependencies";
import { type Module, type ModuleAddress, moduleLabel, partPath, type Scope } from "../akan/module";
import { unsupportedShape } from "../editing/builders";
import type { Dialect } from "../editing/dialect";
import { addLabels, findStage, type LabelEntry, requireDictionary } from "../editing/dictionary-edits";
import type { Draft } from "../editing/draft";
import { ensureImport, findImport } from "../editing/import-edits";
import { Failure } from "../failure";
import { filesIn, walk } from "../project/walk";
import type { Builder, ClassOutline, Filter, SignalClass, SignalEntry } from "../syntax/outline";
import { suggest } from "../text/near-matches";
import type { Labeller } from "./label-texts";

export const GUARD_INPUT = {
  type: "string-list",
  description: "Public, or guard classes from a srvkit. Without one, nobody can call it.",
  cli: { letter: "g" },
} as const;

const FRAMEWORK_GUARDS = ["Public", "None"];

/** Every guard of a list must pass, so a list is open only if it holds nothing but `Public`. */
export function admitsAnyone(guards: readonly string[]): boolean {
  return guards.every((name) => name === "Public");
}

/** The guard classes that a scope exports. */
export function guardsExportedBy({ project }: Draft, scope: Scope, dialect: Dialect): string[] {
  return walk(project, `${scope.path}/${dialect.guardFolder}`)
    .flatMap(filesIn)
    .filter((path) => isSourceFile(path) && !isTestFile(path))
    .flatMap((path) => {
      const { classes = [], exports = [] } = project.outline(path) ?? {};
      return classes.map(({ name }) => name).filter((name) => exports.some(({ local }) => local === name));
    });
}

/** The guards that a module may name. */
export function guardNames(draft: Draft, { scope }: ModuleAddress, dialect: Dialect): string[] {
  const libs = draft.project.libs.filter(({ path }) => path !== scope.path);
  return [...FRAMEWORK_GUARDS, ...[scope, ...libs].flatMap((each) => guardsExportedBy(draft, each, dialect))];
}

/** Where a module imports a guard from. */
export function guardSource(draft: Draft, module: ModuleAddress, name: string, dialect: Dialect): string {
  if (FRAMEWORK_GUARDS.includes(name)) return dialect.guardSource;
  const { project } = draft;
  const signal = project.outline(partPath(module, "signal"));
  const imported = signal && findImport(signal, name)?.statement.source;
  if (imported?.split("/").includes(dialect.guardFolder)) return imported;
  const scopes = [module.scope, ...project.libs.filter((lib) => lib.path !== module.scope.path)];
  const offers = scopes.map((scope) => ({ scope, names: guardsExportedBy(draft, scope, dialect) }));
  const owners = offers.filter(
    ({ scope, names }) => names.includes(name) && (scope === module.scope || !dependsOn(project, scope, module.scope)),
  );

  // Of namesakes, one from a lib that is already used adds no dependency.
  const owner = (owners.length > 1 && owners.find(({ scope }) => sees(project, module.scope, scope))) || owners[0];
  if (owner) return dialect.scope(owner.scope, dialect.guardFolder);
  const next = suggest(
    name,
    project.strictly(() => guardNames(draft, module, dialect)),
  );
  throw new Failure("workflow-guard-unknown", `There is no guard "${name}".`, { next });
}

/** Imports the guards into the signal file, and returns the code of their list. */
export function importGuards(
  draft: Draft,
  module: Module,
  guards: readonly string[] | undefined,
  dialect: Dialect,
  endpoint: string,
): string {
  const path = partPath(module, "signal");
  if (!guards?.length) {
    draft.warn(
      "workflow-guard-closed",
      `No guard was given, so "${endpoint}" is closed with None: nobody can call it yet.`,
      path,
    );
  }
  const locals = (guards?.length ? guards : ["None"]).map((name) =>
    ensureImport(draft, path, { source: guardSource(draft, module, name, dialect), name }),
  );
  return `[${locals.join(", ")}]`;
}

export function signalBuilder(draft: Draft, module: Module, role: SignalClass["role"]): Builder<SignalEntry> {
  const path = partPath(module, "signal");
  const builder = draft.outline(path).signals.find((signal) => signal.role === role)?.builder;
  if (!builder) throw unsupportedShape("signal", path, `${role}(…) class`);
  return builder;
}

export function roleClass(draft: Draft, module: Module, role: "service" | "store"): ClassOutline {
  const path = partPath(module, role);
  const found = draft.outline(path).classes.find(({ factory }) => factory === (role === "service" ? "serve" : "store"));
  if (!found) throw unsupportedShape(role, path, `${role} class`);
  return found;
}

export function hasMember({ members }: ClassOutline, name: string): boolean {
  return members.some((member) => member.name === name);
}

export function entryExists(module: ModuleAddress, name: string): Failure {
  return new Failure("primitive-signal-entry-exists", `${moduleLabel(module)} already has "${name}".`, {
    path: partPath(module, "signal"),
  });
}

/** Labels a new filter, slice or endpoint. A stage must be complete, so a new stage labels the older entries too. */
export function labelEntries(
  draft: Draft,
  module: Module,
  stage: "query" | "slice" | "endpoint",
  labeller: Labeller,
  added?: LabelEntry,
): void {
  const outline = draft.project.outline(partPath(module, stage === "query" ? "document" : "signal"));
  const list =
    stage === "query"
      ? outline?.filters?.queries
      : outline?.signals.find(({ role }) => role === stage)?.builder?.object;
  const declared: Filter[] = list?.items ?? [];
  const isNewStage = !findStage(requireDictionary(draft, module), { name: stage });
  const labels = declared.flatMap((entry): LabelEntry[] => {
    if (entry.name !== added?.key && !isNewStage) return [];
    const own = entry.name === added?.key ? added : labeller.entry(entry.name);
    const named = entry.arguments
      .filter(({ kind }) => kind !== "with")
      .map(({ name }) => own.arguments?.find(({ key }) => key === name) ?? labeller.argument(module, name));
    return [{ ...own, arguments: named.length > 0 ? named : undefined }];
  });
  if (labels.length > 0) addLabels(draft, module, { name: stage }, labels);
}
