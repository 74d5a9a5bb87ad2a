// What the rules about names that do not exist have in common.

import { replacementFix } from "../operations/fixes/replace-text";
import type { Project } from "../project/project";
import type { Namespace, NamespaceKind } from "../symbols/shape";
import type { Use } from "../symbols/uses";
import type { Named } from "../syntax/outline";
import { nearMatches } from "../text/near-matches";
import type { Finding, SourceFile } from "./rule";

/** A finding for a wrong name, with the nearest valid one. The fix is a guess, so it is never applied unasked. */
export function wrongName(
  project: Project,
  path: string,
  written: Named,
  problem: string,
  valid: Iterable<string>,
  spell: (nearest: string) => string = (nearest) => nearest,
): Finding {
  const nearest = nearMatches(written.name, valid).find((name) => name !== written.name);
  const range = { start: written.start, end: written.end };
  if (nearest === undefined) return { path, range, message: problem };
  return {
    path,
    range,
    message: `${problem} Did you mean "${nearest}"?`,
    fix: replacementFix(project, path, range, spell(nearest), { title: `Change to ${nearest}` }),
  };
}

export type MissingUse = Use & { namespace: Namespace };

export function missingIn({ missingUses }: SourceFile, ...kinds: NamespaceKind[]): MissingUse[] {
  return missingUses.filter((use): use is MissingUse => kinds.some((kind) => use.namespace?.kind === kind));
}

export function wrongUse(
  project: Project,
  path: string,
  { reference, namespace }: MissingUse,
  problem: string,
): Finding {
  const { name, kind, form } = reference;
  // The shorthand `{ name }` is a variable too, which keeps its name: the fix is `{ nearest: name }`.
  const spell = (nearest: string): string => {
    if (form === "shorthand") return `${nearest}: ${name}`;
    return kind === "string" ? nearest.replace(/["'`\\$]/g, "\\$&") : nearest;
  };
  return wrongName(project, path, reference, problem, namespace.names(name), spell);
}

const KEY_SHAPE = /^[\p{L}\p{N}_$-]+(\.[\p{L}\p{N}_$-]*)+$/u;

/** For a key that no dictionary has, or a template over an enum that can spell such keys. */
export function wrongKey(project: Project, path: string, use: MissingUse): Finding {
  const { reference, missingNames } = use;
  if (missingNames) {
    const keys = missingNames.map((key) => `"${key}"`).join(", ");
    return { path, range: reference, message: `This template can spell keys that no dictionary has: ${keys}.` };
  }
  // Findings are stored, so free text is not quoted.
  if (!KEY_SHAPE.test(reference.name))
    return {
      path,
      range: reference,
      message: "This text is no dictionary key. Add it to a dictionary, and pass its key.",
    };
  const holder = use.namespace.kind === "error-key" ? "No dictionary's .error() stage" : "No dictionary";
  return wrongUse(project, path, use, `${holder} has "${reference.name}".`);
}
