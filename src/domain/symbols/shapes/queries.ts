// Objects whose keys are a model's fields: queries, updates, projections, sorts and indexes.

import type { Module } from "../../akan/module";
import { linkTo } from "../links";
import type { Namespace, Shape } from "../shape";
import { KNOWN, loosened, NO_NAMES, objectOf, taking, UNKNOWN } from "../shape";
import type { ShapeContext } from "./environment";
import { listOf } from "./lists";
import { fieldPaths, fieldValue, modelInstance, stepsOfPath } from "./models";

function isOperator(name: string): boolean {
  return name.startsWith("$");
}

/** What a query holds for one field: a value, a list of them, or operators on them. */
function condition(environment: ShapeContext, value: Shape): Shape {
  const one = value.element?.() ?? value;
  if (one.model) return queryOf(environment, one.model.module);
  const shape: Shape = { texts: one.texts, members: NO_NAMES, member: () => shape, element: () => shape };
  return shape;
}

export function queryOf(environment: ShapeContext, module: Module): Shape {
  const paths = fieldPaths(environment, module);
  const shape: Shape = {
    members: { ...paths, find: (name) => (isOperator(name) ? KNOWN : paths.find(name)) },
    element: () => shape,
    member(name) {
      if (isOperator(name)) return shape;
      const { last } = stepsOfPath(environment, module, name);
      return last ? condition(environment, fieldValue(environment, last, "document")) : UNKNOWN;
    },
    // An update may be a function that gives one.
    result: () => shape,
  };
  return shape;
}

/** In the stages of an aggregation, `$price` is a field. After the first stage its keys may be anything. */
function pipelineOf(environment: ShapeContext, module: Module): Shape {
  const paths = fieldPaths(environment, module);
  const shape: Shape = {
    texts: { ...paths, find: (name) => (isOperator(name) ? paths.find(name) : undefined) },
    element: () => shape,
    member: (name) => (name === "$match" ? queryOf(environment, module) : shape),
  };
  return shape;
}

/** The last parameter of a filter's query, such as `q` in `q.all({ … })`. */
export function queryHelper(environment: ShapeContext, module: Module): Shape {
  const ofField: Shape = { texts: fieldPaths(environment, module) };
  return {
    member: (name) => ({
      parameter(index) {
        if (["exists", "missing", "empty"].includes(name)) return ofField;
        return ["all", "any", "not"].includes(name) || (name === "when" && index === 1)
          ? queryOf(environment, module)
          : UNKNOWN;
      },
    }),
  };
}

/** The strings that `sort` and `select` take, such as `-price` and `name price`. */
function fieldLists(environment: ShapeContext, module: Module): Namespace {
  return {
    ...fieldPaths(environment, module),
    find(list) {
      const links = [...list.matchAll(/[^\s+-]+/g)].flatMap(({ 0: path, index }) =>
        stepsOfPath(environment, module, path).links.map(({ symbol, before, after }) =>
          linkTo(symbol, list.slice(0, index) + before, after + list.slice(index + path.length)),
        ),
      );
      return links.length > 0 ? { links } : undefined;
    },
  };
}

const TAKES_TWO = /^(update\w*|\w+And(Update|Write)|(pick|find)(ById|One)?)$/;

/** A model's table, which its Model class has as `this.Plant`. */
export function collectionOf(environment: ShapeContext, module: Module): Shape {
  const document = modelInstance(environment, module, "document");
  const fields = queryOf(environment, module);
  const chained = (found: Shape): Shape => ({
    ...found,
    members: found.members && loosened(found).members,
    member: (name) =>
      ["sort", "select", "limit", "skip", "lean", "exec"].includes(name)
        ? taking(
            () => ({ ...fields, texts: fieldLists(environment, module) }),
            () => chained(found),
          )
        : (found.member?.(name) ?? UNKNOWN),
  });
  return {
    members: NO_NAMES,
    instance: () => document,
    parameter: (index) => (index === 0 ? loosened(document) : UNKNOWN),
    member(name) {
      if (name === "aggregate") return taking(() => pipelineOf(environment, module));
      if (name.startsWith("bulk")) return UNKNOWN;
      return {
        parameter: (index) => (index === 0 || (index === 1 && TAKES_TWO.test(name)) ? fields : UNKNOWN),
        result() {
          if (name === "find" || name === "sample") return chained(listOf(() => document));
          return /^(pick|find)(ById|One|And)|^sampleOne$/.test(name) ? chained(document) : UNKNOWN;
        },
      };
    },
  };
}

/** The `schema` of a model's hooks and indexes. */
export function schemaOf(environment: ShapeContext, module: Module): Shape {
  const hook: Shape = {
    parameter: () => ({ receiver: () => loosened(modelInstance(environment, module, "document")) }),
  };
  return objectOf({ pre: () => hook, post: () => hook, index: () => taking(() => queryOf(environment, module)) });
}
