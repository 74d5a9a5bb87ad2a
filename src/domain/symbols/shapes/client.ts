// What a sync makes once for each scope: `fetch`, the store, `usePage`, `msg` and `Err`.

import type { Module } from "../../akan/module";
import { capitalise } from "../../text/words";
import type { DerivedName, NameTable } from "../derived-names";
import { derivedNamesNear, findDerived, isSurelyAbsent } from "../derived-names";
import { BUILT_IN_MEMBERS, FRAMEWORK_ENDPOINTS } from "../framework-names";
import { labelNamespace } from "../label-keys";
import type { Shape } from "../shape";
import { functionOf, KNOWN, loosened, MISSING, objectOf, PLAIN, taking, UNKNOWN } from "../shape";
import type { CodeSite, ShapeContext } from "./environment";
import { promised } from "./lists";
import { fieldPaths, fieldValue, modelInstance, valueOfType } from "./models";
import { dataParameter, declaredParameter, yielded } from "./server";

type TableName = DerivedName & { module: Module };

const TITLES: Record<NameTable, string> = {
  fetch: "fetch",
  state: "the store",
  action: "the store",
  method: "",
  bundle: "",
  slice: "the slices",
};

function isBuiltIn(table: NameTable, name: string): boolean {
  if (table === "fetch") return BUILT_IN_MEMBERS.fetch.includes(name) || FRAMEWORK_ENDPOINTS.includes(name);
  if (table === "state") return BUILT_IN_MEMBERS.state.includes(name);
  return (
    table === "action" &&
    (BUILT_IN_MEMBERS.action.includes(name) || BUILT_IN_MEMBERS.state.some((key) => name === `set${capitalise(key)}`))
  );
}

/** An object whose members are one table's names. */
function tableOf(
  environment: ShapeContext,
  { scope, module: near }: CodeSite,
  table: NameTable,
  shapeOf: (named: TableName, name: string) => Shape,
): Shape {
  const { project } = environment;
  return {
    members: {
      kind: table,
      title: TITLES[table],
      find(name) {
        if (isBuiltIn(table, name)) return KNOWN;
        const link = findDerived(project, scope, table, name, near)?.link;
        if (link) return { links: [link] };
        return isSurelyAbsent(project, scope, table, name) ? MISSING : undefined;
      },
      names: (written) => derivedNamesNear(project, scope, table, written, near),
    },
    member(name) {
      const named = isBuiltIn(table, name) ? undefined : findDerived(project, scope, table, name, near);
      return named ? shapeOf(named, name) : UNKNOWN;
    },
  };
}

/** The members of `fetch.slice` and `st.slice`. Each slice has the shape of its list of Light rows. */
export function slicesOf(environment: ShapeContext, place: CodeSite): Shape {
  return tableOf(environment, place, "slice", ({ module }) => loosened(yielded(environment, module, "lights")));
}

function bundleOf(environment: ShapeContext, module: Module): Shape {
  const place = { scope: module.scope, module };
  const bundle = tableOf(environment, place, "bundle", ({ yields = "other" }) => yielded(environment, module, yields));
  const lenient: Shape = {
    members: loosened(bundle).members,
    member: (name) => (name === "then" ? promised(lenient) : (bundle.member?.(name) ?? UNKNOWN)),
  };
  return lenient;
}

function fetchOf(environment: ShapeContext, place: CodeSite): Shape {
  const table = tableOf(environment, place, "fetch", ({ link: { symbol }, yields, module }, name) =>
    functionOf(
      () => {
        if (yields === "bundle") return bundleOf(environment, module);
        if (yields) return yielded(environment, module, yields);
        return symbol.entry?.returns ? valueOfType(environment, symbol.path, symbol.entry.returns) : UNKNOWN;
      },
      (index) =>
        symbol.entry
          ? declaredParameter(environment, symbol, index)
          : dataParameter(environment, module, name, index, "input"),
    ),
  );
  return {
    members: table.members,
    member: (name) => (name === "slice" ? slicesOf(environment, place) : (table.member?.(name) ?? UNKNOWN)),
  };
}

function stateValue(environment: ShapeContext, { link: { symbol }, yields, module }: TableName): Shape {
  return yields
    ? yielded(environment, module, yields)
    : environment.classMember(symbol.path, symbol.owner ?? "", symbol.name);
}

