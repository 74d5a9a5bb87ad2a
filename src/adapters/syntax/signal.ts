import type { CallExpression, ObjectProperty } from "oxc-parser";
import type { Named, SignalArgument, SignalClass, SignalEntry, SignalOptions } from "../../domain/syntax/outline";
import {
  type ChainLink,
  callChain,
  dottedName,
  isFunction,
  type MaybeNode,
  propertiesOf,
  propertyOf,
  spanOf,
  stringValue,
  typeNameOf,
} from "./ast";
import type { ParsedFile } from "./parsed-file";

const ARGUMENT_KINDS: readonly string[] = ["param", "search", "body", "msg", "room", "with"];

export function readSignal(
  named: Named,
  role: SignalClass["role"],
  call: CallExpression,
  file: ParsedFile,
): SignalClass {
  const values = call.arguments.map((argument) => file.resolve(argument));
  const options = role === "slice" ? values[1] : undefined;
  const guardMap = file.resolve(propertyOf(options, "guards"));
  const guards = propertiesOf(guardMap);
  const builder = file.builder(values.find(isFunction), (property, name) => readEntry(property, name, role, file));
  for (const entry of builder?.object.items ?? []) {
    entry.kind = builder?.destructured?.items.find(({ local }) => local === entry.kind)?.name ?? entry.kind;
  }
  return {
    name: named.name,
    start: named.start,
    end: named.end,
    role,
    guards:
      guards.length > 0 ? Object.fromEntries(guards.map(([key, value]) => [key, guardNames(value, file)])) : undefined,
    guardSpans: Object.fromEntries(guards.map(([key, value]) => [key, spanOf(value)])),
    hasUnreadGuards: hasUnreadKeys(options) || hasUnreadKeys(guardMap),
    options: readOptions(options),
    extendsLib: call.arguments.some(({ type }) => type === "SpreadElement"),
    builder,
  };
}

function hasUnreadKeys(object: MaybeNode): boolean {
  if (!object) return false;
  return object.type !== "ObjectExpression" || object.properties.length > propertiesOf(object).length;
}

function readOptions(object: MaybeNode): SignalOptions | undefined {
  if (!object) return undefined;
  const values = Object.fromEntries(propertiesOf(object).map(([key, value]) => [key, spanOf(value)]));
  return { start: object.start, end: object.end, values };
}

function guardNames(value: MaybeNode, file: ParsedFile): string[] {
  const node = file.resolve(value);
  const guards = node?.type === "ArrayExpression" ? node.elements : [value];
  return guards.flatMap((guard) => (guard ? [file.text.slice(guard.start, guard.end)] : []));
}

function readEntry(property: ObjectProperty, name: string, role: SignalClass["role"], file: ParsedFile): SignalEntry {
  const chain = callChain(property.value);
  const [first, second] = chain?.first.arguments ?? [];
  const options = file.resolve(role === "slice" ? first : second);
  const guards = propertyOf(options, "guards");
  return {
    name,
    start: property.start,
    end: property.end,
    keyEnd: property.key.end,
    kind: (chain && file.calleeName(chain.first)) ?? "unknown",
    returns: role === "endpoint" && first ? typeNameOf(first, file.text) : undefined,
    guards: guards && guardNames(guards, file),
    hasUnreadOptions: !chain || hasUnreadKeys(options),
    options: readOptions(options),
    arguments: (chain?.links ?? [])
      .filter(({ method }) => ARGUMENT_KINDS.includes(method))
      .map((link) => readArgument(link, file)),
  };
}

export function readArgument({ method: kind, call }: ChainLink, file: ParsedFile): SignalArgument {
  const [name, type, options] = call.arguments;
  const nullable = propertyOf(call.arguments.at(-1), "nullable");
  const optional = kind === "search" || kind === "opt" || (nullable?.type === "Literal" && nullable.value === true);
  const span = spanOf(name ?? call);
  if (kind === "with") return { kind, span, name: dottedName(name) ?? "", optional };
  const hasUnreadOptions = hasUnreadKeys(options) || (nullable !== undefined && nullable?.type !== "Literal");
  return { kind, span, name: stringValue(name) ?? "", type: typeNameOf(type, file.text), optional, hasUnreadOptions };
}
