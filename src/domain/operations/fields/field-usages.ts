// Finds where a field is used, and tells what the syntax proves from what it only suggests.

import { dependsOn, extendedModules } from "../../akan/dependencies";
import { targetOf } from "../../akan/field-types";
import { fieldsOf } from "../../akan/model";
import { type Module, partPath, type Scope } from "../../akan/module";
import { holdersOf } from "../../akan/module-details";
import { isWithin } from "../../project/paths";
import type { Project } from "../../project/project";
import { sourceFilesOf } from "../../project/source-files";
import type { Reference } from "../../syntax/outline";
import { capitalise, decapitalise, escapeRegExp } from "../../text/words";
import { SETTER_VERBS } from "../generated-names";
import { type Holder, ModelValues } from "./model-values";

export interface FieldUse {
  path: string;
  reference: Reference;
  kind: "property" | "label-key" | "setter";
  /** The syntax shows that it is this field, and no other of the same name. */
  isProven: boolean;
}

const TRANSLATOR_CALL = /(^|\.)l(\.\w+)?\(\)$/;
const ARGUMENT_NAME = /\.(arg|opt|param|search|body|msg|room)\(\)$/;
/** Values that are plainly some other model, a service or a store. */
const OTHER_OWNER = /^<((cnst|db)\.[\w.]+|\w+(Service|Store|Model))>$|^st\.use\.\w+Form\(\)$/;

const SLICE_ROW = /^fetch\.slice\.(\w+)\[\]$/;
const HELD_VALUE = /^(?:<(?:cnst|db)\.(?:Light)?(\w+?)(?:Input|Object)?>|st\.use\.(\w+)Form\(\))\.(\w+)(?:\[\])?$/;

interface Place {
  project: Project;
  module: Module;
  values: ModelValues;
  path: string;
  /** The file is the module's own, or that of a module which extends it. */
  isOwn: boolean;
}

type Finding = Pick<FieldUse, "kind" | "isProven">;

function asSetter({ name, kind, owner }: Reference, field: string, { module, isOwn }: Place): Finding | undefined {
  const [F, M] = [capitalise(field), capitalise(module.name)];
  if (module.kind !== "domain" || !name.includes(F)) return undefined;
  const isHook = isOwn && name === `_postSet${F}`;
  if (!isHook && !new RegExp(`^(${SETTER_VERBS.join("|")})${F}On${M}$`).test(name)) return undefined;
  // An endpoint or a `useState` setter may be named alike.
  const isOnStore = owner?.expression === "st.do" || (owner?.type?.endsWith("Store") ?? false);
  return { kind: "setter", isProven: kind !== "string" && (isHook || isOnStore) };
}

/** `cnst.other.Plant` and `PlantModel` may be the model; `cnst.PlantCare` is another. */
function mayName(type: string | undefined, { name }: Module): boolean {
  return new RegExp(`(^|\\.)(Light)?${capitalise(name)}(Input|Object|Insight|Service|Store|Model)?$`).test(type ?? "");
}

/** A row of another model's slice, or a field that is declared as another model. */
function isOtherModel(expression: string, { project, module, path }: Place): boolean {
  const slice = SLICE_ROW.exec(expression)?.[1];
  if (slice) return !slice.startsWith(module.name);
  const [, className, form, name] = HELD_VALUE.exec(expression) ?? [];
  const scope = name && project.scopeAt(path);
  const holder = scope && project.module(scope, "domain", decapitalise(className ?? form ?? ""));
  const held = holder && fieldsOf(project, holder, "model").fields.find(({ field }) => field.name === name);
  const target = held && targetOf(project, held.module, held.field);
  return !!target && "module" in target && target.module.name !== module.name;
}

