import type { Component, JsxElement } from "../syntax/outline";
import { indentAt } from "../text/lines";
import { isUsedIn } from "./builders";
import type { Draft } from "./draft";
import { ensureImport, freeName, isNameInUse } from "./import-edits";
import { insertMembers } from "./list-edits";
import { fits, indented } from "./long-lines";
import { contains, insertAt, replaceSpan, startsLine } from "./text-edit";

/** Edits one component of a file, which it finds again after each edit. */
export class ComponentEditor {
  constructor(
    private readonly draft: Draft,
    private readonly path: string,
    private readonly name: string,
    /** The scope's client entry, where `st` and `usePage` come from. */
    private readonly clientSource: string,
  ) {}

  private get component(): Component {
    return this.draft.details(this.path, "components").find(({ name }) => name === this.name) as Component;
  }

  prop(name: string): string | undefined {
    return this.component.props.find((prop) => prop.name === name)?.local;
  }

  fromClient(name: string, isType = false): string {
    return ensureImport(this.draft, this.path, { source: this.clientSource, name, isType });
  }

  /** The component's name for the translator `l`, which is declared if it has none. */
  translator(): string {
    const usePage = this.fromClient("usePage");
    const page = this.component.locals.find(({ callee }) => callee === `${usePage}()`);
    const bound = page?.destructured?.items.find(({ name }) => name === "l")?.local ?? (page?.name && `${page.name}.l`);
    if (bound) return bound;
    const name = this.freeLocal("l");
    const binding = name === "l" ? name : `l: ${name}`;
    if (page?.destructured) {
      const { draft, path } = this;
      const before = page.destructured.items[0] ?? page.destructured.opaque[0];
      draft.edit(path, insertMembers(draft.text(path), page.destructured, [binding], draft.style(path), { before }));
    } else this.declare(`const { ${binding} } = ${usePage}()`);
    return name;
  }

  /** The component's name for a store value such as `plantForm`, which is declared if it has none. */
  storeValue(key: string): string {
    const call = `${this.fromClient("st")}.use.${key}()`;
    const bound = this.component.locals.find(({ callee, name }) => name && callee === call)?.name;
    if (bound) return bound;
    const name = this.freeLocal(key);
    this.declare(`const ${name} = ${call}`);
    return name;
  }

  private freeLocal(name: string): string {
    const { component } = this;
    const isProp = (candidate: string): boolean => component.props.some(({ local }) => local === candidate);
    return freeName(
      name,
      (candidate) => isProp(candidate) || isUsedIn(this.draft.text(this.path), component, candidate),
    );
  }

  /** The element that new children go into. */
  container(preferred?: string): JsxElement | undefined {
    const { component } = this;
    return (
      this.draft
        .details(this.path, "elements")
        .find((element) => element.name === preferred && contains(component, element)) ?? component.root
    );
  }

  /** `render` gets the margin, to decide where lines break. */
  appendChild(preferred: string | undefined, render: (margin: string) => string): void {
    const { draft, path } = this;
    this.openRoot(preferred);
    const parent = this.container(preferred) as JsxElement;
    const text = draft.text(path);
    const style = draft.style(path);
    const outer = indentAt(text, parent.start);
    const lastChild = parent.children.findLast(
      ({ start }) => "<{".includes(text.charAt(start)) && startsLine(text, start),
    );
    const margin = lastChild ? indentAt(text, lastChild.start) : outer + style.indent;
    const code = render(margin);
    const child = `\n${margin}${style.layOut(code, margin)}\n${outer}`;
    const essence = code.replace(/\s+/g, "");
    if (parent.closingStart === undefined) {
      const end = parent.start + text.slice(parent.start, parent.end).replace(/\s*\/>$/, "").length;
      draft.edit(path, [replaceSpan({ start: end, end: parent.end }, `>${child}</${parent.name}>`)], essence);
      return;
    }
    const contentEnd = parent.start + text.slice(parent.start, parent.closingStart).trimEnd().length;
    const first = parent.children[0];
    const opening =
      first && !text.slice(parent.start, first.start + 2).includes("\n") ? [insertAt(first.start, `\n${margin}`)] : [];
    draft.edit(path, [...opening, replaceSpan({ start: contentEnd, end: parent.closingStart }, child)], essence);
  }

