import type { Draft } from "../../editing/draft";
import { compareNames, compareSources, usedNames } from "../../editing/import-edits";
import { localsOf, removeImports } from "../../editing/import-removal";
import { fits } from "../../editing/long-lines";
import { contains, replaceSpan, startsLine, type TextEdit } from "../../editing/text-edit";
import type { Binding, Import, Span } from "../../syntax/outline";
import { indentAt } from "../../text/lines";
import { defineOperation } from "../operation";

function hasComment(text: string, statement: Import, comments: Span[], where: "inside" | "near"): boolean {
  return comments.some((comment) => {
    if (where === "inside") return contains(statement, comment);
    const isAbove =
      comment.end <= statement.start &&
      /^[ \t]*\r?\n?[ \t]*$/.test(text.slice(comment.end, statement.start)) &&
      startsLine(text, comment.start);
    return (
      isAbove ||
      contains(statement, comment) ||
      (comment.start >= statement.end && /^[ \t]*$/.test(text.slice(statement.end, comment.start)))
    );
  });
}

function dropUnused(draft: Draft, path: string): void {
  const used = usedNames(draft, path);
  const comments = draft.details(path, "comments");
  const text = draft.text(path);
  const unused = draft
    .outline(path)
    .imports.filter((statement) => !hasComment(text, statement, comments, "inside"))
    .flatMap(localsOf)
    .filter((name) => !used.has(name));
  removeImports(draft, path, unused);
}

/** Runs of imports on neighbouring lines. A side effect, a comment or a blank line ends a run and stays where it is. */
function movableRuns(text: string, imports: Import[], comments: Span[]): Import[][] {
  const runs: Import[][] = [];
  for (const statement of imports) {
    if (
      localsOf(statement).length === 0 ||
      hasComment(text, statement, comments, "near") ||
      !startsLine(text, statement.start)
    )
      continue;
    const last = runs.at(-1)?.at(-1);
    if (last && /^[ \t]*\r?\n[ \t]*$/.test(text.slice(last.end, statement.start))) runs.at(-1)?.push(statement);
    else runs.push([statement]);
  }
  return runs;
}

function tidyRun(draft: Draft, path: string, run: Import[]): TextEdit {
  const text = draft.text(path);
  const style = draft.style(path);
  const written = ({ start, end }: Span): string => text.slice(start, end);
  const isPlain = (statement: Import): boolean =>
    !statement.defaultName && statement.names !== undefined && statement.end - statement.sourceSpan.end <= 1;
  const codes = [...run]
    .sort((a, b) => compareSources(a.source, b.source))
    .flatMap((statement) => {
      if (!isPlain(statement)) return [written(statement)];
      const twins = run.filter(
        (other) => isPlain(other) && other.source === statement.source && other.isType === statement.isType,
      );
      if (twins[0] !== statement) return [];
      const bindings: Binding[] = twins.flatMap(({ names }) => names?.items ?? []);
      const sorted = [...bindings].sort((a, b) => compareNames(a.local, b.local));
      if (twins.length === 1 && sorted.every((binding, at) => binding === bindings[at])) return [written(statement)];
      const [head, tail] = [
        `import ${statement.isType ? "type " : ""}`,
        ` from ${text.slice(statement.sourceSpan.start, statement.end)}`,
      ];
      const oneLine = `${head}{ ${sorted.map(written).join(", ")} }${tail}`;
      return [
        fits("", oneLine)
          ? oneLine
          : `${head}{\n${sorted.map((binding) => `${style.indent}${written(binding)},\n`).join("")}}${tail}`,
      ];
    });
  const span = { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 };
  return replaceSpan(span, codes.join(`\n${indentAt(text, span.start)}`));
}

function tidyImports(draft: Draft, path: string): void {
  if (draft.outline(path).imports.length === 0) return;
  dropUnused(draft, path);
  const text = draft.text(path);
  const edits = movableRuns(text, draft.outline(path).imports, draft.details(path, "comments")).map((run) =>
    tidyRun(draft, path, run),
  );
  draft.edit(
    path,
    edits.filter((edit) => edit.text.replaceAll("\r", "") !== text.slice(edit.start, edit.end).replaceAll("\r", "")),
  );
}

export const repairImports = defineOperation({
  name: "repair-imports",
  inputs: { path: { type: "text", description: "The file.", required: true } },
  build: (draft, { path }) => tidyImports(draft, path),
});
