import type { Fix } from "../../doctor/diagnostic";
import { Failure } from "../../failure";
import type { ProjectLayout } from "../../project/project";
import type { Span } from "../../syntax/outline";
import { withoutLoneCr } from "../../text/lines";
import { defineOperation } from "../operation";

export const replaceText = defineOperation({
  name: "replace-text",
  inputs: {
    path: { type: "text", description: "The file.", required: true },
    start: { type: "integer", description: "Where the text starts, in UTF-16 units.", required: true },
    before: { type: "text", description: "The text that is there.", required: true },
    after: { type: "text", description: "The text to put in its place.", required: true },
  },
  build(draft, { path, start, before, after }) {
    if (!draft.text(path).startsWith(before, start))
      throw new Failure("file-changed", `${path} has changed since it was checked.`, { path });
    draft.edit(path, [{ start, end: start + before.length, text: after }], after);
  },
});

/** A fix that puts `after` in the place of a range. One that guesses at what was meant is not safe. */
export function replacementFix(
  project: ProjectLayout,
  path: string,
  { start, end }: Span,
  after: string,
  { title, isSafe = false }: { title?: string; isSafe?: boolean } = {},
): Fix {
  const before = withoutLoneCr(project.text(path) ?? "").slice(start, end);
  return {
    title: title ?? `Change to ${after}`,
    isSafe,
    operation: replaceText.name,
    inputs: { path, start, before, after },
  };
}