/** Whatever may be the field is a finding; only what plainly is something else is none. */
function classify(reference: Reference, field: string, place: Place): Finding | undefined {
  const { name, kind, owner = {}, enclosing = [] } = reference;
  const { module, values, path, isOwn } = place;
  const setter = asSetter(reference, field, place);
  if (setter || kind === "variable" || !name.includes(field)) return setter;
  const [inner = ""] = enclosing;
  const isTranslated = kind === "string" && TRANSLATOR_CALL.test(inner);
  if (kind === "string" && [`${module.name}.${field}`, `${module.name}.${field}.desc`].includes(name))
    return { kind: "label-key", isProven: isTranslated };
  // A query names a field as `pot.diameter` or `$price`.
  const steps = name.replace(/^\$/, "").split(".");
  if (!steps.includes(field) || (isTranslated && steps.length > 1)) return undefined;
  if (kind === "member" || kind === "pattern") {
    if (name === field && values.isInstance(owner)) return { kind: "property", isProven: true };
    const isOther = OTHER_OWNER.test(owner.expression ?? `<${owner.type}>`) && !mayName(owner.type, module);
    return isOther || isOtherModel(owner.expression ?? "", place) ? undefined : { kind: "property", isProven: false };
  }
  const isFirstStep = (reference.item?.list.items[0]?.start ?? reference.start) === reference.start;
  const namesFields =
    kind === "key"
      ? values.takesFields(enclosing, isOwn && path.endsWith(".document.ts"))
      : inner.endsWith(`.writeOn${capitalise(module.name)}()`) && isFirstStep;
  if (namesFields && name.split(".")[0] === field) return { kind: "property", isProven: true };
  // Declarations, labels and arguments of the same name are no uses.
  const isDeclared = /^via\(,*\)$/.test(inner) && name === field;
  const isElse = isDeclared || ARGUMENT_NAME.test(inner) || path.endsWith(".dictionary.ts");
  return isElse ? undefined : { kind: "property", isProven: false };
}

/** The module, and the modules of other scopes that extend it. */
export function familyOf(project: Project, module: Module): Module[] {
  const namesakes = project.scopes.flatMap((scope) =>
    scope.path === module.scope.path ? [] : (project.module(scope, module.kind, module.name) ?? []),
  );
  const extending = namesakes.filter(
    (other) =>
      project.outline(partPath(other, "constant"))?.models.some(({ extendsLib }) => extendsLib) &&
      extendedModules(project, other).some(({ path }) => path === module.path),
  );
  return [module, ...extending];
}

/** Scopes in which the module's name means this module. */
function scopesSeeing(project: Project, module: Module, family: Module[]): Scope[] {
  return project.scopes.filter((scope) => {
    if (family.some((member) => member.scope.path === scope.path)) return true;
    return (
      module.scope.type === "lib" &&
      !project.module(scope, module.kind, module.name) &&
      dependsOn(project, scope, module.scope)
    );
  });
}

export class UsageFinder {
  readonly family: Module[];
  private readonly holders: Holder[];
  private readonly scopes: Scope[];

  constructor(
    private readonly project: Project,
    private readonly module: Module,
  ) {
    this.family = familyOf(project, module);
    this.scopes = scopesSeeing(project, module, this.family);
    this.holders = this.family
      .flatMap((member) => holdersOf(project, member))
      .filter(({ field }) => field.type.name !== "ID")
      .map((holder) => ({ module: holder.module, field: holder.field.name }));
  }

  get files(): string[] {
    return this.scopes.flatMap((scope) => sourceFilesOf(this.project, scope));
  }

  isOwn(path: string): boolean {
    return this.family.some((member) => isWithin(member.path, path));
  }

  /** The files that may use the field: those that hold its name, and the model's or a holder's. */
  candidates(field: string): string[] {
    const { module, holders } = this;
    const word = new RegExp(`\\b${field}\\b|${capitalise(field)}(On|\\b)`);
    const models = [module.name, capitalise(module.name), ...holders.map((holder) => holder.field)];
    // `plants` may hold a `plant`, but `room12` is not `room1`.
    const model = new RegExp(models.map((name) => escapeRegExp(name).replace(/\d$/, "$&(?!\\d)")).join("|"));
    return this.files.filter((path) => {
      const text = this.project.text(path) ?? "";
      return (this.isOwn(path) || model.test(text)) && word.test(text);
    });
  }

  usesIn(path: string, field: string): FieldUse[] {
    const { module, holders, project } = this;
    const outline = project.outline(path);
    if (!outline) return [];
    const place = {
      project,
      module,
      path,
      isOwn: this.isOwn(path),
      values: new ModelValues(module, holders, path, outline),
    };
    const uses = (project.details(path, "references") ?? []).flatMap((reference) => {
      const use = classify(reference, field, place);
      return use ? [{ path, reference, ...use }] : [];
    });
    // A shorthand setter is a key and a variable at one place, and its later uses keep the local name.
    const locals = uses
      .filter(({ kind, reference }) => kind === "setter" && reference.kind === "pattern")
      .map(({ reference }) => reference.name);
    return uses.filter(({ reference }) => reference.kind !== "variable" || !locals.includes(reference.name));
  }

  /** Uses of the model's other fields in a file. */
  otherUsesIn(path: string, field: string): FieldUse[] {
    const names = this.family.flatMap((member) =>
      fieldsOf(this.project, member, "model").fields.map((declared) => declared.field.name),
    );
    return [...new Set([...names, "id"])]
      .filter((name) => name !== field)
      .flatMap((name) => this.usesIn(path, name))
      .filter(({ isProven }) => isProven);
  }
}
