import { insertAt, removeStatement } from "../editing/text-edit";
import { Failure } from "../failure";
import { defineOperation } from "../operations/operation";
import { lineStart } from "../text/lines";
import type { Fix } from "./diagnostic";

export const placeUseClient = defineOperation({
  name: "place-use-client",
  inputs: {
    path: { type: "text", description: "The file.", required: true },
    strayAt: { type: "integer", description: "Where a directive that has no effect starts, in UTF-16 units." },
  },
  build(draft, { path, strayAt }) {
    const text = draft.text(path);
    const { directives, prologueEnd } = draft.outline(path);
    const directive = draft.style(path).code`${draft.style(path).string("use client")};`;
    const edits = [];
    if (!directives.some(({ name }) => name === "use client"))
      edits.push(
        prologueEnd > 0 ? insertAt(prologueEnd, `\n${directive}`) : insertAt(lineStart(text, 0), `${directive}\n`),
      );
    if (strayAt !== undefined) {
      const stray = /^(["'`])use client\1;?/.exec(text.slice(strayAt))?.[0];
      if (!stray) throw new Failure("file-changed", `${path} has changed since it was checked.`, { path });
      edits.push(removeStatement(text, { start: strayAt, end: strayAt + stray.length }));
    }
    draft.edit(path, edits);
  },
});

/** Not safe, since it moves the file and all that it imports into the browser's bundle. */
export function useClientFix(path: string, strayAt?: number): Fix {
  return {
    title: 'Put "use client" on the first line',
    isSafe: false,
    operation: placeUseClient.name,
    inputs: strayAt === undefined ? { path } : { path, strayAt },
  };
}
