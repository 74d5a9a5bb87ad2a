// What the word under an editor's cursor names.

import type { Project } from "../project/project";
import type { AkanSymbol } from "../symbols/declarations";
import { symbolsIn } from "../symbols/declarations";
import type { Link } from "../symbols/links";
import { linkTo } from "../symbols/links";
import type { Use } from "../symbols/uses";
import { spanOfLink, usesIn } from "../symbols/uses";
import type { Span } from "../syntax/outline";

/** A stretch of one file. */
export interface Place extends Span {
  path: string;
}

export interface Word extends Place {
  /** Absent for a label key that has no declaration of its own, such as `plant.modelName`. */
  link?: Link;
  /** Where the symbol's name stands in the word. */
  nameSpan: Span;
  /** Absent where the word is the declaration. */
  use?: Use;
}

/** A cursor just past a word is still on it. */
export function touches({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

/** The words at an offset, narrowest first. */
export function usesAt(project: Project, path: string, offset: number): Use[] {
  const length = ({ reference }: Use): number => reference.end - reference.start;
  return usesIn(project, path, (reference) => reference.kind !== "object" && touches(reference, offset)).sort(
    (a, b) => length(a) - length(b),
  );
}

/** The key, where a word is one that `l()` or `Err` takes. */
export function labelKeyOf({ use }: Pick<Word, "use">): string | undefined {
  const kind = use?.reference.kind === "string" ? use.namespace?.kind : undefined;
  return kind === "label-key" || kind === "error-key" ? use?.reference.name : undefined;
}

export function wordAt(project: Project, path: string, offset: number): Word | undefined {
  const declared = symbolsIn(project, path).find((symbol) => symbol.end > symbol.start && touches(symbol, offset));
  if (declared) return { ...placeOf(declared), link: linkTo(declared), nameSpan: declared };
  const use = usesAt(project, path, offset).find((each) => each.links.length > 0 || labelKeyOf({ use: each }));
  if (!use) return undefined;
  const { start, end } = use.reference;
  const link = use.links.find((each) => touches(spanOfLink(use, each), offset)) ?? use.links[0];
  return { path, start, end, link, nameSpan: link ? spanOfLink(use, link) : { start, end }, use };
}

export function placeOf({ path, start, end }: Pick<AkanSymbol, "path" | "start" | "end">): Place {
  return { path, start, end };
}
