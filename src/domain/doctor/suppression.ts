// Comments that silence a finding on the line below them.

import type { Project } from "../project/project";
import type { Span } from "../syntax/outline";
import { lineStart } from "../text/lines";
import type { DoctorRule, Finding } from "./rule";

export const IGNORE_MARK = "akan-ignore";
const IGNORE = /^(?:\/\/|\/\*+)\s*akan-ignore(?![\w-])([^:]*)(?::(.*))?$/s;

/** The compiler has been told to accept the next line. */
export const TS_IGNORE = /^(?:\/\/|\/\*+)\s*@ts-(?:ignore|expect-error)/;
/** The framework's lint has been told to accept the next line. */
export const LINT_IGNORE = /^(?:\/\/|\/\*+)\s*biome-ignore lint\/plugin/;

export interface IgnoreComment {
  codes: string[];
  hasReason: boolean;
}

/** Undefined for any other comment. */
export function readIgnore(comment: string): IgnoreComment | undefined {
  const [isIgnore, codes = "", reason = ""] = IGNORE.exec(comment.replace(/\*+\/$/, "")) ?? [];
  return isIgnore ? { codes: codes.split(/[\s,]+/).filter(Boolean), hasReason: reason.trim() !== "" } : undefined;
}

/** The comments that end on the line above an offset's, and those stacked directly above them. */
function commentsAbove(project: Project, path: string, text: string, offset: number): string[] {
  const comments: readonly Span[] = project.details(path, "comments") ?? [];
  const found: string[] = [];
  let limit = lineStart(text, offset);
  for (const { start, end } of comments.toReversed()) {
    if (end > limit) continue;
    // A comment in JSX stands in braces.
    if (!/^[ \t}]*(\r\n?|\n)[ \t{]*$/.test(text.slice(end, limit))) break;
    found.push(text.slice(start, end));
    limit = start;
  }
  return found;
}

export function isSilenced(project: Project, { code, silencedBy }: DoctorRule, { path, range }: Finding): boolean {
  const text = range && project.text(path);
  if (!range || !text || !(text.includes(IGNORE_MARK) || (silencedBy && /@ts-|biome-ignore/.test(text)))) return false;
  if (silencedBy === TS_IGNORE && /^\W*@ts-nocheck/.test(text)) return true;
  return commentsAbove(project, path, text, range.start).some((comment) => {
    const ignore = readIgnore(comment);
    return ignore ? ignore.hasReason && ignore.codes.includes(code) : silencedBy?.test(comment);
  });
}
