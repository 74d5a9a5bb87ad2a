// The controls and rows that show one field: finding, removing and replacing them.

import type { Module } from "../../akan/module";
import { partPath } from "../../akan/module";
import type { Dialect } from "../../editing/dialect";
import { Draft } from "../../editing/draft";
import { droppingFreedImports } from "../../editing/import-removal";
import { fits } from "../../editing/long-lines";
import { contains, removeLines, replaceSpan } from "../../editing/text-edit";
import { attempt, Failure } from "../../failure";
import { UseFinder } from "../../symbols/find-uses";
import type { Use } from "../../symbols/uses";
import { usesIn } from "../../symbols/uses";
import type { Span } from "../../syntax/outline";
import { indentAt } from "../../text/lines";
import { type FieldSurface, showField } from "./field-ui";
import { fieldSymbols } from "./field-usages";
import { removableJsx } from "./jsx-removal";
import type { ShownField } from "./surface-writer";

/** The removed code, in the form that `Draft.essence` records. */
export function removedCode(draft: Draft, path: string, spans: readonly Span[]): string {
  return spans.map(({ start, end }) => `-${draft.text(path).slice(start, end)}`).join("\n");
}

/** Drops the hooks that only the removed controls and rows needed. */
function dropIdleHooks(draft: Draft, path: string, touched: string[]): void {
  const variables = draft.details(path, "identifiers");
  const idle = draft
    .details(path, "components")
    .filter(({ name }) => touched.includes(name))
    .flatMap((component) =>
      component.locals.filter((local) => {
        const names = local.name ? [local.name] : (local.destructured?.items ?? []).map((item) => item.local);
        const isAlone = component.locals.every((other) => other === local || other.start !== local.start);
        const isUsed = variables.some(
          (use) => names.includes(use.name) && contains(component, use) && !contains(local, use),
        );
        return isAlone && !isUsed && names.length > 0 && /^(usePage|st\.use\.\w+)\(\)$/.test(local.callee ?? "");
      }),
    );
  draft.edit(
    path,
    idle.map((local) => removeLines(draft.text(path), local)),
  );
}

/** Puts a returned element that lost its last child on the line of its `return`. */
function closeEmptyRoots(draft: Draft, path: string, touched: string[]): void {
  const text = draft.text(path);
  const edits = draft.details(path, "components").flatMap(({ name, root }) => {
    if (!touched.includes(name) || root?.closingStart === undefined || root.children.length > 0) return [];
    const code = text.slice(root.start, root.closingStart).trimEnd() + text.slice(root.closingStart, root.end);
    const opening = /(?<=return )\(\s*$/.exec(text.slice(0, root.start));
    const closing = /^\s*\)/.exec(text.slice(root.end));
    if (!opening || !closing || code.includes("\n") || !fits(indentAt(text, opening.index), `return ${code};`))
      return [replaceSpan(root, code)];
    return [replaceSpan({ start: opening.index, end: root.end + closing[0].length }, code)];
  });
  draft.edit(path, edits);
}

/** The JSX in a file that shows this field and nothing else, in source order. */
function markupOf(draft: Draft, finder: UseFinder, path: string, module: Module): Span[] {
  const uses = finder.usesIn(path).flatMap(({ link, reference }) => (link ? [reference] : []));
  if (uses.length === 0) return [];
  const isOtherField = ({ reference, links, namespace }: Use): boolean =>
    !uses.includes(reference) &&
    (links.some(
      ({ symbol }) => symbol.kind === "field" && draft.project.moduleHolding(symbol.path)?.name === module.name,
    ) ||
      (reference.name === "id" && namespace?.kind === "property"));
  const otherUses = usesIn(draft.project, path)
    .filter(isOtherField)
    .map(({ reference }) => reference);
  const variables = draft.details(path, "identifiers");
  const spans = removableJsx(draft.text(path), draft.details(path, "elements"), { uses, otherUses, variables });
  return spans.sort((a, b) => a.start - b.start);
}

function componentsAround(draft: Draft, path: string, spans: readonly Span[]): string[] {
  return draft
    .details(path, "components")
    .flatMap((component) => (spans.some((span) => contains(component, span)) ? [component.name] : []));
}

export function removeFromComponents(draft: Draft, finder: UseFinder, path: string, module: Module): void {
  const spans = markupOf(draft, finder, path, module);
  if (spans.length === 0) return;
  const touched = componentsAround(draft, path, spans);
  droppingFreedImports(draft, path, () => {
    draft.edit(
      path,
      spans.map((span) => removeLines(draft.text(path), span)),
      removedCode(draft, path, spans),
    );
    dropIdleHooks(draft, path, touched);
    closeEmptyRoots(draft, path, touched);
  });
}

function markupOn(draft: Draft, { module, name }: ShownField, surface: FieldSurface): Span[] {
  const finder = new UseFinder(draft.project, fieldSymbols(draft.project, module, name));
  return markupOf(draft, finder, partPath(module, surface), module);
}

/** Code without what a formatter may add or move. */
function plain(code: string): string {
  return code.replace(/\{["'] ["']\}|[\s(),]/g, "").replaceAll("'", '"');
}

/** The markup that `showField` would write, in its plain form. Undefined where it would write none. */
function standardMarkup(draft: Draft, field: ShownField, surface: FieldSurface, dialect: Dialect): string | undefined {
  const scratch = new Draft(draft.project);
  const path = partPath(field.module, surface);
  if (attempt(() => showField(scratch, field, surface, dialect)) instanceof Failure) return undefined;
  const written = markupOn(scratch, field, surface)[markupOn(draft, field, surface).length];
  return written && plain(scratch.text(path).slice(written.start, written.end));
}

/** Rewrites in place each control or row that is as `showField` wrote it. One that was changed by hand is listed. */
export function reshowField(
  draft: Draft,
  before: Omit<ShownField, "hasDescription">,
  after: Omit<ShownField, "hasDescription">,
  surface: FieldSurface,
  dialect: Dialect,
): void {
  const path = partPath(after.module, surface);
  const shown = (hasDescription = false): ShownField => ({ ...after, hasDescription });
  if (!draft.project.entry(path)) return;
  for (const at of markupOn(draft, shown(), surface).keys()) {
    const span = markupOn(draft, shown(), surface)[at] as Span;
    const code = draft.text(path).slice(span.start, span.end);
    const hasDescription = code.includes(`.${after.name}.desc`);
    const was = standardMarkup(draft, { ...before, hasDescription }, surface, dialect);
    const wanted = standardMarkup(draft, shown(hasDescription), surface, dialect);
    if (was === wanted || plain(code) === wanted) continue;
    if (plain(code) !== was || wanted === undefined) {
      const message = `This shows "${after.name}" as it was declared before. Adapt it by hand.`;
      draft.warn("workflow-usage-manual", message, path, span.start);
      continue;
    }
    droppingFreedImports(draft, path, () => {
      showField(draft, shown(hasDescription), surface, dialect);
      const spans = markupOn(draft, shown(), surface);
      const [old, fresh] = [spans[at], spans.at(-1)] as [Span, Span];
      const text = draft.text(path);
      const moved = text
        .slice(fresh.start, fresh.end)
        .replaceAll(`\n${indentAt(text, fresh.start)}`, `\n${indentAt(text, old.start)}`);
      draft.edit(path, [replaceSpan(old, moved), removeLines(text, fresh)], removedCode(draft, path, [old]));
      dropIdleHooks(draft, path, componentsAround(draft, path, markupOn(draft, shown(), surface)));
    });
  }
}
