// What the framework's own exports say about the values that pass through them.

import type { Module } from "../../akan/module";
import type { Arguments, Shape } from "../shape";
import { functionOf, LITERAL, loosened, NO_NAMES, objectOf, taking, UNKNOWN } from "../shape";
import { slicesOf } from "./client";
import type { CodeSite, ShapeContext } from "./environment";
import { listOf } from "./lists";
import { fieldPaths, modelInstance, valueOfClass } from "./models";
import { queryHelper, queryOf, schemaOf } from "./queries";
import { signalReceiver } from "./server";

const ARGUMENT_METHODS = ["arg", "opt", "param", "search", "body", "msg", "room"];
/** Types that wrap a model and keep its fields. */
const MODEL_WRAPPERS = [
  "DefaultOf",
  "DefaultInput",
  "DocumentModel",
  "PurifiedModel",
  "GetStateObject",
  "DataInputOf",
  "Doc",
];
const NONE: Arguments = () => UNKNOWN;

/** A function that takes a builder, such as `(field) => ({ … })`, as any of its arguments. */
function takingBuilder(tool: () => Shape, result?: () => Shape): Shape {
  return { parameter: () => ({ parameter: (index) => (index === 0 ? tool() : UNKNOWN), result }) };
}

/**
 * A chain such as `filter().arg(…).query(…)` or `mutation(…).body(…).exec(…)`.
 * `last` gives the shape of the final callback from the arguments declared before it.
 */
function chain(declared: readonly (() => Shape)[], last: (declared: readonly (() => Shape)[]) => Shape): Shape {
  const link = (name: string): Shape => {
    if (name === "exec" || name === "query") return taking(() => last(declared));
    if (!ARGUMENT_METHODS.includes(name)) return functionOf(() => chain(declared, last));
    return {
      parameter: (index) => (index === 0 ? LITERAL : UNKNOWN),
      result: (given) => chain([...declared, () => valueOfClass(given(1))], last),
    };
  };
  return { result: () => chain(declared, last), member: link };
}

function fieldBuilder(): Shape {
  const field: Shape = {
    parameter: (index, given) => ({
      members: NO_NAMES,
      member(option) {
        if (index !== 1 || option === "refPath") return UNKNOWN;
        if (option !== "default" && option !== "example") return LITERAL;
        const value = loosened(valueOfClass(given(0)));
        return value === UNKNOWN ? LITERAL : { ...value, result: () => value };
      },
    }),
    member: () => field,
  };
  return field;
}

function signalFactory(environment: ShapeContext, place: CodeSite): Shape {
  const { module } = place;
  const builder = (leading: (() => Shape)[]): Shape =>
    chain(leading, (declared) => ({
      receiver: () => signalReceiver(environment, place),
      parameter: (index) => loosened(declared[index]?.() ?? UNKNOWN),
    }));
  const resolved = (): Shape => (module ? modelInstance(environment, module, "document") : UNKNOWN);
  return takingBuilder(() => ({
    ...builder([]),
    member: (name) => builder(name === "resolveField" ? [resolved] : []),
  }));
}

function ofModule(environment: ShapeContext, module: Module, name: string): Shape {
  const fields = (): Shape => queryOf(environment, module);
  const path = (): Shape => ({ texts: fieldPaths(environment, module) });
  if (name === "SchemaOf") return { instance: () => schemaOf(environment, module) };
  if (name === "into")
    return takingBuilder(() =>
      objectOf({
        byField: () => taking(path),
        byArrayField: () => taking(path),
        byQuery: () => taking(() => listOf(path)),
      }),
    );
  if (name !== "from") return UNKNOWN;
  const filter = chain([], (declared) => ({
    parameter: (index) =>
      declared[index]?.() ?? (index === declared.length ? queryHelper(environment, module) : UNKNOWN),
    result: fields,
  }));
  return takingBuilder(
    () => filter,
    () => objectOf({ sort: () => ({ member: fields }) }),
  );
}

/** A component that passes the rows of one prop, such as `slice`, to callbacks in others, such as `renderItem`. */
function rowComponent(environment: ShapeContext, place: CodeSite): Shape {
  return {
    parameter(_, given) {
      const prop = (name: string): Shape => given(0).member?.(name) ?? UNKNOWN;
      const rows = (): Shape => {
        const named = prop("sliceName").text;
        const sources = [
          prop("slice"),
          prop("init"),
          prop("view"),
          named ? slicesOf(environment, place).member?.(named) : undefined,
        ];
        return sources.map((source) => source?.element?.()).find(Boolean) ?? UNKNOWN;
      };
      return {
        member(name) {
          if (name === "sliceName") return { texts: loosened(slicesOf(environment, place)).members };
          if (/^render(Option|Selected|Item|View)$/.test(name)) return taking(rows);
          if (name === "renderList") return taking(() => listOf(rows));
          return /^(type|inputType|inputStyleType|placeholder|label|title|desc)$/.test(name) ? LITERAL : UNKNOWN;
        },
      };
    },
  };
}

export function frameworkExport(environment: ShapeContext, place: CodeSite | undefined, name: string): Shape {
  if (MODEL_WRAPPERS.includes(name)) return { instance: (given) => loosened(given(0)) };
  switch (name) {
    case "ModelProps":
      return {
        instance: (given) => ({ members: NO_NAMES, member: (prop) => (prop === given(0).text ? given(1) : UNKNOWN) }),
      };
    case "ClientInit":
    case "ClientView":
    case "ClientEdit":
      return { instance: (given) => ({ element: () => given(1) }) };
    case "DataList":
      return { instance: (given) => listOf(() => given(0)) };
    case "QueryOf":
      return {
        instance: (given) =>
          given(0).model ? queryOf(environment, (given(0).model as { module: Module }).module) : UNKNOWN,
      };
    case "via":
      return takingBuilder(fieldBuilder);
    case "enumOf":
      return taking(() => LITERAL);
    case "Int":
    case "Float":
    case "ID":
      return { instance: () => LITERAL };
  }
  if (!place) return UNKNOWN;
  if (name === "Field" || name === "Load") return { member: () => rowComponent(environment, place) };
  if (name === "slice" || name === "endpoint" || name === "internal") return signalFactory(environment, place);
  return place.module ? ofModule(environment, place.module, name) : UNKNOWN;
}

/** The types and classes of JavaScript that keep or wrap a model. */
export function languageGlobal(name: string): Shape {
  switch (name) {
    case "Promise":
      return {
        instance: (given) => given(0),
        member: (method) => (method === "all" || method === "resolve" ? { result: (given) => given(0) } : UNKNOWN),
      };
    case "Awaited":
    case "NonNullable":
    case "Readonly":
    case "Required":
      return { instance: (given) => given(0) };
    case "Partial":
    case "Pick":
    case "Omit":
      return { instance: (given) => loosened(given(0)) };
    case "Array":
    case "ReadonlyArray":
      return { instance: (given) => listOf(() => given(0)) };
    case "ReturnType":
      return { instance: (given) => given(0).result?.(NONE) ?? UNKNOWN };
    case "Record":
      // Its keys are the strings of its first argument, such as an enum's values.
      return {
        instance: (given) => ({ members: loosened(given(0)).texts, member: () => given(1), element: () => given(1) }),
      };
    case "String":
    case "Boolean":
    case "Date":
      return { instance: () => LITERAL };
    default:
      return UNKNOWN;
  }
}
