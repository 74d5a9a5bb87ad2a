import { type ClassRole, classNameOf, type LocatedEnum } from "../../akan/model";
import { type Module, partPath } from "../../akan/module";
import type { Draft } from "../../editing/draft";
import type { Failure } from "../../failure";
import { mentions, sourceFilesOf } from "../../project/source-files";
import type { AkanSymbol } from "../../symbols/declarations";
import { valueSymbols } from "../../symbols/enums";
import type { SymbolUse } from "../../symbols/find-uses";
import { scopesUsing, UseFinder } from "../../symbols/find-uses";
import { Resolver } from "../../symbols/resolver";
import { lineageOf } from "../../symbols/scope-names";
import type { Origin, Reference } from "../../syntax/code";
import { capitalise } from "../../text/words";
import type { OperationContext } from "../operation";
import { type TrialError, withTrials } from "../type-trials";

/** A longer message is not quoted: cutting it could leave half a secret, which no mask would catch. */
const QUOTED_ERROR = 300;

/** Names the code that still uses a symbol, or may, and the files that could not be searched. */
export function warnOfUses(
  draft: Draft,
  { kind, name }: AkanSymbol,
  uses: readonly SymbolUse[],
  unread: ReadonlyMap<string, Failure>,
): void {
  for (const { path, reference, link } of uses) {
    if (link)
      draft.warn("workflow-usage-manual", `This code still uses "${name}". Rewrite it by hand.`, path, reference.start);
    else
      draft.warn(
        "workflow-usage-unproven",
        `This may be the ${kind.replace("-", " ")} "${name}", and was left as it is.`,
        path,
        reference.start,
      );
  }
  warnOfUnread(draft, unread);
}

function warnOfUnread(draft: Draft, unread: ReadonlyMap<string, Failure>): void {
  for (const [path, { message }] of unread)
    draft.warn("workflow-usage-unchecked", `Not searched for uses: ${message}`, path);
}

export function warnOfTypeErrors(draft: Draft, errors: readonly TrialError[]): void {
  for (const { path, start, code, message } of errors) {
    const cause = message.length <= QUOTED_ERROR ? message : `error TS${code}.`;
    draft.warn("workflow-usage-manual", `This no longer type-checks: ${cause}`, path, start);
  }
}

/** An object literal, with what its place expects. One in a variable counts where it is passed to `creator(…)`. */
function literalAt(
  { kind, name, owner, value, call }: Reference,
  creator: string,
): { value?: Origin; expected: Origin } | undefined {
  if (kind === "object") return { value, expected: owner };
  const [given] = call?.arguments ?? [];
  if (!call || name !== creator || given?.kind !== "binding") return undefined;
  return { value: given.value, expected: { kind: "parameter", of: call.of, index: 0, arguments: call.arguments } };
}

/** Names the object literals that spell out a whole model or create one, and so lack its new field. */
export function warnOfLiterals(draft: Draft, module: Module, field: string, roles: readonly ClassRole[]): void {
  const { project } = draft;
  // Nothing can have been written for a module that this change creates.
  if (!draft.base.entry(module.path)) return;
  const M = capitalise(module.name);
  const anyClass = `(Light)?${M}(Input|Object)?`;
  const mayHaveOne = new RegExp(
    `create${M}\\(|[:.]\\s*(${M}Input\\b|${anyClass}(\\[\\])?>?\\s*(=|\\{|\\| \\w+ =))|satisfies [\\w.]*${anyClass}\\b`,
  );
  const files = scopesUsing(project, module.scope).flatMap((scope) => sourceFilesOf(project, scope));
  for (const path of files.filter(
    (known) =>
      !known.endsWith(".dictionary.ts") && mentions(project, known, M) && mayHaveOne.test(project.text(known) ?? ""),
  )) {
    const resolver = new Resolver(project);
    for (const reference of project.details(path, "code")?.references ?? []) {
      const { value, expected } = literalAt(reference, `create${M}`) ?? {};
      if (!expected || value?.kind !== "object" || value.bases.length > 0 || value.members.has(field)) continue;
      const { model } = resolver.shapeOf(expected, path);
      const role = roles.find((known) => known === model?.role);
      if (!role || !model?.isWhole || !lineageOf(project, model.module).some((known) => known.path === module.path))
        continue;
      draft.warn(
        "workflow-usage-manual",
        `This ${classNameOf(module, role)} is written out by hand. Give it "${field}".`,
        path,
        reference.start,
      );
    }
  }
}

