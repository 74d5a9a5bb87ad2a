// Tells changed code from code that was only moved or reformatted.

import type { Project } from "../project/project";
import type { Span } from "../syntax/outline";
import { shortDigest } from "../text/digest";
import { symbolsIn } from "./declarations";
import { resolveName } from "./exports";

const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\p{ID_Continue}$]+|\S/gu;

/** Rewrites that remove what a formatter may add or drop. They run on tokens that are joined by single spaces. */
const LAYOUT: readonly [RegExp, string][] = [
  [/^ export (default )?/, " "],
  [/ ;| ,(?= [)\]}>])| ,(?= $)| \{ " " \}/g, ""],
  [/ \( ([\w$]+) \)(?= = >)/g, " $1"],
  [/ \((?= <)|(?<= >) \)/g, ""],
];

function codeWithoutLayout(project: Project, path: string, { start, end }: Span): string {
  const text = project.text(path) ?? "";
  let [code, from] = ["", start];
  for (const comment of project.details(path, "comments") ?? []) {
    if (comment.start < from || comment.end > end) continue;
    code += `${text.slice(from, comment.start)} `;
    from = comment.end;
  }
  const tokens = ((code + text.slice(from, end)).match(TOKEN) ?? []).map((token) =>
    token.length > 1 && `"'`.includes(token.charAt(0)) ? `"${token.slice(1, -1).replace(/\\(["'])/g, "$1")}"` : token,
  );
  return LAYOUT.reduce((line, [pattern, kept]) => line.replace(pattern, kept), ` ${tokens.join(" ")} `);
}

export function codeDigest(project: Project, path: string, span: Span): string {
  return shortDigest(codeWithoutLayout(project, path, span));
}

/** Also changes with the functions, the constants and the guards that the code names, however many steps away. */
export function deepDigest(project: Project, path: string, span: Span): string {
  const parts = new Map([[`${path}:${span.start}`, { path, span }]]);
  for (const part of parts.values()) {
    for (const { kind, name, start, form } of project.details(part.path, "code")?.references ?? []) {
      if (kind !== "variable" || form === "type" || start < part.span.start || start >= part.span.end) continue;
      const found = resolveName(project, part.path, name);
      if (found.kind !== "declaration") continue;
      const declaration = project.outline(found.path)?.declarations.find((known) => known.name === found.name);
      const isGuard = symbolsIn(project, found.path).some(
        (known) => known.kind === "guard" && known.name === found.name,
      );
      if (declaration && (declaration.kind !== "class" || isGuard))
        parts.set(`${found.path}:${declaration.start}`, { path: found.path, span: declaration });
    }
  }
  return shortDigest([...parts.values()].map((part) => codeWithoutLayout(project, part.path, part.span)).join("\n"));
}