  /** Gives the returned element lines of its own, and a fragment around it where it takes no children. */
  private openRoot(preferred?: string): void {
    const { draft, path } = this;
    const parent = this.container(preferred) as JsxElement;
    const text = draft.text(path);
    const style = draft.style(path);
    const takesChildren = parent.closingStart !== undefined || parent.name === preferred || parent.name === "div";
    const isInline = !startsLine(text, parent.start) && parent.start === this.component.root?.start;
    if (takesChildren && !isInline) return;
    const outer = indentAt(text, parent.start);
    const deeper = (code: string): string => shifted(code, style.indent);
    let code = text.slice(parent.start, parent.end);
    if (!takesChildren) code = `<>\n${outer}${style.indent}${deeper(code)}\n${outer}</>`;
    if (isInline) code = `(\n${outer}${style.indent}${deeper(code)}\n${outer})`;
    draft.edit(path, [replaceSpan(parent, code)]);
  }

  private declare(statement: string): void {
    const { draft, path } = this;
    const { body, start, locals } = this.component;
    const text = draft.text(path);
    const style = draft.style(path);
    const outer = indentAt(text, start);
    const semicolon = style.semicolons ? ";" : "";
    const margin =
      locals[0] && startsLine(text, locals[0].start) ? indentAt(text, locals[0].start) : outer + style.indent;
    const line = `\n${margin}${statement}${semicolon}`;
    if (body.isBlock) {
      const isOneLine = !/^[ \t]*\r?\n/.test(text.slice(body.start + 1, body.end));
      draft.edit(path, [insertAt(body.start + 1, isOneLine ? `${line}\n${margin}` : line)]);
      return;
    }
    const returned = shifted(text.slice(body.start, body.end), style.indent);
    draft.edit(path, [replaceSpan(body, `{${line}\n${margin}return ${returned}${semicolon}\n${outer}}`)]);
  }
}

/** Indents code by one level, unless that could change the text of a template literal. */
export function shifted(code: string, indent: string): string {
  return code.split("\n").some((line) => line.split("`").length % 2 === 0)
    ? code
    : code.replace(/\n(?=[^\r\n])/g, `\n${indent}`);
}

export function selfClosingElement(name: string, attributes: readonly string[], margin: string): string {
  const oneLine = `<${name} ${attributes.join(" ")} />`;
  return !oneLine.includes("\n") && fits(margin, oneLine)
    ? oneLine
    : `<${name}\n${indented(attributes.join("\n"))}\n/>`;
}

export interface NewComponent {
  name: string;
  /** Each as its interface declares it, such as `plantId: string`. */
  props: readonly string[];
  statements: readonly string[];
}

/** Exports a component at the end of a file, and returns its name there: a numbered one, where its own is in use. */
export function appendComponent(draft: Draft, path: string, component: NewComponent): string {
  const { props, statements } = component;
  const name = freeName(component.name, (candidate) =>
    [candidate, `${candidate}Props`].some((each) => isNameInUse(draft, path, each)),
  );
  const [text, style] = [draft.text(path), draft.style(path)];
  const members = props.map((prop) => style.code`  ${prop};\n`).join("");
  const declaration = props.length > 0 ? `interface ${name}Props {\n${members}}\n` : "";
  const parameter =
    props.length > 0 ? `{ ${props.map((prop) => /^\w+/.exec(prop)?.[0]).join(", ")} }: ${name}Props` : "";
  const code = style.code`${declaration}export const ${name} = (${parameter}) => {\n${indented(statements.join("\n"))}\n};`;
  const end = { start: text.trimEnd().length, end: text.length };
  draft.edit(path, [replaceSpan(end, `\n\n${style.layOut(code)}\n`)], code);
  return name;
}
