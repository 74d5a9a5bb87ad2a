// A module's service, and the Model class of its table.

import type { Module } from "../../akan/module";
import { hasPart, partPath } from "../../akan/module";
import { keyOf } from "../../project/query-keys";
import { capitalise } from "../../text/words";
import type { AkanSymbol } from "../declarations";
import { symbolsOf } from "../declarations";
import type { DerivedNames } from "../derived-names";
import { derivedNames } from "../derived-names";
import type { Yield } from "../framework-names";
import { BUILT_IN_MEMBERS, FRAMEWORK_MODULES } from "../framework-names";
import { linkTo } from "../links";
import { isTableComplete, lineageOf, modulesCalled, namesInTable } from "../scope-names";
import type { ModelRole, Namespace, Shape } from "../shape";
import { functionOf, KNOWN, loosened, MISSING, objectOf, UNKNOWN } from "../shape";
import type { CodeSite, ShapeContext } from "./environment";
import { listOf } from "./lists";
import { modelInstance, valueOfType } from "./models";
import { collectionOf, queryOf } from "./queries";

export function yielded(environment: ShapeContext, module: Module, yields: Yield): Shape {
  const instance = (role: ModelRole): Shape => modelInstance(environment, module, role);
  if (yields === "lights" || yields === "documents")
    return listOf(() => instance(yields === "lights" ? "light" : "document"));
  if (yields !== "form") return yields === "other" || yields === "bundle" ? UNKNOWN : instance(yields);
  const form = instance("full");
  return { ...form, members: form.members && { ...form.members, isForm: true } };
}

/** The parameters of a filter, a slice or an endpoint, as it declares them. */
export function declaredParameter(
  environment: ShapeContext,
  { path, entry, filter }: AkanSymbol,
  index: number,
): Shape {
  const type = (entry ?? filter)?.arguments.filter(({ kind }) => kind !== "with")[index]?.type;
  const value = type ? valueOfType(environment, path, type) : UNKNOWN;
  return value.texts ? value : loosened(value);
}

/** A filter's method takes options after the filter's own arguments. */
function filterParameter(environment: ShapeContext, module: Module, symbol: AkanSymbol, index: number): Shape {
  if (index !== symbol.filter?.arguments.length) return declaredParameter(environment, symbol, index);
  return objectOf({ select: () => queryOf(environment, module) });
}

/** The data that `createPlant(data)` and `updatePlant(id, data)` take. */
export function dataParameter(
  environment: ShapeContext,
  module: Module,
  name: string,
  index: number,
  role: ModelRole,
): Shape {
  const M = capitalise(module.name);
  const isCreate = name === `create${M}` && index === 0;
  if (!isCreate && !((name === `update${M}` || name === `merge${M}`) && index === 1)) return UNKNOWN;
  const data = loosened(modelInstance(environment, module, role));
  return isCreate ? { ...data, model: { module, role: "input", isWhole: true } } : data;
}

/** A key such as `plantService` is that module's service, wherever it is injected. */
function serviceByKey(environment: ShapeContext, { scope, module: near }: CodeSite, key: string): Shape {
  const name = /^(\w+)Service$/.exec(key)?.[1];
  const modules =
    name === undefined ? [] : near?.name === name ? [near] : modulesCalled(environment.project, scope, name);
  const module = modules.find((known) => hasPart(known, "service"));
  return module ? serverClass(environment, module, "service") : UNKNOWN;
}

/** The `this` of a signal's `exec`. */
export function signalReceiver(environment: ShapeContext, place: CodeSite): Shape {
  const { project } = environment;
  const members: Namespace = {
    kind: "method",
    title: "This signal",
    find(key) {
      const name = /^(\w+)Service$/.exec(key)?.[1];
      if (name === undefined || name === place.module?.name || FRAMEWORK_MODULES.includes(name)) return KNOWN;
      const isAbsent = modulesCalled(project, place.scope, name).length === 0;
      return isAbsent && isTableComplete(project, place.scope, "module") ? MISSING : KNOWN;
    },
    names: () => namesInTable(project, place.scope, "module").map((name) => `${name}Service`),
  };
  return { members, member: (key) => serviceByKey(environment, place, key) };
}

/** An instance of a module's Service class or of its Model class. Both have the methods of its filters. */
export function serverClass(environment: ShapeContext, module: Module, role: "service" | "document"): Shape {
  const { project } = environment;
  const lineage = lineageOf(project, module);
  const outlines = lineage.map((member) =>
    hasPart(member, role) ? project.outline(partPath(member, role)) : undefined,
  );
  const classes = outlines.map((outline) =>
    outline?.classes.find(({ factory }) => factory === (role === "service" ? "serve" : "into")),
  );
  const methods = symbolsOf(project, lineage, role, "method").filter(({ owner }) =>
    classes.some((known) => known?.name === owner),
  );
  const injected = classes.flatMap((known) => known?.declaredKeys?.items ?? []).map(({ name }) => name);
  const storage = role === "service" ? `${module.name}Model` : capitalise(module.name);
  const derived = (): DerivedNames => derivedNames(project, module, "method");
  const members: Namespace = {
    kind: "method",
    title: classes[0]?.name ?? module.name,
    find(name) {
      const method = methods.find((known) => known.name === name);
      if (method) return { links: [linkTo(method)] };
      if (
        injected.includes(name) ||
        name === storage ||
        BUILT_IN_MEMBERS.service.includes(name) ||
        name.startsWith("__")
      )
        return KNOWN;
      const link = derived().byName.get(name)?.link;
      if (link) return { links: [link] };
      const isOpen =
        classes.some((known) => known?.declaredKeys?.opaque.length !== 0) ||
        (classes[0]?.extendsLib && lineage.length === 1);
      return isOpen || derived().isOpen ? undefined : MISSING;
    },
    names: () => [...methods.map(({ name }) => name), ...injected, ...derived().byName.keys()],
  };
  return {
    identity: keyOf(role, module.path),
    members,
    member(name) {
      const method = methods.find((known) => known.name === name);
      if (method) return environment.classMember(method.path, method.owner ?? "", name);
      if (name === storage && module.kind === "domain")
        return role === "service" ? serverClass(environment, module, "document") : collectionOf(environment, module);
      if (injected.includes(name)) return serviceByKey(environment, { scope: module.scope, module }, name);
      const { link, yields = "other" } = derived().byName.get(name) ?? {};
      if (!link) return UNKNOWN;
      return functionOf(
        () => yielded(environment, module, yields),
        (index) =>
          link.symbol.filter
            ? filterParameter(environment, module, link.symbol, index)
            : dataParameter(environment, module, name, index, "document"),
      );
    },
  };
}
