import type { Node, ObjectProperty } from "oxc-parser";
import type { Dictionary, Label, Stage, Translation } from "../../domain/syntax/outline";
import {
  type ChainLink,
  callChain,
  dottedName,
  isFunction,
  keyList,
  type MaybeNode,
  propertyList,
  returnedBy,
  stringValue,
  unwrap,
} from "./ast";
import type { ParsedFile } from "./parsed-file";

const FACTORIES: readonly string[] = ["modelDictionary", "scalarDictionary", "serviceDictionary"];

export function readDictionary(value: Node, file: ParsedFile): Dictionary | undefined {
  const chain = callChain(value);
  if (!chain) return undefined;
  const { first, links } = chain;
  if (!FACTORIES.includes(file.calleeName(first) ?? "")) return undefined;
  const list = file.resolve(first.arguments[0]);
  const isPlain = list?.type === "ArrayExpression" && list.elements.every((item) => stringValue(item) !== undefined);
  const languageList = isPlain ? keyList(list) : undefined;
  return {
    start: first.start,
    end: (links.at(-1)?.call ?? first).end,
    languages: first.arguments.length === 0 ? ["en"] : languageList?.items.map(({ name }) => name),
    languageList,
    argumentsEnd: first.end - 1,
    extendsLib: first.arguments.length > 1,
    stages: links.map((link) => readStage(link, file)),
  };
}

function readStage({ method, call, start }: ChainLink, file: ParsedFile): Stage {
  const type = call.typeArguments?.params[0];
  const last = call.arguments.at(-1);
  const builder = file.builder(last, (property, name) => readLabel(property, name, file));
  const object = builder ? undefined : file.resolve(last);
  return {
    name: method,
    start,
    end: call.end,
    refName: method === "enum" ? stringValue(file.resolve(call.arguments[0])) : undefined,
    typeArgument: type?.type === "TSTypeReference" ? dottedName(type.typeName) : undefined,
    builder,
    entries:
      object?.type === "ObjectExpression"
        ? propertyList(object, (property, name) => readLabel(property, name, file))
        : undefined,
    translations: builder ? [] : collectTranslations(object, []),
  };
}

function readLabel({ start, end, key, value }: ObjectProperty, name: string, file: ParsedFile): Label {
  const named = callChain(value)?.links.find(({ method }) => method === "arg")?.call.arguments[0];
  return {
    name,
    start,
    end,
    keyEnd: key.end,
    translations: collectTranslations(value, []),
    arguments: named && file.builder(named, (property, key) => readLabel(property, key, file)),
  };
}

function collectTranslations(wrapped: MaybeNode, found: Translation[]): Translation[] {
  const node = unwrap(wrapped);
  if (node?.type === "ArrayExpression") {
    const { start, end, elements } = node;
    if (elements.every((element) => element?.type !== "SpreadElement"))
      found.push({
        start,
        end,
        size: elements.length,
        texts: elements.map((text) => ({
          start: (text ?? node).start,
          end: (text ?? node).end,
          value: stringValue(text),
        })),
      });
  } else if (node?.type === "CallExpression") {
    const { callee } = node;
    if (callee.type === "MemberExpression") {
      // The array in `["a", "b"].join(" ")` is no translation.
      if (callee.object.type !== "CallExpression") return found;
      collectTranslations(callee.object, found);
    }
    for (const argument of node.arguments) collectTranslations(argument, found);
  } else if (node?.type === "ObjectExpression") {
    for (const property of node.properties)
      if (property.type === "Property") collectTranslations(property.value, found);
  } else if (isFunction(node)) collectTranslations(returnedBy(node), found);
  return found;
}
