// Changes one part of a field's declaration at a time, and keeps the rest of it as it is written.

import { type Module, partPath } from "../../akan/module";
import { unsupportedShape } from "../../editing/builders";
import type { Draft } from "../../editing/draft";
import { insertMembers, removeMember } from "../../editing/list-edits";
import { reflow } from "../../editing/reflow";
import { insertAt, replaceSpan, type TextEdit } from "../../editing/text-edit";
import type { Field, FieldCall } from "../../syntax/outline";
import { requireField } from "./field-lookups";

export class FieldDeclaration {
  private readonly path: string;

  constructor(
    private readonly draft: Draft,
    private readonly module: Module,
    private readonly name: string,
  ) {
    this.path = partPath(module, "constant");
  }

  /** The declaration as it is now. It is not cached, since each edit moves it. */
  private get field(): Field & { call: FieldCall } {
    const { field } = requireField(this.draft.project, this.module, this.name);
    const { call } = field;
    // A declaration that is kept in a variable may be another field's too.
    if (!call || call.callee.start < field.start || call.end > field.end)
      throw unsupportedShape("constant", this.path, `declaration of "${this.name}"`);
    return { ...field, call };
  }

  private edit(edits: TextEdit[], essence: string): void {
    const earlier = this.draft.text(this.path);
    this.draft.edit(this.path, edits, `${this.name} ${essence}`);
    reflow(this.draft, this.path, earlier);
  }

  setType(code: string): void {
    this.edit([replaceSpan(this.field.call.type, code)], code);
  }

  /** Without `code`, the option is removed. */
  setOption(key: string, code: string | undefined): void {
    const { call, options, optionSpans } = this.field;
    if (options?.[key] === code) return;
    const [text, list, old] = [this.draft.text(this.path), call.options, optionSpans?.[key]];
    if (options && !list) throw unsupportedShape("constant", this.path, `options of "${this.name}"`);
    const item = list?.items.find(({ name }) => name === key);
    const member = `${key}: ${code}`;
    let edits: TextEdit[];
    if (!list) edits = [insertAt(call.type.end, `, { ${member} }`)];
    else if (!item) edits = insertMembers(text, list, [member], this.draft.style(this.path));
    else if (code !== undefined)
      edits = [old && old.start > item.start ? replaceSpan(old, code) : replaceSpan(item, member)];
    else if (list.items.length + list.opaque.length > 1) edits = removeMember(text, list, item);
    else edits = [{ start: call.type.end, end: list.end, text: "" }];
    this.edit(edits, member);
  }

  setOptional(isOptional: boolean): void {
    const { call, optional } = this.field;
    if (isOptional === optional) return;
    this.edit(
      [call.optional ? replaceSpan(call.optional, "") : insertAt(call.end, ".optional()")],
      `optional ${isOptional}`,
    );
  }

  setKind(kind: "field" | "hidden" | "secret"): void {
    const { call, kind: old } = this.field;
    if (kind === old) return;
    const callee = this.draft.text(this.path).slice(call.callee.start, call.callee.end);
    const builder = old === "field" ? callee : callee.replace(/\s*\.\s*\w+$/, "");
    this.edit([replaceSpan(call.callee, kind === "field" ? builder : `${builder}.${kind}`)], kind);
  }
}
