import { isTextFile } from "../../domain/akan/conventions";
import { type AnyChange, isExact, type KeptFile } from "../../domain/change/change-set";
import { UNREADABLE } from "../../domain/project/file-tree";
import { privateKeysIn } from "../../domain/secrets/redactor";
import { withoutLoneCr } from "../../domain/text/lines";
import type { KeptFiles } from "../ports/checkpoints";
import type { Differ } from "../ports/formats";

/** A file before a change, as a check reads it. Assets are not loaded. */
export function earlierTextOf(change: AnyChange, kept: KeptFiles): string | undefined {
  if (!isExact(change)) return change.before;
  return change.before && ((isTextFile(change.path) ? kept.textOf(change.before) : undefined) ?? UNREADABLE);
}

function describeKind(file: KeptFile | undefined): string {
  if (!file) return "absent";
  return file.kind === "link" ? `a link to ${JSON.stringify(file.target)}` : `a file of mode ${file.mode.toString(8)}`;
}

function textDiff(differ: Differ, path: string, before?: string, after?: string): string {
  const both = `${before}\0${after}`;
  // The differ would take a file whose lines all end in CR for one line.
  const [from, to] = [before, after].map((text) => (text && !both.includes("\n") ? withoutLoneCr(text) : text));
  return privateKeysIn(both).text(differ.unified(path, from, to));
}

/** A unified diff, with a line for what one cannot show: a mode, a link, or bytes that are not text. */
export function diffOf(change: AnyChange, kept: KeptFiles, differ: Differ): string {
  if (!isExact(change)) return textDiff(differ, change.path, change.before, change.after);
  const { path, before, after } = change;
  const [from, to] = [before, after].map((side) => (side?.kind === "file" ? side : undefined));
  const isKindChanged =
    before?.kind === "link" ||
    after?.kind === "link" ||
    (from !== undefined && to !== undefined && from.mode !== to.mode);
  const kind = isKindChanged ? `${path} was ${describeKind(before)}, and is ${describeKind(after)}\n` : "";
  if (from?.id === to?.id) return kind;
  const [oldText, newText] = [from && kept.textOf(from), to && kept.textOf(to)];
  if ((from && oldText === undefined) || (to && newText === undefined))
    return `${kind}Binary files ${from ? `a/${path}` : "/dev/null"} and ${to ? `b/${path}` : "/dev/null"} differ\n`;
  return kind + textDiff(differ, path, oldText, newText);
}
