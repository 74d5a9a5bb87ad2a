import type { CallExpression, ObjectProperty } from "oxc-parser";
import type { EnumClass, Field, FieldKind, ModelClass, Named } from "../../domain/syntax/outline";
import {
  callChain,
  dottedName,
  isFunction,
  keyList,
  propertiesOf,
  propertyList,
  propertyOfKey,
  spanOf,
  stringValue,
  typeNameOf,
} from "./ast";
import type { ParsedFile } from "./parsed-file";

const MARKED_KINDS: readonly string[] = ["hidden", "secret", "visual"];

// No object literal here starts with a spread: V8 gives each such copy its own hidden class, which slows every read.
export function readModel({ name, start, end }: Named, call: CallExpression, file: ParsedFile): ModelClass {
  const model: ModelClass = {
    name,
    start,
    end,
    bases: [],
    extendsLib: false,
    isOpen: false,
    builder: undefined,
    lightFields: undefined,
  };
  for (const argument of call.arguments) {
    const node = file.resolve(argument);
    if (argument.type === "SpreadElement") model.extendsLib = true;
    else if (node?.type === "ArrayExpression") model.lightFields = keyList(node);
    else if (isFunction(node)) {
      // After a field list or a second class, the builder makes computed fields, whatever it calls its parameter.
      const resolves = model.lightFields !== undefined || model.bases.length > 1;
      model.builder = file.builder(node, (property, name) => readField(property, name, resolves, file));
      model.isOpen ||= model.builder === undefined || model.builder.object.opaque.length > 0;
    } else if (node?.type === "Identifier" || node?.type === "MemberExpression")
      model.bases.push(dottedName(node) ?? "");
    else model.isOpen = true;
  }
  model.isOpen ||= model.builder === undefined;
  return model;
}

function readField(property: ObjectProperty, name: string, resolves: boolean, file: ParsedFile): Field {
  const chain = callChain(file.resolve(property.value));
  const callee = chain?.first.callee;
  const mark = callee?.type === "MemberExpression" && !callee.computed ? callee.property.name : "";
  const optional = chain?.links.find(({ method }) => method === "optional");
  const field: Field = {
    name,
    start: property.start,
    end: property.end,
    keyEnd: property.key.end,
    kind: MARKED_KINDS.includes(mark) ? (mark as FieldKind) : resolves ? "resolve" : "field",
    type: typeNameOf(chain?.first.arguments[0], file.text),
    optional: optional !== undefined,
    options: undefined,
    optionSpans: undefined,
    call: undefined,
  };
  const [type, options] = chain?.first.arguments ?? [];
  if (chain && type)
    field.call = {
      callee: spanOf(chain.first.callee),
      type: spanOf(type),
      options: options?.type === "ObjectExpression" ? propertyList(options, propertyOfKey) : undefined,
      optional: optional && { start: optional.start, end: optional.call.end },
      end: chain.first.end,
    };
  if (options) {
    field.options = {};
    field.optionSpans = {};
    for (const [key, { start, end }] of propertiesOf(file.resolve(options))) {
      field.options[key] = file.text.slice(start, end);
      field.optionSpans[key] = { start, end };
    }
  }
  return field;
}

export function readEnum({ name, start, end }: Named, call: CallExpression, file: ParsedFile): EnumClass {
  const refName = stringValue(file.resolve(call.arguments[0])) ?? "";
  const array = file.resolve(call.arguments[1]);
  if (array?.type !== "ArrayExpression") {
    return {
      name,
      start,
      end,
      refName,
      values: { items: [], opaque: [], ...spanOf(call) },
      includes: [],
      isOpen: true,
    };
  }
  const includes = array.elements.flatMap((element) => {
    const spread = element?.type === "SpreadElement" ? dottedName(element.argument) : undefined;
    return spread?.endsWith(".values") ? [spread.slice(0, -".values".length)] : [];
  });
  const values = keyList(array);
  return { name, start, end, refName, values, includes, isOpen: values.opaque.length > includes.length };
}
