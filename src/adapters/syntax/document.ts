import type { CallExpression, ObjectProperty } from "oxc-parser";
import type { Filter, FilterClass, List, Named, Span } from "../../domain/syntax/outline";
import { callChain, isFunction, propertyList, propertyOfKey, spanOf } from "./ast";
import type { ParsedFile } from "./parsed-file";
import { readArgument } from "./signal";

/** The queries and sorts of a class made by `from`. */
export function readFilters(named: Named, call: CallExpression, file: ParsedFile): FilterClass {
  const builder = file.builder(
    call.arguments.map((argument) => file.resolve(argument)).find(isFunction),
    (property, name) => ({
      name,
      ...spanOf(property),
      keyEnd: property.key.end,
      object: file.resolve(property.value),
    }),
  );
  const listAt = <T extends Span>(
    key: string,
    read: (property: ObjectProperty, name: string) => T,
  ): List<T> | undefined => {
    const object = builder?.object.items.find(({ name }) => name === key)?.object;
    return object?.type === "ObjectExpression" ? propertyList(object, read) : undefined;
  };
  const [queries, sorts] = [
    listAt("query", (property, name) => readFilter(property, name, file)),
    listAt("sort", propertyOfKey),
  ];
  const unread = builder?.object.items.some(({ object }) => object?.type !== "ObjectExpression") ?? true;
  return {
    name: named.name,
    start: named.start,
    end: named.end,
    extendsLib: call.arguments.some(({ type }) => type === "SpreadElement"),
    builder: builder && {
      ...builder,
      object: { ...builder.object, items: builder.object.items.map(({ object: _, ...key }) => key) },
    },
    queries,
    sorts,
    isOpen: unread || [builder?.object, queries, sorts].some((list) => list && list.opaque.length > 0),
  };
}

function readFilter(property: ObjectProperty, name: string, file: ParsedFile): Filter {
  const links = callChain(property.value)?.links ?? [];
  return {
    name,
    start: property.start,
    end: property.end,
    keyEnd: property.key.end,
    arguments: links
      .filter(({ method }) => method === "arg" || method === "opt")
      .map((link) => readArgument(link, file)),
  };
}
