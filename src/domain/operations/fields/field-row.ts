import { partPath } from "../../akan/module";
import { fits, indented } from "../../editing/long-lines";
import { captionOf, SurfaceWriter } from "./surface-writer";

/** Where the content of a row stands in a scaffolded component. */
const ROW_MARGIN = " ".repeat(8);
const INLINE_PARENTS = /^(p|span|h[1-6]|label|button|b|i|strong|em)$/;

/** Adds the row that displays a field to a View or a Unit. */
export class RowWriter extends SurfaceWriter {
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

  add(): boolean {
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
