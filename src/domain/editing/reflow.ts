// Re-wraps the statements in which a word became longer or shorter. A statement is touched only if it was laid out as
// `breakLongLines` would, which shows that it is of a form that this knows.

import type { Draft } from "./draft";
import { breakLongLines, fits } from "./long-lines";
import { applyEdits, type TextEdit } from "./text-edit";

/** How far above a changed line its statement may start. */
const LONGEST_STATEMENT = 16;
/** A comment ends with its line, and spaces count in a regular expression, in a template's text and in JSX text. */
const UNSAFE = /\/[/*]|[(,=:] *\/|`[^`]*\n|>[^<>{}]*[^\s<>{}][^<>{}]*<\/|>\s+\{.*<\/|\} +<\//;
/** Lines of a component that are surely code. Any other line may be JSX text. */
const CODE_IN_JSX = /^\s*(const |return |if \(|await |void |\w+=\{|\{.*\}$)/;

function depthOf(line: string): number {
  return line.search(/\S/);
}

/** The end of the lines that belong to the one at `first`: those that are indented further, and closing brackets. */
function endOfStatement(lines: readonly string[], first: number): number {
  const depth = depthOf(lines[first] ?? "");
  const continues = (line: string): boolean =>
    depthOf(line) > depth || (depthOf(line) === depth && /^\s*[)\]}]/.test(line));
  let end = first + 1;
  while (end < lines.length && continues(lines[end] ?? "")) end++;
  return end;
}

function unwrapped(code: string): string {
  return code.replace(/(?<=[([])\n *|,?\n *(?=[)\]])|\n *(?=\??\.\w)/g, "").replace(/\n */g, " ");
}

/** Undefined where the statement is left as it is. */
function reflowed(before: string, after: string, isComponent: boolean): string | undefined {
  if (UNSAFE.test(before) || UNSAFE.test(after) || /^\s*[)\]}*]/.test(before)) return undefined;
  if (isComponent && !CODE_IN_JSX.test(unwrapped(before))) return undefined;
  // The formatter keeps an object open once it is, so only the line that starts such a statement is broken.
  if (before.includes("{\n")) {
    const [old = "", line = ""] = [before, after].map((code) => code.split("\n")[0]);
    return fits("", old) && !fits("", line) && breakLongLines(before) === before ? breakLongLines(after) : undefined;
  }
  return breakLongLines(unwrapped(before)) === before ? breakLongLines(unwrapped(after)) : undefined;
}

function reflowEdits(path: string, earlier: string, text: string, pinned: readonly number[]): TextEdit[] {
  const [old, lines] = [earlier.split(/\r?\n/), text.split(/\r?\n/)];
  if (old.length !== lines.length) return [];
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const edits: TextEdit[] = [];
  let done = 0;
  for (const [at, line] of lines.entries()) {
    if (line === old[at]) continue;
    for (let first = Math.max(done, at - LONGEST_STATEMENT); first <= at; first++) {
      const [start, last] = [starts[first] ?? 0, endOfStatement(old, first) - 1];
      if (last < at || depthOf(old[first] ?? "") === -1) continue;
      const end = (starts[last] ?? 0) + (lines[last] ?? "").length;
      const [before = "", after = ""] = [old, lines].map((all) => all.slice(first, last + 1).join("\n"));
      const isInTemplate = text.slice(0, start).split("`").length % 2 === 0;
      const code = isInTemplate ? undefined : reflowed(before, after, path.endsWith(".tsx"));
      if (code === undefined) continue;
      if (code !== after && !pinned.some((offset) => start <= offset && offset <= end))
        edits.push({ start, end, text: code });
      done = last + 1;
      break;
    }
  }
  return edits;
}

/**
 * Lays out a file that has the lines of `earlier`, some of them changed, and returns the edits that this took.
 * A statement that holds one of the `pinned` offsets stays, so that a warning still points at its word.
 */
export function reflow(draft: Draft, path: string, earlier: string, pinned: readonly number[] = []): TextEdit[] {
  const text = draft.text(path);
  const edits = draft.style(path).indent === "  " ? reflowEdits(path, earlier, text, pinned) : [];
  if (edits.length === 0) return [];
  // The line breaker does not parse, so its result may be invalid. Then skip the layout rather than fail the change.
  const trial = draft.project.fork();
  trial.set(path, applyEdits(text, edits));
  if (!trial.catchingFailures(() => trial.outline(path)).value) return [];
  draft.edit(path, edits);
  return edits;
}
