// Finds the guard that a name stands for, behind any alias or list.

import type { Project } from "../../project/project";
import { storedQuery } from "../../project/project";
import { keyOf, partsOf } from "../../project/query-keys";
import type { Origin } from "../../syntax/code";
import type { Span } from "../../syntax/outline";
import { deepDigest } from "../code-digest";
import type { Exported } from "../exports";
import { findExport, resolveName } from "../exports";
import { resolveImport } from "../imports";
import { locate } from "../location";
import type { ApiGuard } from "./declared";

export const OPEN_GUARD = "Public";
export const CLOSED_GUARD = "None";

const DOTTED_NAME = /^[\p{ID_Continue}$.]+$/u;

export function unreadGuard(project: Project, path: string, span: Span, name = "?"): ApiGuard {
  return { name, digest: deepDigest(project, path, span), isUnread: true };
}

const declaredGuard = storedQuery("declared-guard", (project, key): ApiGuard => {
  const [path, name] = partsOf<[string, string]>(key);
  const declaration = project.outline(path)?.declarations.find((known) => known.name === name);
  return {
    name,
    at: locate(project, path, declaration?.start ?? 0),
    digest: declaration && deepDigest(project, path, declaration),
  };
});

class GuardFinder {
  private readonly seen = new Set<string>();

  constructor(private readonly project: Project) {}

  ofExported(found: Exported): ApiGuard[] | undefined {
    if (found.kind === "framework") return [{ name: found.name }];
    if (found.kind !== "declaration") return undefined;
    const { path, name } = found;
    if (this.project.outline(path)?.classes.some((known) => known.name === name))
      return [declaredGuard(this.project, keyOf(path, name))];
    if (this.seen.has(keyOf(path, name))) return undefined;
    this.seen.add(keyOf(path, name));
    const origin = this.project.details(path, "code")?.topLevel.get(name)?.value;
    return origin && this.ofOrigin(origin, path);
  }

  /** Undefined unless every item of a list can be read. A conditional between lists or guards is never read. */
  private ofOrigin(origin: Origin, path: string): ApiGuard[] | undefined {
    const { project } = this;
    if (origin.kind === "nothing") return [];
    if (origin.kind === "binding") return this.ofExported(resolveName(project, path, origin.name));
    if (origin.kind === "import")
      return this.ofExported(findExport(project, resolveImport(project, path, origin.source), origin.name));
    if (origin.kind !== "list" || origin.element.kind !== "either") return undefined;
    const items = origin.element.options.map((item) => this.ofOrigin(item.kind === "element" ? item.of : item, path));
    return items.every((item) => item !== undefined) ? items.flat() : undefined;
  }
}

/** `written` holds the source of each item, and `span` covers them all. */
export function readGuards(project: Project, path: string, written: readonly string[], span: Span): ApiGuard[] {
  const guards = written.flatMap((source): ApiGuard[] => {
    const name = source.replace(/^\.\.\./, "");
    if (name === "undefined") return [];
    if (!DOTTED_NAME.test(name))
      return [unreadGuard(project, path, span, /^[\w$.]+(?=\()/.exec(name)?.[0].concat("(…)"))];
    const found = resolveName(project, path, name);
    const isOwn = resolveName(project, path, name.split(".")[0] ?? "").kind === "declaration";
    // A guard of a package, or of a lib that is not there, is known by its name alone.
    if (!isOwn && found.kind !== "declaration" && found.kind !== "framework") return [{ name }];
    return new GuardFinder(project).ofExported(found) ?? [unreadGuard(project, path, span, name)];
  });
  return [...new Map(guards.map((guard) => [keyOf(guard.name, guard.digest ?? ""), guard])).values()];
}
