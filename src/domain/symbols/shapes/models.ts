// Instances of models and values of enums.

import { BASE_TYPES, GLOBAL_TYPES } from "../../akan/field-types";
import type { LocatedEnum } from "../../akan/model";
import { BASE_FIELDS, classNameOf, fieldsOf, modelClass } from "../../akan/model";
import type { Module } from "../../akan/module";
import { hasPart, partPath } from "../../akan/module";
import type { Project } from "../../project/project";
import { query } from "../../project/project";
import { keyOf, partsOf } from "../../project/query-keys";
import type { TypeName } from "../../syntax/outline";
import type { AkanSymbol } from "../declarations";
import { symbolsOf } from "../declarations";
import { valueSymbols } from "../enums";
import { BUILT_IN_MEMBERS } from "../framework-names";
import type { Link } from "../links";
import { linkTo } from "../links";
import { lineageOf } from "../scope-names";
import type { ModelRole, Namespace, Shape } from "../shape";
import { functionOf, KNOWN, LITERAL, loosened, MISSING, NO_NAMES, objectOf, taking, UNKNOWN } from "../shape";
import type { ShapeContext } from "./environment";
import { listOf, nestedList, promised } from "./lists";

/** One value of an enum. */
function enumValue({ project }: ShapeContext, located: LocatedEnum): Shape {
  const texts: Namespace = {
    kind: "enum-value",
    title: located.enumClass.name,
    find(name) {
      const { symbols, isOpen } = valueSymbols(project, located);
      const symbol = symbols.find((known) => known.name === name);
      return symbol ? { links: [linkTo(symbol)] } : isOpen ? undefined : MISSING;
    },
    names: () => valueSymbols(project, located).symbols.map(({ name }) => name),
  };
  return { identity: keyOf(located.path, located.enumClass.name), texts, members: NO_NAMES };
}

export function enumClass(environment: ShapeContext, located: LocatedEnum, symbol: AkanSymbol): Shape {
  const value = enumValue(environment, located);
  const values = listOf(() => value);
  return {
    symbol,
    member: (name) => (name === "has" ? UNKNOWN : name === "values" ? values : (values.member?.(name) ?? UNKNOWN)),
    instance: () => objectOf({ value: () => value, values: () => values }),
  };
}

/** A value that the DSL declares with this class, as in `field(Pot)` or `.body("stage", cnst.PlantStage)`. */
export function valueOfClass(type: Shape): Shape {
  if (type.element) return listOf(() => valueOfClass(type.element?.() ?? UNKNOWN));
  const instance = type.instance?.(() => UNKNOWN) ?? UNKNOWN;
  return type.symbol?.kind === "enum" ? (instance.member?.("value") ?? UNKNOWN) : instance;
}

export function valueOfType(environment: ShapeContext, path: string, { name, depth }: TypeName): Shape {
  if (name === "Map" || name === "Any" || name === "JSON") return UNKNOWN;
  const isBase = GLOBAL_TYPES.includes(name) || BASE_TYPES.includes(name);
  return nestedList(depth, () => (isBase ? LITERAL : valueOfClass(environment.named(path, name))));
}

/** The server and an Input hold a related model by its id. */
export function fieldValue(environment: ShapeContext, { path, field }: AkanSymbol, role: ModelRole): Shape {
  if (!field) return UNKNOWN;
  return nestedList(field.type.depth, () => {
    const value = valueOfType(environment, path, { name: field.type.name, depth: 0 });
    const held = value.model?.module;
    if (!held || (role !== "document" && role !== "input")) return value;
    // A form holds whole rows where the Input that is sent holds ids.
    if (role === "input") return loosened(value);
    return held.kind === "scalar" ? modelInstance(environment, held, "document") : LITERAL;
  });
}

interface ModelMembers {
  fields: Map<string, AkanSymbol>;
  methods: Map<string, AkanSymbol>;
  /** The fields that this role has, where those are not all. */
  included?: Set<string>;
  isOpen: boolean;
}

function byName(symbols: readonly AkanSymbol[]): Map<string, AkanSymbol> {
  return new Map(symbols.toReversed().map((symbol) => [symbol.name, symbol]));
}

