import type { Project } from "../project/project";
import { mentions } from "../project/source-files";
import type { Declared } from "../symbols/module-behaviour";
import { declaredIn, pagesUsing } from "../symbols/module-behaviour";
import type { EnumClass, SignalArgument, SignalEntry } from "../syntax/outline";
import { capitalise } from "../text/words";
import { extendedModules } from "./dependencies";
import { stringOption, targetOf, typeText } from "./field-types";
import { dictionaryOf } from "./labels";
import { type DeclaredField, enumValues, fieldsOf, type LocatedEnum, modelClass } from "./model";
import { type Module, moduleLabel, partPath } from "./module";
import type { DeclaredSignal } from "./signals";
import { signalsOf } from "./signals";

export interface FieldSummary {
  name: string;
  type: string;
  /** The class that declares it. */
  declaredIn: string;
  /** `optional`, `hidden`, `secret`, `visual`, `resolve` and `light`. */
  flags: string[];
  /** Each option's source text. The `default` and `example` of a hidden or secret field are masked. */
  options?: Record<string, string>;
  inheritedFrom?: string;
}

export interface EnumSummary {
  name: string;
  refName: string;
  values: string[];
  inheritedFrom?: string;
  /** The file that declares it, for one that a field takes from elsewhere. */
  importedFrom?: string;
}

export interface RelationSummary {
  /** The other module, as `scope:name`. */
  module: string;
  field: string;
  kind: "relation" | "scalar";
  many: boolean;
}

export interface EndpointSummary {
  name: string;
  kind: string;
  returns?: string;
  args: { name: string; kind: string; type?: string; optional: boolean }[];
  /** Absent where the source names none. */
  guards?: string[];
  inheritedFrom?: string;
}

export interface MemberSummary {
  name: string;
  inheritedFrom?: string;
}

export interface ModuleDetails {
  fields: FieldSummary[];
  enums: EnumSummary[];
  relations: { out: RelationSummary[]; in: RelationSummary[] };
  languages: string[];
  sliceGuards?: Record<string, string[]>;
  slices: EndpointSummary[];
  endpoints: EndpointSummary[];
  filters: (MemberSummary & Pick<EndpointSummary, "args">)[];
  /** `kind` is `cron`, `interval`, `process` and so on. */
  jobs: (MemberSummary & { kind: string })[];
  /** The store's own; the generated ones are left out. */
  actions: MemberSummary[];
  /** Whole keys, as `Err` takes them. */
  errorKeys: MemberSummary[];
  /** The files of the pages and layouts that use the module. */
  pages: string[];
  /** What could not be read, and so may be missing above. */
  problems?: string[];
}

export function describeModule(project: Project, module: Module): ModuleDetails {
  const { value: details, failures } = project.catchingFailures(() => readDetails(project, module));
  const problems = [...failures.values()].map(({ message }) => message);
  if (!failures.has(partPath(module, "constant"))) problems.push(...(details.problems ?? []));
  return { ...details, problems: problems.length > 0 ? problems : undefined };
}

function readDetails(project: Project, module: Module): ModuleDetails {
  const path = partPath(module, "constant");
  const model = fieldsOf(project, module, "model");
  const fields = [...model.fields, ...fieldsOf(project, module, "insight").fields];
  const owners = new Set([
    module,
    ...(model.fields.some((found) => found.module !== module) ? extendedModules(project, module) : []),
  ]);
  const light = [...owners].flatMap(
    (owner) => modelClass(project.outline(partPath(owner, "constant")), owner, "light")?.lightFields?.items ?? [],
  );
  const signals = { slice: signalsOf(project, module, "slice"), endpoint: signalsOf(project, module, "endpoint") };
  const details: ModuleDetails = {
    fields: fields.map((declared) =>
      summariseField(
        declared,
        module,
        light.some(({ name }) => name === declared.field.name),
      ),
    ),
    enums: summariseEnums(project, [...owners], fields, module),
    relations: {
      out: fields.flatMap((declared) => relationOf(project, declared)),
      in: relationsInto(project, module),
    },
    languages: dictionaryOf(project, module)?.languages ?? [],
    sliceGuards: signals.slice[0]?.signal.guards,
    slices: summariseSignals(signals.slice, module),
    endpoints: summariseSignals(signals.endpoint, module),
    filters: declaredIn(project, module, "document", "filter").map((declared) => ({
      ...summariseMember(declared),
      args: summariseArguments(declared.symbol.filter?.arguments ?? []),
    })),
    jobs: declaredIn(project, module, "signal", "job").map((declared) => ({
      ...summariseMember(declared),
      kind: declared.symbol.entry?.kind ?? "unknown",
    })),
    actions: declaredIn(project, module, "store", "action").map(summariseMember),
    errorKeys: declaredIn(project, module, "dictionary", "error").map(({ symbol, inheritedFrom }) => ({
      name: `${module.name}.error.${symbol.name}`,
      inheritedFrom,
    })),
    pages: pagesUsing(project, module).map(({ path }) => path),
  };
  const problems: string[] = [];
  if (model.isOpen && module.kind !== "service") {
    problems.push(`${path} may declare fields that cannot be read without running it.`);
  }
  for (const { signal, module: owner } of [...signals.slice, ...signals.endpoint]) {
    if (signal.builder?.object.opaque.length !== 0)
      problems.push(`${partPath(owner, "signal")} may declare ${signal.role}s that cannot be read without running it.`);
  }
  return problems.length > 0 ? { ...details, problems } : details;
}

