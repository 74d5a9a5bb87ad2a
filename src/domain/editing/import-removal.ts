import { objectAt, stringAt } from "../json";
import type { Import, Outline } from "../syntax/outline";
import type { Draft } from "./draft";
import { findImport, usedNames } from "./import-edits";
import { removeMember } from "./list-edits";
import type { TextEdit } from "./text-edit";
import { insertAt, removeStatement, replaceSpan, suppressionsAbove } from "./text-edit";

export function localsOf({ names, namespace, defaultName }: Import): string[] {
  return [
    ...(names?.items ?? []).map(({ local }) => local),
    ...[namespace, defaultName].filter((name) => name !== undefined),
  ];
}

/** The linter wants `import type { A }` where every name is a type. */
function toTypeImport(text: string, { names, defaultName }: Import): TextEdit[] {
  if (!names?.items.length || defaultName || !names.items.every(({ isType }) => isType)) return [];
  const bare = names.items.map((item) => replaceSpan(item, text.slice(item.start, item.end).replace(/^type\s*/, "")));
  return [insertAt(names.start, text[names.start - 1] === " " ? "type " : " type "), ...bare];
}

/**
 * Leaves `export {}` in place of a file's only import or export.
 * Without one the file is a script: its names are global, and `declare module` replaces a module.
 */
function removeWholeImport(text: string, { imports, exports, starSources }: Outline, statement: Import): TextEdit[] {
  const removal = removeStatement(text, statement);
  const isStillModule =
    imports.length > 1 || exports.length + starSources.length > 0 || /(^|;)\s*export\s*\{\s*\}/m.test(text);
  if (isStillModule) return [removal];
  const marker = `export {}${text[statement.end - 1] === ";" ? ";" : ""}`;
  return [{ ...removal, text: marker + (/\s*$/.exec(text.slice(removal.start, removal.end))?.[0] || " ") }];
}

/** Names that comments use: the JSX factory of a pragma, and the links and types of documentation. */
function namesInComments(draft: Draft, path: string): string[] {
  const text = draft.text(path);
  if (!/@jsx|\{@link|@\w+ \{/i.test(text)) return [];
  return draft.details(path, "comments").flatMap(({ start, end }) => {
    const uses = text.slice(start, end).matchAll(/(?:@jsx(?:frag)?|\{@link\w*)\s+([\w$]+)|@\w+ \{([^}]*)/gi);
    return [...uses].flatMap(([, name, type]) => name ?? type?.match(/[\w$]+/g) ?? []);
  });
}

/** The JSX factories that the compiler calls without the code naming them. */
function jsxFactories({ project }: Draft, path: string): string[] {
  if (!path.endsWith(".tsx")) return [];
  const configs = ["tsconfig.json", `${project.scopeAt(path)?.path}/tsconfig.json`].map((config) =>
    objectAt(project.json(config), "compilerOptions"),
  );
  const named = configs.flatMap((options) => ["jsxFactory", "jsxFragmentFactory"].map((key) => stringAt(options, key)));
  return ["React", ...named.flatMap((factory) => factory?.split(".")[0] ?? [])];
}

/** Removes imported names that the code does not use, unless the file needs them in another way. */
export function removeImports(draft: Draft, path: string, locals: readonly string[]): void {
  if (locals.length === 0) return;
  const needed = new Set([...namesInComments(draft, path), ...jsxFactories(draft, path)]);
  const text = draft.text(path);
  const removed = draft.outline(path).imports.flatMap((statement) => {
    const unused = localsOf(statement).filter((name) => locals.includes(name) && !needed.has(name));
    const suppressions = suppressionsAbove(text, statement.start);
    // An `@ts-expect-error` may be about the name that would be removed, and would then be an error itself.
    const expectsError = suppressions.includes("@ts-expect-error") && unused.length < localsOf(statement).length;
    return expectsError || /noUnusedImports|no-unused/.test(suppressions) ? [] : unused;
  });
  for (const name of removed) removeImport(draft, path, name);
}

function removeImport(draft: Draft, path: string, local: string): void {
  const found = findImport(draft.outline(path), local);
  if (!found) return;
  const { statement, binding } = found;
  const text = draft.text(path);
  const bound = localsOf(statement).length;
  if (bound === 1) draft.edit(path, removeWholeImport(text, draft.outline(path), statement));
  else if (binding && statement.names && statement.names.items.length > 1)
    draft.edit(path, removeMember(text, statement.names, binding));
  else {
    // One half of `import A, { b }` or `import A, * as b` goes.
    const clause = text.slice(statement.start, statement.sourceSpan.start);
    const half = local === statement.defaultName ? /(?<=^import\s+)[^\s,]+\s*,\s*/ : /\s*,\s*(\{[^}]*\}|\*\s*as\s+\S+)/;
    draft.edit(path, [replaceSpan({ ...statement, end: statement.sourceSpan.start }, clause.replace(half, ""))]);
  }
}

/** Runs edits on a file, then drops the imports that only the removed code used. */
export function droppingFreedImports(draft: Draft, path: string, work: () => void): void {
  const before = usedNames(draft, path);
  work();
  const after = usedNames(draft, path);
  const freed = [...before].filter((name) => !after.has(name));
  const sources = new Set(freed.map((name) => findImport(draft.outline(path), name)?.statement.source));
  removeImports(draft, path, freed);
  for (const source of sources) {
    const rest = draft.outline(path).imports.find((statement) => statement.source === source);
    if (rest) draft.edit(path, toTypeImport(draft.text(path), rest));
  }
}