const membersOfModel = query("model-members", (project, key): ModelMembers => {
  const [role, folder] = partsOf<[ModelRole, string]>(key);
  const module = project.moduleHolding(folder);
  if (!module) return { fields: new Map(), methods: new Map(), isOpen: true };
  const lineage = lineageOf(project, module);
  const fields = symbolsOf(project, lineage, "constant", role === "insight" ? "insight-field" : "field");
  const className = classNameOf(module, "full");
  const methods = [
    ...(role === "document"
      ? symbolsOf(project, lineage, "document", "method").filter(({ owner }) => owner === className)
      : []),
    ...symbolsOf(project, lineage, "constant", "method"),
  ];
  let { isOpen } = fieldsOf(project, module, role === "insight" ? "insight" : "model");
  let included: Set<string> | undefined;
  if (role === "light") {
    const classes = lineage.map((member) => modelClass(project.outline(partPath(member, "constant")), member, "light"));
    const own = classes.flatMap((found) => [found?.lightFields, found?.builder?.object]);
    included = new Set(own.flatMap((list) => list?.items ?? []).map(({ name }) => name));
    isOpen ||= classes.some((found) => found?.lightFields?.opaque.length !== 0);
  } else if (role === "document")
    isOpen ||= lineage.some((member) => {
      if (!hasPart(member, "document")) return false;
      const classes = project.outline(partPath(member, "document"))?.classes;
      return (
        !classes || (lineage.length === 1 && classes.some(({ factory, extendsLib }) => factory === "by" && extendsLib))
      );
    });
  return { fields: byName(fields), methods: byName(methods), included, isOpen };
});

export function modelMembers(project: Project, module: Module, role: ModelRole): ModelMembers {
  return membersOfModel(project, keyOf(role, module.path));
}

export function modelInstance(environment: ShapeContext, module: Module, role: ModelRole): Shape {
  let known: ModelMembers | undefined;
  const all = (): ModelMembers => {
    known ??= modelMembers(environment.project, module, role);
    return known;
  };
  const builtIn = BUILT_IN_MEMBERS[role === "document" ? "document" : "model"];
  const undeclared = role === "insight" ? ["count"] : BASE_FIELDS;
  const members: Namespace = {
    kind: "property",
    title: classNameOf(module, role === "document" ? "full" : role),
    find(name) {
      const { fields, methods, included, isOpen } = all();
      const field = fields.get(name);
      if (field) return { links: [linkTo(field)], isMissing: !isOpen && included !== undefined && !included.has(name) };
      const method = methods.get(name);
      if (method) return { links: [linkTo(method)] };
      if (undeclared.includes(name) || builtIn.includes(name) || /^[$_]/.test(name)) return KNOWN;
      return isOpen ? undefined : MISSING;
    },
    names: () => [...(all().included ?? all().fields.keys()), ...all().methods.keys(), ...undeclared],
  };
  const instance: Shape = {
    identity: module.path,
    members,
    model: { module, role, isWhole: true },
    member(name) {
      const field = all().fields.get(name);
      if (field) return fieldValue(environment, field, role);
      const method = all().methods.get(name);
      if (method) return environment.classMember(method.path, method.owner ?? "", name);
      if (name === "set")
        return taking(
          () => loosened(instance),
          () => instance,
        );
      if (name === "then") return promised(instance);
      if (name === "isModified") return taking(() => ({ texts: fieldPaths(environment, module) }));
      if (name === "save" || name === "refresh" || name === "toObject" || name === "toJSON")
        return functionOf(() => instance);
      return undeclared.includes(name) ? LITERAL : UNKNOWN;
    },
  };
  return instance;
}

/** The field that each step of a dotted path names, as far as they go through scalars. */
export function stepsOfPath(
  environment: ShapeContext,
  module: Module,
  path: string,
): { links: Link[]; last?: AkanSymbol } {
  const steps = path.split(".");
  const links: Link[] = [];
  let holder: Module | undefined = module;
  let last: AkanSymbol | undefined;
  for (const [at, step] of steps.entries()) {
    if (at > 0 && /^(\d+|\$.*)$/.test(step)) continue;
    const sign = at === 0 && step.startsWith("$") ? "$" : "";
    last = holder && modelMembers(environment.project, holder, "full").fields.get(step.slice(sign.length));
    if (!last?.field) break;
    const before =
      steps
        .slice(0, at)
        .map((earlier) => `${earlier}.`)
        .join("") + sign;
    links.push(linkTo(last, before, path.slice(before.length + last.name.length)));
    holder = valueOfType(environment, last.path, { name: last.field.type.name, depth: 0 }).model?.module;
  }
  return { links, last };
}

/** Strings such as `price`, `pot.diameter` and `$price`. */
export function fieldPaths(environment: ShapeContext, module: Module): Namespace {
  return {
    kind: "field-path",
    title: classNameOf(module, "full"),
    find(path) {
      const { links } = stepsOfPath(environment, module, path);
      return links.length > 0 ? { links } : undefined;
    },
    names: () => [...modelMembers(environment.project, module, "full").fields.keys(), ...BASE_FIELDS],
  };
}
