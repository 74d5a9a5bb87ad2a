// Which files can come to hold a value of a model at all. A text search is far cheaper than parsing them.

import type { Module } from "../akan/module";
import { baseName, isWithin } from "../project/paths";
import type { Project } from "../project/project";
import type { Span } from "../syntax/outline";
import { capitalise, escapeRegExp } from "../text/words";
import { symbolsIn } from "./declarations";

function anyOf(words: Iterable<string>): RegExp {
  // `plants` may hold a `plant`, but `room12` is not `room1`.
  return new RegExp([...words].map((word) => escapeRegExp(word).replace(/\d$/, "$&(?!\\d)")).join("|"));
}

/**
 * The names under which a file may pass on a value whose code matches `tainted`.
 * A module's components are left out, since other files reach them through the module's name.
 */
function carriersIn(project: Project, path: string, tainted: RegExp): string[] {
  const text = project.text(path) ?? "";
  const outline = project.outline(path);
  const module = project.moduleHolding(path);
  const holds = ({ start, end }: Span): boolean => tainted.test(text.slice(start, end));
  const symbols = symbolsIn(project, path);
  const akanClasses = (outline?.classes ?? []).filter(({ factory }) => module && factory).map(({ name }) => name);
  const isComponent = (name: string): boolean =>
    module !== undefined && symbols.some((known) => known.name === name && known.kind === "component");
  const imports = outline?.imports.some(holds) ?? false;
  // A file's own types and helpers may pass a model on under another name.
  const passesOn = (outline?.declarations ?? []).some(
    (declaration) => holds(declaration) && !akanClasses.includes(declaration.name),
  );
  const exported = (outline?.exports ?? [])
    .filter(({ name, local = name }) => !akanClasses.includes(local) && !isComponent(local))
    // Every module exports a `dictionary`, which holds only texts.
    .filter(({ name }) => !(name === "dictionary" && path.endsWith(".dictionary.ts")))
    .filter((each) => passesOn || holds(each) || (imports && !module) || tainted.test(each.source ?? ""))
    .map(({ name }) => (name === "default" ? baseName(path.replace(/(\/index)?\.tsx?$/, "")) : name));
  const members = symbols.filter(
    ({ kind, extent }) => !["component", "model", "enum", "page", "error", "text"].includes(kind) && holds(extent),
  );
  return [...exported, ...members.map(({ name }) => name)].flatMap((name) => [name, capitalise(name)]);
}

/** Those of `paths` that name the module, or anything that is declared with it, however many steps away. */
export function filesReaching(project: Project, module: Module, paths: readonly string[]): Set<string> {
  const known = new Set([module.name, capitalise(module.name)]);
  const reached = new Set<string>();
  for (let fresh = [...known]; fresh.length > 0; ) {
    const [latest, tainted] = [anyOf(fresh), anyOf(known)];
    const found = paths.filter((path) => isWithin(module.path, path) || latest.test(project.text(path) ?? ""));
    for (const path of found) reached.add(path);
    // A word that contains a known word matches no further file, so it is not searched for.
    fresh = [...new Set(found.flatMap((path) => carriersIn(project, path, tainted)))].filter(
      (word) => !tainted.test(word),
    );
    for (const word of fresh) known.add(word);
  }
  return reached;
}
