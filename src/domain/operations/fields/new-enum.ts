import { classNameOf } from "../../akan/model";
import { type Module, partPath } from "../../akan/module";
import type { Dialect } from "../../editing/dialect";
import { addLabels } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { ensureImport, findImport, isNameInUse } from "../../editing/import-edits";
import { insertAt } from "../../editing/text-edit";
import { Failure } from "../../failure";
import { isObject } from "../../json";
import { suggest } from "../../text/near-matches";
import { capitalise } from "../../text/words";
import { invalidInput, isLabel } from "../inputs";
import type { Labeller } from "../label-texts";
import { requireFreeRefName } from "../shared-names";
import { exporterOf } from "../targets";
import type { Element } from "./field-type";

type EnumElement = Element & { kind: "enum" };

export function declareEnum(
  draft: Draft,
  module: Module,
  field: string,
  values: string[],
  dialect: Dialect,
): EnumElement {
  const path = partPath(module, "constant");
  if (
    values.length === 0 ||
    values.includes("") ||
    values.includes("__proto__") ||
    new Set(values).size < values.length
  ) {
    throw invalidInput('"values" needs at least one value, each different and none empty.');
  }
  const name = classNameOf(module, "full") + capitalise(field);
  const refName = module.name + capitalise(field);
  const outline = draft.outline(path);
  if (
    isNameInUse(draft, path, name) ||
    findImport(draft.outline(partPath(module, "dictionary")), name) ||
    exporterOf(draft, module.scope, [name])
  ) {
    throw new Failure("primitive-enum-exists", `The name ${name} is taken.`, {
      path,
      next: outline.enums.some((known) => known.name === name)
        ? `To use it, add a field with the type "${name}".`
        : "Give the field another name.",
    });
  }
  requireFreeRefName(draft.project, module.scope, "enum", refName);
  const style = draft.style(path);
  const enumOf = ensureImport(draft, path, { source: dialect.framework("base"), name: "enumOf" });
  const code = `export class ${name} extends ${enumOf}(${style.string(refName)}, ${style.strings(values)} as const) {}`;
  const { enums, models, imports } = draft.outline(path);
  const firstModel = models[0]?.start ?? 0;
  // It goes after a statement, and not before one, which would part that from its comment.
  const previous = enums.findLast(({ end }) => end <= firstModel) ?? imports.findLast(({ end }) => end <= firstModel);
  const comment = /^[ \t]*\/\/[^\r\n]*/.exec(draft.text(path).slice(previous?.end))?.[0] ?? "";
  const laidOut = style.layOut(code);
  draft.edit(
    path,
    [previous ? insertAt(previous.end + comment.length, `\n\n${laidOut}`) : insertAt(firstModel, `${laidOut}\n\n`)],
    code,
  );
  return { kind: "enum", name, module, refName, values, isNumeric: false };
}

export function labelEnum(draft: Draft, element: EnumElement, labeller: Labeller, given: unknown = {}): void {
  if (!isObject(given) || !Object.values(given).every(isLabel)) {
    throw invalidInput('"valueLabels" must be an object such as {"ready":{"ko":"출하"}}.');
  }
  const labels = new Map(Object.entries(given as Record<string, string>));
  const unknown = [...labels.keys()].find((value) => !element.values.includes(value));
  if (unknown) throw invalidInput(`"${unknown}" is not among the values.`, suggest(unknown, element.values));
  addLabels(
    draft,
    element.module,
    { name: "enum", enumClass: element },
    element.values.map((value) => labeller.entry(value, labels.get(value))),
  );
}
