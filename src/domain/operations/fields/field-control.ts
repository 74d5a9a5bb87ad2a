import { classNameOf } from "../../akan/model";
import { hasPart, type Module } from "../../akan/module";
import { selfClosingElement } from "../../editing/component-edits";
import { ensureImport, findImport } from "../../editing/import-edits";
import { indented } from "../../editing/long-lines";
import { capitalise } from "../../text/words";
import { isKeyword } from "../targets";
import { pickerSlice } from "./picker-slice";
import { captionOf, classPath, SurfaceWriter } from "./surface-writer";

const FORM_LAYOUT = "Layout.Template";
const BASE_CONTROLS: Record<string, string> = {
  String: "Text",
  ID: "Text",
  Int: "Number",
  Float: "Number",
  Date: "Date",
  Boolean: "Switch",
};
const NEVER_NULLABLE = ["Switch", "MultiToggleSelect", "TextList", "Files"];

/** Adds the control that edits a field to a form. */
export class ControlWriter extends SurfaceWriter {
  private slice(name: string): string {
    return this.dialect.isEarly ? `sliceName="${name}"` : `slice={${this.editor.fromClient("fetch")}.slice.${name}}`;
  }

  private className(owner: Module, name: string, isType = false): string {
    return `${this.editor.fromClient("cnst", isType)}.${classPath(this.field.module, owner, name)}`;
  }

  private pickerAttributes(related: Module): string[] {
    // A control that holds ids cannot infer the type of its rows from its value.
    const type = this.field.type.ref ? `: ${this.className(related, classNameOf(related, "light"), true)}` : "";
    return [
      this.slice(pickerSlice(this.draft, this.field.module, related)),
      `renderOption={(${related.name}${type}) => ${related.name}.${captionOf(this.draft, related)}}`,
    ];
  }

  /** The `Field` member for the type, with the attributes that only it needs. */
  private control(): [control: string, attributes: () => string[]] | undefined {
    const { element, depth, isMap, ref } = this.field.type;
    if (isMap || depth > 1) return undefined;
    if (element.kind === "scalar") {
      const isListed = depth === 1 && this.field.module.kind === "domain" && hasPart(element.module, "Template");
      return isListed ? ["List", () => this.listAttributes(element.module)] : undefined;
    }
    const related = element.kind === "relation" ? element.module : ref;
    if (related?.name === "file" && related.scope.name === "shared" && !ref)
      return [depth ? "Files" : "File", () => [this.slice(this.field.module.name)]];
    if (related) return [`${depth ? "Children" : "Parent"}${ref ? "Id" : ""}`, () => this.pickerAttributes(related)];
    if (element.kind === "enum") {
      return [
        depth ? "MultiToggleSelect" : "ToggleSelect",
        () => [`items={${this.className(element.module, element.name)}}`],
      ];
    }
    const control = depth === 0 ? BASE_CONTROLS[element.name] : element.name === "String" ? "TextList" : undefined;
    return control ? [control, () => []] : undefined;
  }

  private scalarForm(scalar: Module): string {
    return `${this.componentsOf(scalar)}.Template.General`;
  }

  private newScalar(scalar: Module): string {
    return `new ${this.className(scalar, this.field.type.element.name)}()`;
  }

  private listAttributes(scalar: Module): string[] {
    const { name, module } = this.field;
    const [actions, on] = [`${this.editor.fromClient("st")}.do`, `On${capitalise(module.name)}`];
    const write = `onChange={(next) => ${actions}.write${on}([${this.draft.style(this.path).string(name)}, idx], next)}`;
    const row = `<${this.scalarForm(scalar)} value={item} ${write} />`;
    return [
      `onAdd={() => ${actions}.add${capitalise(name)}${on}(${this.newScalar(scalar)})}`,
      `renderItem={(item, idx) => (\n${indented(row)}\n)}`,
    ];
  }

  private binding(): { value: string; onChange: string } {
    const { module, name } = this.field;
    const { editor } = this;
    if (module.kind === "domain") {
      const setter = `${editor.fromClient("st")}.do.set${capitalise(name)}On${capitalise(module.name)}`;
      return { value: `${editor.storeValue(`${module.name}Form`)}.${name}`, onChange: setter };
    }
    const value = editor.prop("value");
    const isFree = !isKeyword(name) && ![value, editor.prop("onChange"), "cnst"].includes(name);
    const change = isFree ? name : `${name}: next`;
    // Before 3.0 a scalar was plain data.
    const copy = this.dialect.isEarly
      ? `{ ...${value}, ${change} }`
      : `new ${editor.fromClient("cnst")}.${capitalise(module.name)}().set(${value}).set({ ${change} })`;
    return {
      value: `${value}.${name}`,
      onChange: `(${isFree ? name : "next"}) => ${editor.prop("onChange")}(${copy})`,
    };
  }

  /** File controls exist only on the shared lib's `Field`. */
  private fieldNamespace(control: string): string {
    const { draft, path, dialect } = this;
    const { element } = this.field.type;
    const shared =
      control.startsWith("File") && element.kind === "relation" ? dialect.scope(element.module.scope, "ui") : undefined;
    const current = findImport(draft.outline(path), "Field")?.statement.source;
    if (shared && current && current !== shared)
      return ensureImport(draft, path, { source: shared, name: "Field", local: "SharedField" });
    return ensureImport(draft, path, { source: shared ?? dialect.framework("ui"), name: "Field" });
  }

  add(): boolean {
    const { type, optional, hasDescription, module } = this.field;
    const { element } = type;
    if (element.kind === "scalar" && type.depth === 0 && !type.isMap && hasPart(element.module, "Template")) {
      const { value, onChange } = this.binding();
      const name = this.scalarForm(element.module);
      const present = optional ? `${value} ?? ${this.newScalar(element.module)}` : value;
      this.editor.appendChild(FORM_LAYOUT, (margin) =>
        selfClosingElement(name, [`value={${present}}`, `onChange={${onChange}}`], margin),
      );
      return true;
    }
    const found = this.control();
    if (!found || (found[0].startsWith("File") && module.kind !== "domain")) return false;
    const [control, ownAttributes] = found;
    const { value, onChange } = this.binding();
    const takesNull = !NEVER_NULLABLE.includes(control);
    const attributes = [
      `label={${this.key()}}`,
      ...(hasDescription ? [`desc={${this.key(".desc")}}`] : []),
      ...ownAttributes(),
      `value={${value}${optional && (!takesNull || type.depth > 0) ? ` ?? ${type.depth > 0 ? "[]" : "false"}` : ""}}`,
      `onChange={${onChange}}`,
      ...(optional && takesNull ? ["nullable"] : []),
    ];
    const name = `${this.fieldNamespace(control)}.${control}`;
    this.editor.appendChild(FORM_LAYOUT, (margin) => selfClosingElement(name, attributes, margin));
    return true;
  }
}
