// The named queries of a model's Filter class, which slices, queries and jobs select rows with.

import type { Module } from "../../akan/module";
import { hasPart, moduleLabel, partPath } from "../../akan/module";
import { isPlainName } from "../../akan/module-shape";
import { builderParameter, unsupportedShape } from "../../editing/builders";
import { Dialect } from "../../editing/dialect";
import { findLabel, requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { findImport } from "../../editing/import-edits";
import { insertMembers, memberMargin } from "../../editing/list-edits";
import { bracketed, fits } from "../../editing/long-lines";
import { Failure } from "../../failure";
import type { JsonObject } from "../../json";
import type { Project } from "../../project/project";
import { METHODS_OF_FILTER } from "../../symbols/framework-names";
import { lineageOf } from "../../symbols/scope-names";
import type { Filter, FilterClass } from "../../syntax/outline";
import { suggest } from "../../text/near-matches";
import { capitalise } from "../../text/words";
import { hasMember, labelEntries } from "../endpoints";
import { resolveElement } from "../fields/field-type";
import { familyOf } from "../fields/field-usages";
import type { InputsOf, LabelInput } from "../input-spec";
import { invalidInput } from "../inputs";
import type { Labeller } from "../label-texts";
import { fieldLabelOf, inLanguages, textsIn } from "../label-texts";
import { createRoleFiles } from "../scaffolds/create-files";
import { requirePlainName } from "../targets";
import type { Argument } from "./arguments";
import { argumentLabels, isFreeArgumentName, requireRequiredFirst, TypeWriter, withIdForRelation } from "./arguments";
import { requireStoredField, resolveConditions, WHEN_INPUT } from "./conditions";
import { chainedCalls } from "./signal-entries";

export const BY_INPUT = {
  type: "string-list",
  description: "Fields to match, each with an argument; a closing ? makes it optional.",
} as const;

/** How a slice or a query says which rows it is about. */
export const SELECTION_INPUTS = {
  by: BY_INPUT,
  when: WHEN_INPUT,
  filter: { type: "string", description: "An existing filter to use instead." },
} as const;

export interface NamedFilter {
  name: string;
  args: Argument[];
  /** A caller who leaves out every optional argument gets every row. */
  maySelectAll: boolean;
}

/** A module's filters, and those that it inherits, with the module that declares each. */
function filtersOf(project: Project, module: Module): { filter: Filter; owner: Module }[] {
  const classOf = (owner: Module): FilterClass | undefined => project.outline(partPath(owner, "document"))?.filters;
  return project.strictly(() => {
    const owners = classOf(module)?.extendsLib ? lineageOf(project, module) : [module];
    return owners.flatMap((owner) => (classOf(owner)?.queries?.items ?? []).map((filter) => ({ filter, owner })));
  });
}

export function hasFilter({ project }: Draft, module: Module, name: string): boolean {
  return name === "any" || filtersOf(project, module).some(({ filter }) => filter.name === name);
}

export function requireFilter(draft: Draft, module: Module, name: string): NamedFilter {
  if (name === "any") return { name, args: [], maySelectAll: true };
  const known = filtersOf(draft.project, module);
  const found = known.find(({ filter }) => filter.name === name);
  if (!found) {
    const next = suggest(
      name,
      known.map(({ filter }) => filter.name),
    );
    throw new Failure("workflow-filter-unknown", `${moduleLabel(module)} has no filter "${name}".`, { next });
  }
  const { filter, owner } = found;
  const path = partPath(owner, "document");
  const { languages } = requireDictionary(draft, module);
  const args = filter.arguments.map(({ kind, name, type }): Argument => {
    if (!type || !isPlainName(name)) throw unsupportedShape("document", path, `argument "${name}" of ${filter.name}`);
    const written = findImport(draft.outline(path), type.name)?.binding?.name ?? type.name;
    const element = resolveElement(draft, owner, written);
    return {
      name: isFreeArgumentName(name) ? name : `${name}Value`,
      type: withIdForRelation({ element, depth: type.depth, isMap: false }),
      optional: kind === "opt",
      label: textsIn(draft, owner, languages, (dictionary) => {
        const labels = findLabel(dictionary, { name: "query" }, filter.name)?.arguments?.object.items;
        return labels?.find((label) => label.name === name)?.translations[0];
      }),
    };
  });
  return { name, args, maySelectAll: args.length > 0 && args.every(({ optional }) => optional) };
}

function requireFreeFilterName(draft: Draft, module: Module, name: string): void {
  requirePlainName("filter", name);
  if (name.toLowerCase() === module.name.toLowerCase())
    throw invalidInput(`A filter cannot be named like its model: it would replace the generated remove and update.`);
  const path = partPath(module, "document");
  const taken = familyOf(draft.project, module).find((member) => hasFilter(draft, member, name));
  if (taken)
    throw new Failure("primitive-filter-exists", `${moduleLabel(taken)} already has the filter "${name}".`, {
      path,
      next: 'To use it, give its name as "filter".',
    });
  for (const role of ["service", "document"] as const) {
    const classes = draft.outlineIfAny(partPath(module, role))?.classes ?? [];
    const derived = Object.values(METHODS_OF_FILTER)
      .flat()
      .map((pattern) => pattern.replace("*", capitalise(name)));
    const hidden = derived.find((method) => classes.some((owner) => hasMember(owner, method)));
    if (hidden)
      throw new Failure(
        "primitive-service-method-exists",
        `The filter would generate ${hidden}, which already exists.`,
        {
          path: partPath(module, role),
        },
      );
  }
}

/** One part of a query: the argument that it takes, if any, and the code of its member. */
interface Clause {
  field: string;
  argument?: Argument;
  code: string;
}

/** From 3.0 a query's operators come from its last parameter, `q`; before, they were MongoDB's. */
function operator(dialect: Dialect, name: "oneOf" | "has" | "lt", operand: string): string {
  if (!dialect.isEarly) return `q.${name}(${operand})`;
  return { oneOf: `{ $in: ${operand} }`, has: operand, lt: `{ $lt: ${operand}.toDate() }` }[name];
}

function matchClause(draft: Draft, module: Module, written: string, dialect: Dialect): Clause {
  const optional = written.endsWith("?");
  const { name: field, type } = requireStoredField(draft, module, optional ? written.slice(0, -1) : written);
  if (type.isMap || type.depth > 1 || type.element.kind === "scalar" || type.element.name === "Any")
    throw invalidInput(`"by" cannot match "${field}": it takes a plain value, an enum, a relation or a list of those.`);
  const plain = type.ref && !field.endsWith("Id") ? `${type.depth > 0 ? type.ref.name : field}Id` : field;
  const name = isFreeArgumentName(plain) ? plain : `${plain}Value`;
  const value = type.depth > 0 ? operator(dialect, "has", name) : name;
  const member = value === field ? field : `${field}: ${value}`;
  const label = fieldLabelOf(draft, module, field, dialect.languages);
  return {
    field,
    argument: { name, type: { ...type, depth: 0 }, optional, label },
    code: optional ? `...(${name} == null ? {} : { ${member} })` : member,
  };
}

export interface FilterInputs {
  by?: readonly string[];
  when?: JsonObject;
  /** A Date field that must lie before an argument. */
  before?: string;
  label?: LabelInput;
}

function clausesOf(draft: Draft, module: Module, inputs: FilterInputs, types: TypeWriter, dialect: Dialect): Clause[] {
  const clauses = (inputs.by ?? []).map((field) => matchClause(draft, module, field, dialect));
  for (const { field, values } of resolveConditions(draft, module, types, inputs.when)) {
    if (values.includes("null") && values.length > 1)
      throw invalidInput(`A filter matches "${field.name}" to null or to values, and not to both.`);
    const code = values.length > 1 ? operator(dialect, "oneOf", `[${values.join(", ")}]`) : values.join();
    const isEmpty = code === "null" && !dialect.isEarly;
    const member = isEmpty ? `...q.empty(${draft.style(types.path).string(field.name)})` : `${field.name}: ${code}`;
    clauses.push({ field: field.name, code: member });
  }
  if (inputs.before !== undefined) {
    const { name, type } = requireStoredField(draft, module, inputs.before);
    if (type.element.name !== "Date" || type.depth > 0) throw invalidInput(`"${name}" is not a Date.`);
    const label = inLanguages({ en: "Before", ko: "기준 시각" }, dialect.languages);
    const argument = { name: "before", type, optional: false, label };
    clauses.push({ field: name, argument, code: `${name}: ${operator(dialect, "lt", "before")}` });
  }
  const twice = clauses.find(({ field, argument }, at) =>
    clauses.slice(0, at).some((other) => other.field === field || (argument && other.argument?.name === argument.name)),
  );
  if (twice) throw invalidInput(`The filter would match "${twice.field}" twice, or have two arguments of one name.`);
  return clauses;
}

/** Declares a filter and labels it. */
export function addFilterTo(
  draft: Draft,
  module: Module,
  name: string,
  inputs: FilterInputs,
  labeller: Labeller,
): NamedFilter {
  const dialect = Dialect.near(draft.project, module);
  if (!hasPart(module, "document")) createRoleFiles(draft, module, { parts: ["document"] });
  requireFreeFilterName(draft, module, name);
  const types = new TypeWriter(draft, module, "document", dialect);
  const { path } = types;
  const style = draft.style(path);
  const clauses = clausesOf(draft, module, inputs, types, dialect);
  const args = clauses.flatMap(({ argument }) => argument ?? []);
  requireRequiredFirst(args);
  const calls = args.map(({ name, type, optional }) => {
    const ref = type.ref ? `, { ref: ${style.string(type.ref.name)} }` : "";
    return `.${optional ? "opt" : "arg"}(${style.string(name)}, ${types.declared(type)}${ref})`;
  });
  const members = clauses.map(({ code }) => code);
  const parameters = [
    ...args.map(({ name }) => name),
    ...(members.some((code) => /^[^"']*\bq\./.test(code)) ? ["q"] : []),
  ];
  const head = `.query((${parameters.join(", ")}) => (`;
  const oneLine = `${head}{ ${members.join(", ")} }))`;
  const { builder, queries } = draft.outline(path).filters ?? {};
  if (!builder || !queries) throw unsupportedShape("document", path, "from(…) class with a query object");
  const text = draft.text(path);
  const filter = builderParameter(text, builder, "filter");
  const start = `${name}: ${filter.name}()`;
  const lineStart = memberMargin(text, queries, style) + (calls.length > 0 ? "  " : start);
  const query = fits(lineStart, `${oneLine},`) ? oneLine : bracketed(`${head}{`, members, "}))");
  const code = chainedCalls(start, [...calls, query]);
  draft.edit(path, [...filter.edits, ...insertMembers(text, queries, [code], style, { onOwnLine: true })], code);
  const entry = { ...labeller.entry(name, inputs.label), arguments: argumentLabels(draft, module, args, labeller) };
  labelEntries(draft, module, "query", labeller, entry);
  return { name, args, maySelectAll: clauses.every(({ argument }) => argument?.optional) };
}

/** The filter that `by`, `when` or `filter` asks for, where a new one is named `name`. */
export function selectedFilter(
  draft: Draft,
  module: Module,
  name: string,
  inputs: InputsOf<typeof SELECTION_INPUTS> & { label?: LabelInput },
  labeller: Labeller,
): NamedFilter | undefined {
  const isNew = (inputs.by?.length ?? 0) + Object.keys(inputs.when ?? {}).length > 0;
  if (inputs.filter === undefined) return isNew ? addFilterTo(draft, module, name, inputs, labeller) : undefined;
  if (isNew) throw invalidInput('"filter" uses an existing filter, so it goes with neither "by" nor "when".');
  return requireFilter(draft, module, inputs.filter);
}