function stateOf(environment: ShapeContext, place: CodeSite): Shape {
  return tableOf(environment, place, "state", (named) => stateValue(environment, named));
}

function actionShape(environment: ShapeContext, { link, yields, module }: TableName, name: string): Shape {
  const { symbol } = link;
  if (!yields) return environment.classMember(symbol.path, symbol.owner ?? "", symbol.name);
  if (symbol.kind === "slice" && link.before.startsWith("init"))
    return { parameter: (index) => declaredParameter(environment, symbol, index) };
  if (name === `writeOn${capitalise(module.name)}`) return taking(() => ({ texts: fieldPaths(environment, module) }));
  if (name === `new${capitalise(module.name)}`)
    return taking(() => loosened(modelInstance(environment, module, "full")));
  if (symbol.kind !== "field")
    return { parameter: (index) => dataParameter(environment, module, name, index, "input") };
  return taking(() => {
    const value = loosened(fieldValue(environment, symbol, "input"));
    return link.before === "set" ? value : { ...(value.element?.() ?? UNKNOWN), element: value.element };
  });
}

function actionsOf(environment: ShapeContext, place: CodeSite): Shape {
  return tableOf(environment, place, "action", (named, name) => actionShape(environment, named, name));
}

function stateAccess(state: Shape): Record<string, () => Shape> {
  return {
    get: () => functionOf(() => state),
    set: () => taking(() => ({ ...state, parameter: () => state, result: () => state })),
    pick: () =>
      functionOf(
        () => state,
        () => ({ texts: state.members }),
      ),
  };
}

/** The `this` of a store, and `RootStore`. */
export function storeInstance(environment: ShapeContext, place: CodeSite): Shape {
  const actions = actionsOf(environment, place);
  const access = stateAccess(stateOf(environment, place));
  const { members } = actions;
  return {
    members: members && {
      ...members,
      find: (name) => (BUILT_IN_MEMBERS.store.includes(name) ? KNOWN : members.find(name)),
    },
    member: (name) => (Object.hasOwn(access, name) ? access[name]?.() : actions.member?.(name)) ?? UNKNOWN,
  };
}

function storeApi(environment: ShapeContext, place: CodeSite): Shape {
  const state = stateOf(environment, place);
  const selector = (): Shape => ({
    parameter: (index) => (index === 0 ? taking(() => state) : UNKNOWN),
    result: (given) => given(0).result?.(() => state) ?? UNKNOWN,
  });
  return objectOf({
    ...stateAccess(state),
    use: () => tableOf(environment, place, "state", (named) => functionOf(() => stateValue(environment, named))),
    do: () => actionsOf(environment, place),
    slice: () => ({ members: loosened(slicesOf(environment, place)).members }),
    sel: selector,
    ref: selector,
  });
}

/** One of the names in `SCOPE_VALUES`, or the `l` of `usePage()`. */
export function scopeValue(environment: ShapeContext, place: CodeSite, name: string): Shape {
  const keys = (wanted: "label" | "error" | "any"): Shape => ({
    texts: labelNamespace(environment.project, place.scope, place.module, wanted),
  });
  switch (name) {
    case "fetch":
      return fetchOf(environment, place);
    case "st":
      return storeApi(environment, place);
    case "RootStore":
      return { instance: () => storeInstance(environment, place) };
    case "usePage":
      return functionOf(() => objectOf({ l: () => scopeValue(environment, place, "l") }));
    case "l": {
      const key = keys("label");
      const translate = (first: Shape): Shape =>
        taking(
          () => first,
          () => PLAIN,
        );
      return {
        ...translate(key),
        member: (form) => (form === "rich" ? translate(key) : form === "_" ? translate(loosened(key)) : UNKNOWN),
      };
    }
    case "msg":
      return { member: () => taking(() => keys("any")) };
    case "translate":
      return { parameter: (index) => (index === 1 ? keys("any") : UNKNOWN) };
    default: {
      // Its static members, such as `Err.NotFound`, take the same keys.
      const error = taking(() => keys("error"));
      return { ...error, member: (member) => (/^[A-Z]/.test(member) ? error : UNKNOWN) };
    }
  }
}