function originOf(owner: Module, shownIn: Module): string | undefined {
  return owner.path === shownIn.path ? undefined : moduleLabel(owner);
}

/** The enums that the owners declare, then any other that a field has as its type. */
function summariseEnums(project: Project, owners: Module[], fields: DeclaredField[], shownIn: Module): EnumSummary[] {
  const found = new Map<EnumClass, EnumSummary>();
  const add = (located: LocatedEnum, origin: Partial<EnumSummary>): void => {
    const { name, refName } = located.enumClass;
    if (!found.has(located.enumClass))
      found.set(located.enumClass, { name, refName, values: enumValues(project, located).values, ...origin });
  };
  for (const owner of owners) {
    const path = partPath(owner, "constant");
    for (const enumClass of project.outline(path)?.enums ?? [])
      add({ path, enumClass }, { inheritedFrom: originOf(owner, shownIn) });
  }
  for (const { field, module } of fields) {
    const target = targetOf(project, module, field);
    if (target.kind === "enum") add(target.located, { importedFrom: target.located.path });
  }
  return [...found.values()];
}

function summariseSignals(signals: DeclaredSignal[], shownIn: Module): EndpointSummary[] {
  const byName = new Map<string, EndpointSummary>();
  for (const { signal, module } of signals) {
    for (const entry of signal.builder?.object.items ?? []) {
      if (!byName.has(entry.name))
        byName.set(entry.name, { ...summariseEntry(entry), inheritedFrom: originOf(module, shownIn) });
    }
  }
  return [...byName.values()];
}

function summariseField({ field, owner, module }: DeclaredField, shownIn: Module, isLight: boolean): FieldSummary {
  const { name, kind, optional } = field;
  const isGuarded = kind === "secret" || kind === "hidden";
  const options = Object.entries(field.options ?? {}).map(([key, source]) => [
    key,
    isGuarded && (key === "default" || key === "example") ? "…" : source.replace(/\s*\n\s*/g, " "),
  ]);
  return {
    name,
    type: typeText(field.type),
    declaredIn: owner.name,
    flags: [...(kind === "field" ? [] : [kind]), ...(optional ? ["optional"] : []), ...(isLight ? ["light"] : [])],
    options: options.length > 0 ? Object.fromEntries(options) : undefined,
    inheritedFrom: originOf(module, shownIn),
  };
}

function summariseMember({ symbol, inheritedFrom }: Declared): MemberSummary {
  return { name: symbol.name, inheritedFrom };
}

function summariseArguments(args: readonly SignalArgument[]): EndpointSummary["args"] {
  return args.map(({ name, kind, type, optional }) => ({ name, kind, type: type && typeText(type), optional }));
}

function summariseEntry({ name, kind, returns, guards, arguments: args }: SignalEntry): EndpointSummary {
  return {
    name,
    kind: kind === "init" ? "slice" : kind,
    returns: returns && typeText(returns),
    args: summariseArguments(args),
    guards,
  };
}

function relationOf(project: Project, { field, module }: DeclaredField): RelationSummary[] {
  const target = targetOf(project, module, field);
  const many = field.type.depth > 0 || field.type.name === "Map";
  if ("module" in target) return [{ module: moduleLabel(target.module), field: field.name, kind: target.kind, many }];
  const ref = stringOption(field, "ref");
  return ref ? [{ module: ref, field: field.name, kind: "relation", many }] : [];
}

/** The fields, in any module, that hold this model or point to it. */
export function holdersOf(project: Project, target: Module): DeclaredField[] {
  if (target.kind === "service") return [];
  const scopes = target.scope.type === "app" ? [target.scope] : project.scopes;
  return scopes
    .flatMap((scope) => project.modulesOf(scope))
    .flatMap((module) => {
      const path = partPath(module, "constant");
      if (!mentions(project, path, target.name) && !mentions(project, path, capitalise(target.name))) return [];
      return fieldsOf(project, module, "model").fields.filter((declared) => {
        const held = declared.module === module ? targetOf(project, module, declared.field) : undefined;
        return held !== undefined && "module" in held && held.module.path === target.path;
      });
    });
}

function relationsInto(project: Project, target: Module): RelationSummary[] {
  return holdersOf(project, target).flatMap((holder) =>
    relationOf(project, holder).map((relation) => ({ ...relation, module: moduleLabel(holder.module) })),
  );
}
