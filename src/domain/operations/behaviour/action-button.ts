// The component of a Util that calls a mutation's store action.

import type { Module } from "../../akan/module";
import { partPath } from "../../akan/module";
import type { CodeStyle } from "../../editing/code-style";
import { appendComponent } from "../../editing/component-edits";
import { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { ensureImport } from "../../editing/import-edits";
import { indented } from "../../editing/long-lines";
import { capitalise } from "../../text/words";
import { invalidInput } from "../inputs";
import { requireCreatableSurface } from "../scaffolds/surfaces";
import type { Argument } from "./arguments";
import { TypeWriter } from "./arguments";
import { verbOf } from "./document-method";

/** The `Field` member that asks for a value, and the code of the value that it starts with. */
function inputOf(
  { type: { element, depth } }: Argument,
  style: CodeStyle,
): [control: string, initial: string] | undefined {
  if (depth > 0) return undefined;
  if (element.kind === "enum") {
    const [first] = element.values;
    return first === undefined ? undefined : ["ToggleSelect", element.isNumeric ? first : style.string(first)];
  }
  if (element.name === "String") return ["Text", style.string("")];
  if (element.name === "Boolean") return ["Switch", "false"];
  return element.name === "Int" || element.name === "Float" ? ["Number", "0"] : undefined;
}

/** It asks for texts, numbers, booleans and enum values. The other arguments, such as ids, are its props. */
export function addActionButton(draft: Draft, module: Module, mutation: string, args: readonly Argument[]): void {
  const dialect = Dialect.near(draft.project, module);
  const scalar = args.find(({ type }) => type.element.kind === "scalar");
  if (scalar) throw invalidInput(`A Util takes no scalar as a prop, so there can be no button for "${scalar.name}".`);
  const path = partPath(module, "Util");
  if (!draft.project.entry(path)) {
    if (!dialect.isAtLeast("3.0.0")) {
      draft.warn("primitive-util-component-manual", `There is no Util, so add a button for ${mutation} by hand.`, path);
      return;
    }
    requireCreatableSurface(module, "Util", dialect);
    draft.create(path, dialect.style.code`"use client";\n`, dialect.style);
  }
  const style = draft.style(path);
  const { code } = style;
  const types = new TypeWriter(draft, module, "Util", dialect);
  const fromClient = (name: string): string =>
    ensureImport(draft, path, { source: dialect.scope(module.scope, "client"), name });
  const key = `${module.name}.signal.${mutation}`;
  const [states, controls, passed, missing]: [string[], string[], string[], string[]] = [[], [], [], []];
  for (const argument of args) {
    const { name, type, optional } = argument;
    const [control, initial = ""] = inputOf(argument, style) ?? [];
    // An optional value is sent only once it has been given.
    passed.push(control === "Text" && optional ? `${name} || undefined` : name);
    if (!control) continue;
    if (control === "Text" && !optional) missing.push(`!${name}`);
    const isUnset = optional && control !== "Text";
    const annotation = isUnset || control === "ToggleSelect" ? `<${types.annotation(type)}>` : "";
    const useState = ensureImport(draft, path, { source: "react", name: "useState" });
    states.push(code`const [${name}, set${capitalise(name)}] = ${useState}${annotation}(${isUnset ? "" : initial});`);
    const attributes = [
      code`label={l("${key}.arg.${name}")}`,
      ...(control === "ToggleSelect" ? [`items={${types.declared(type)}}`] : []),
      `value={${name}${isUnset ? ` ?? ${control === "Switch" ? "false" : "null"}` : ""}}`,
      // The control infers its value type from its props, and passing the state's setter directly would break that.
      control === "ToggleSelect"
        ? `onChange={(next) => set${capitalise(name)}(next${isUnset ? " ?? undefined" : ""})}`
        : `onChange={set${capitalise(name)}}`,
      ...(optional && control !== "Switch" ? ["nullable"] : []),
    ];
    controls.push(`<${types.fromFramework("ui", "Field")}.${control} ${attributes.join(" ")} />`);
  }
  const attributes = [
    'type="button"',
    dialect.isEarly ? 'className="btn"' : `className={${types.fromFramework("ui", "buttonRecipe")}()}`,
    ...(missing.length > 0 ? [`disabled={${missing.join(" || ")}}`] : []),
    `onClick={() => void ${fromClient("st")}.do.${mutation}(${passed.join(", ")})}`,
  ];
  const button = code`<button ${attributes.join(" ")}>\n  {l("${key}")}\n</button>`;
  const markup =
    controls.length > 0
      ? `<div className="flex flex-col gap-2">\n${indented([...controls, button].join("\n"))}\n</div>`
      : button;
  const props = args.filter((argument) => !inputOf(argument, style));
  appendComponent(draft, path, {
    name: capitalise(verbOf(module, mutation)),
    props: props.map((prop) => types.parameters([prop])),
    statements: [code`const { l } = ${fromClient("usePage")}();`, ...states, code`return (\n${indented(markup)}\n);`],
  });
}