/** The model's classes that implement an interface, whose members are not known from syntax alone. */
export function implementersIn(draft: Draft, module: Module): { name: string; start: number; promised: string }[] {
  const path = partPath(module, "constant");
  const { classes, models } = draft.outline(path);
  return classes.flatMap(({ name, start, body }) => {
    const promised = /\)\s*implements\s+([^(){}]+?)\s*$/.exec(draft.text(path).slice(start, body.start))?.[1];
    return promised && models.some((model) => model.name === name) ? [{ name, start, promised }] : [];
  });
}

/**
 * Whether a function declares this scalar as its result.
 * It may return a package's object, which has the field without any code here naming it.
 */
export function isReturnedAsData({ project }: Draft, module: Module): boolean {
  if (module.kind !== "scalar") return false;
  const result = new RegExp(`\\):\\s*(Promise<)?(\\w+\\.)*${classNameOf(module, "full")}\\b`);
  const files = scopesUsing(project, module.scope).flatMap((scope) => sourceFilesOf(project, scope));
  return files.some((path) => result.test(project.text(path) ?? ""));
}

export function warnOfInterfaces(draft: Draft, module: Module, field: string): void {
  const path = partPath(module, "constant");
  for (const { name, start, promised } of implementersIn(draft, module))
    draft.warn("workflow-usage-unproven", `${name} implements ${promised}, which may need "${field}".`, path, start);
}

/** Names the objects that have a key for each of an enum's other values, and so may need one for its new value. */
export function warnOfEnumTables(draft: Draft, { path, enumClass }: LocatedEnum, value: string): void {
  const { project } = draft;
  const others = valueSymbols(project, { path, enumClass }).symbols.filter(({ name }) => name !== value);
  const [first] = others;
  const paths = first ? project.catchingFailures(() => new UseFinder(project, [first]).candidates()).value : [];
  for (const file of paths.filter((known) => others.every(({ name }) => mentions(project, known, name)))) {
    const resolver = new Resolver(project);
    for (const { kind, owner, value: object, start } of project.details(file, "code")?.references ?? []) {
      if (kind !== "object" || object?.kind !== "object" || !others.every(({ name }) => object.members.has(name)))
        continue;
      const isKeyed = resolver.shapeOf(owner, file).members?.title === enumClass.name;
      // With only one other value, any object with that key would look like a table of the enum.
      const isAlike = others.length > 1 && object.members.size === others.length;
      if (!object.members.has(value) && (isKeyed || isAlike))
        draft.warn(
          "workflow-usage-manual",
          `This has an entry for each ${enumClass.name}. Give it "${value}".`,
          file,
          start,
        );
    }
  }
}

export interface FieldChange {
  module: Module;
  /** The draft's changed texts from before this change. */
  earlier: ReadonlyMap<string, string | undefined>;
  /** The field has another type, or has become optional or required. */
  isReshaped: boolean;
  /** It no longer reaches clients. */
  isWithheld: boolean;
  hasLeftLight: boolean;
}

/** Names the code that a change to a field's declaration breaks. Without the compiler, that is the code it may break. */
export async function warnOfAffectedUses(
  draft: Draft,
  finder: UseFinder,
  context: Pick<OperationContext, "compiler">,
  { module, earlier, isReshaped, isWithheld, hasLeftLight }: FieldChange,
): Promise<void> {
  if (!isReshaped && !isWithheld && !hasLeftLight) return;
  const { uses, unread } = finder.all();
  const reads = uses.filter(({ isListing, namespace }) => !isListing && namespace !== "label-key");
  const warn = (affected: readonly SymbolUse[], code: string, message: string): void => {
    const lines = new Map(
      affected.map((use) => [`${use.path}:${draft.project.positionAt(use.path, use.reference.start)?.line}`, use]),
    );
    for (const { path, reference } of lines.values()) draft.warn(code, message, path, reference.start);
  };
  const isOnClient = ({ path, link }: SymbolUse): boolean => link !== undefined && /\.(tsx|store\.ts)$/.test(path);
  if (isWithheld) warn(reads.filter(isOnClient), "workflow-usage-manual", "This field no longer reaches clients.");
  const errors =
    (isReshaped || hasLeftLight) && reads.length > 0
      ? await withTrials(draft, context, module, (trials) => trials.addedSince(earlier, finder.filesInReach()))
      : [];
  warnOfTypeErrors(draft, errors ?? []);
  if (!errors) {
    const isAdapted = ({ path }: SymbolUse): boolean =>
      (earlier.get(path) ?? draft.base.text(path)) !== draft.text(path) && path.endsWith(".tsx");
    const ofLight = reads.filter(({ isMissing }) => isMissing);
    warn(ofLight, "workflow-usage-manual", "The Light class no longer has this field.");
    if (isReshaped)
      warn(
        reads.filter((use) => !use.isMissing && !isAdapted(use)),
        "workflow-usage-unproven",
        "This was written for the field's old type, and was left as it is.",
      );
  }
  warnOfUnread(draft, unread);
}
