// The list of fields that a Light class takes from its model.

import type { Draft } from "../editing/draft";
import { insertMembers, removeMember } from "../editing/list-edits";
import { Failure } from "../failure";
import { defineOperation } from "../operations/operation";
import type { Field, List } from "../syntax/outline";

/** Whether the server keeps a field from its clients. */
export function isWithheld({ kind }: Field): boolean {
  return kind === "secret" || kind === "hidden";
}

const INPUTS = {
  path: { type: "text", description: "The constant file.", required: true },
  field: { type: "text", description: "The field's name.", required: true },
} as const;

function requireList(draft: Draft, path: string): List {
  const list = draft.outline(path).models.find(({ lightFields }) => lightFields)?.lightFields;
  if (!list) throw new Failure("file-changed", `${path} has no Light class with a list of fields.`, { path });
  return list;
}

export const addToLight = defineOperation({
  name: "add-to-light",
  inputs: INPUTS,
  build(draft, { path, field }) {
    const list = requireList(draft, path);
    if (list.items.some(({ name }) => name === field)) return;
    const style = draft.style(path);
    draft.edit(path, insertMembers(draft.text(path), list, [style.string(field)], style, {}));
  },
});

export const removeFromLight = defineOperation({
  name: "remove-from-light",
  inputs: INPUTS,
  build(draft, { path, field }) {
    const list = requireList(draft, path);
    const item = list.items.find(({ name }) => name === field);
    if (item) draft.edit(path, removeMember(draft.text(path), list, item));
  },
});
