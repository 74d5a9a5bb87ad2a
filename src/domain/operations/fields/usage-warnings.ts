import { type ClassRole, classNameOf } from "../../akan/model";
import { type Module, moduleLabel, partPath } from "../../akan/module";
import type { Draft } from "../../editing/draft";
import type { Failure } from "../../failure";
import { mentions, sourceFilesOf } from "../../project/source-files";
import type { AkanSymbol } from "../../symbols/declarations";
import type { SymbolUse } from "../../symbols/find-uses";
import { scopesSeeing } from "../../symbols/find-uses";
import { Resolver } from "../../symbols/resolver";
import { lineageOf } from "../../symbols/scope-names";
import { capitalise } from "../../text/words";
import type { TrialError } from "../type-trials";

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
  for (const [path, { message }] of unread)
    draft.warn("workflow-usage-unchecked", `Not searched for uses: ${message}`, path);
}

export function warnOfTypeErrors(draft: Draft, errors: readonly TrialError[]): void {
  for (const { path, start, code, message } of errors) {
    const cause = message.length <= QUOTED_ERROR ? message : `error TS${code}.`;
    draft.warn("workflow-usage-manual", `This no longer type-checks: ${cause}`, path, start);
  }
}

/** Names the object literals that spell out a whole model or create one, and so lack its new field. */
export function warnOfLiterals(draft: Draft, module: Module, field: string, roles: readonly ClassRole[]): void {
  const { project } = draft;
  const M = capitalise(module.name);
  const mayHaveOne = new RegExp(`create${M}\\(|[:.]\\s*(Light)?${M}(Input|Object)?(\\[\\])?>?\\s*(=|\\{)`);
  const files = scopesSeeing(project, module.scope).flatMap((scope) => sourceFilesOf(project, scope));
  for (const path of files.filter(
    (known) => mentions(project, known, M) && mayHaveOne.test(project.text(known) ?? ""),
  )) {
    const resolver = new Resolver(project);
    for (const { kind, owner, value, start } of project.details(path, "code")?.references ?? []) {
      if (kind !== "object" || value?.kind !== "object" || value.bases.length > 0 || value.members.has(field)) continue;
      const { model } = resolver.shapeOf(owner, path);
      const role = roles.find((known) => known === model?.role);
      if (!role || !model?.isWhole || !lineageOf(project, model.module).some((known) => known.path === module.path))
        continue;
      draft.warn(
        "workflow-usage-manual",
        `This ${classNameOf(module, role)} is written out by hand. Give it "${field}".`,
        path,
        start,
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

export function warnOfInterfaces(draft: Draft, module: Module, field: string): void {
  const path = partPath(module, "constant");
  for (const { name, start, promised } of implementersIn(draft, module))
    draft.warn("workflow-usage-unproven", `${name} implements ${promised}, which may need "${field}".`, path, start);
}

export function warnOfMigration(draft: Draft, module: Module, consequence: string): void {
  draft.warn("workflow-migration-needed", `Stored data of ${moduleLabel(module)} needs a migration: ${consequence}`);
}
