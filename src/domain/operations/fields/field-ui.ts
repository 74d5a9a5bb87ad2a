// The control and the row that show a field in a module's components.

import { classNameOf, fieldsOf } from "../../akan/model";
import { hasPart, type Module, partPath, scopeIdentifier } from "../../akan/module";
import { ComponentEditor, selfClosingElement } from "../../editing/component-edits";
import type { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { ensureImport, findImport } from "../../editing/imports";
import { fits, indented } from "../../editing/long-lines";
import { capitalise } from "../../text/words";
import { surfaceScaffold } from "../scaffolds/surfaces";
import { isKeyword } from "../targets";
import { isInLight } from "./declarations";
import type { FieldType } from "./field-type";
import { pickerSlice } from "./picker-slice";

export interface ShownField {
  module: Module;
  name: string;
  type: FieldType;
  optional: boolean;
  hasDescription: boolean;
}

export type FieldSurface = "Template" | "View" | "Unit";

const FORM_LAYOUT = "Layout.Template";
/** Where the content of a row stands in a scaffolded component. */
const ROW_MARGIN = " ".repeat(8);
const INLINE_PARENTS = /^(p|span|h[1-6]|label|button|b|i|strong|em)$/;
const BASE_CONTROLS: Record<string, string> = {
  String: "Text",
  ID: "Text",
  Int: "Number",
  Float: "Number",
  Date: "Date",
  Boolean: "Switch",
};
const NEVER_NULLABLE = ["Switch", "MultiToggleSelect", "TextList", "Files"];

/** The field that stands for a model in a list: its first text that a relation carries. */
function captionOf(draft: Draft, module: Module): string | undefined {
  const caption = fieldsOf(draft.project, module, "model").fields.find((declared) => {
    const { type, kind, optional } = declared.field;
    const isText = type.name === "String" && type.depth === 0 && kind === "field" && !optional;
    return isText && (module.kind === "scalar" || isInLight(draft, module, declared));
  })?.field.name;
  return caption ?? (module.kind === "domain" ? "id" : undefined);
}

/** A class of `owner` as a file of `from` names it, after its `cnst.`. */
export function classPath(from: Module, owner: Module, name: string): string {
  return owner.scope.path === from.scope.path ? name : `${scopeIdentifier(owner.scope)}.${name}`;
}

class SurfaceWriter {
  constructor(
    private readonly draft: Draft,
    private readonly path: string,
    private readonly editor: ComponentEditor,
    private readonly field: ShownField,
    private readonly dialect: Dialect,
  ) {}

  private key(suffix = ""): string {
    return `${this.editor.translator()}(${this.draft.style(this.path).string(`${this.field.module.name}.${this.field.name}${suffix}`)})`;
  }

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

  /** The namespace of a scalar's components. */
  private componentsOf(scalar: Module): string {
    const source = this.dialect.scope(scalar.scope, "client");
    const name = capitalise(scalar.name);
    const bound = findImport(this.draft.outline(this.path), name)?.statement.source;
    // A scalar may be named like one of the framework's components.
    const local = name === "Field" || (bound && !bound.endsWith("/client")) ? `${name}Scalar` : name;
    return ensureImport(this.draft, this.path, { source, name, local });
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

  addControl(): boolean {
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

  private display(value: string): string {
    const { type, optional } = this.field;
    const { element, depth, isMap } = type;
    const { code } = this.draft.style(this.path);
    const caption =
      element.kind === "scalar" || element.kind === "relation" ? captionOf(this.draft, element.module) : "";
    if (isMap) return `JSON.stringify([...${optional ? `(${value} ?? [])` : value}])`;
    if (depth > 1 || caption === undefined || element.name === "Any") return `JSON.stringify(${value})`;
    const one = (item: string, dot: string): string => {
      if (element.kind === "enum") {
        const text = `${this.editor.translator()}(\`${element.refName}.\${${item}}\`)`;
        return dot === "." ? text : `${item} === null ? null : ${text}`;
      }
      if (caption) return `${item}${dot}${caption}`;
      if (element.name === "Date") return code`${item}${dot}format("YYYY-MM-DD")`;
      return element.name === "Boolean" ? code`${item} ? "✓" : "✗"` : item;
    };
    const dot = optional ? "?." : ".";
    if (depth === 0) return one(value, dot);
    const each = element.name === "Boolean" ? `(${one("item", ".")})` : one("item", ".");
    return code`${value}${dot}${each === "item" ? "" : `map((item) => ${each}).`}join(", ")`;
  }

  /** A scalar, or each of a list of them, shown by its own Unit. Undefined where it has none. */
  private units(value: string): string | undefined {
    const { element, depth, isMap } = this.field.type;
    if (element.kind !== "scalar" || isMap || depth > 1) return undefined;
    const { module } = element;
    const unitPath = partPath(module, "Unit");
    const exported = this.draft.project.outline(unitPath)?.exports.map(({ name }) => name);
    const unit = this.draft.project
      .details(unitPath, "components")
      ?.find(
        ({ name, props }) =>
          exported?.includes(name) &&
          props.some((prop) => prop.name === module.name) &&
          props.every((prop) => [module.name, "className", "href"].includes(prop.name)),
      );
    if (!unit) return undefined;
    const tag = `${this.componentsOf(module)}.Unit.${unit.name}`;
    const { optional } = this.field;
    if (depth === 1)
      return `{${value}${optional ? "?" : ""}.map((item, idx) => (\n  <${tag} key={idx} ${module.name}={item} />\n))}`;
    const shown = `<${tag} ${module.name}={${value}} />`;
    if (!optional) return shown;
    const oneLine = `{${value} ? ${shown} : null}`;
    return fits(ROW_MARGIN, oneLine) ? oneLine : `{${value} ? (\n  ${shown}\n) : null}`;
  }

  addRow(): boolean {
    const value = `${this.editor.prop(this.field.module.name)}.${this.field.name}`;
    const units = this.units(value);
    const shown = units ?? `{${this.display(value)}}`;
    const label = `{${this.key()}}`;
    const parent = this.editor.container()?.name ?? "";
    const tag = INLINE_PARENTS.test(parent) ? "span" : parent === "ul" || parent === "ol" ? "li" : "div";
    this.editor.appendChild(undefined, (margin) => {
      const isOneLine = fits(`${margin}  `, `${label}: ${shown}`);
      const content = units ? `${label}\n${shown}` : isOneLine ? `${label}: ${shown}` : `${label}:{" "}\n${shown}`;
      return `<${tag}>\n${indented(content)}\n</${tag}>`;
    });
    return true;
  }
}

/** Shows a field on a surface, creating the file where it is absent. What it cannot do becomes a warning. */
export function showField(draft: Draft, field: ShownField, surface: FieldSurface, dialect: Dialect): void {
  const { module } = field;
  const path = partPath(module, surface);
  if (!draft.project.entry(path) && dialect.isAtLeast("3.0.0"))
    draft.create(path, surfaceScaffold(module, surface, dialect), dialect.style);
  const components = draft.project.entry(path) ? draft.details(path, "components").filter(({ root }) => root) : [];
  const withProps = (...names: string[]): typeof components =>
    components.filter(({ props }) => names.every((name) => props.some((prop) => prop.name === name)));
  const withForm = components.filter(({ locals }) =>
    locals.some(({ callee }) => callee === `st.use.${module.name}Form()`),
  );
  const forms =
    module.kind === "scalar"
      ? withProps("value", "onChange")
      : [...components.filter(({ name }) => name === "General"), ...withForm];
  const candidates = surface === "Template" ? forms : withProps(module.name);
  const component = candidates.find(({ name }) => name === "General" || name === "Card") ?? candidates[0];
  const editor = component && new ComponentEditor(draft, path, component.name, dialect.scope(module.scope, "client"));
  const writer = editor && new SurfaceWriter(draft, path, editor, field, dialect);
  if (surface === "Template" ? writer?.addControl() : writer?.addRow()) return;
  const cause = writer
    ? "The framework has no ready control for this type"
    : `No component here shows a ${module.name}`;
  draft.warn(
    `primitive-${surface.toLowerCase()}-component-manual`,
    `${cause}, so add "${field.name}" to the ${surface} by hand.`,
    path,
  );
}
