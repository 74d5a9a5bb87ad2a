// Finds where a field is used, and tells what the syntax proves from what it only suggests.
import { capitalise } from "../../text/words";
import { dependsOn, extendedModules } from "../../workspace/dependencies";
import { classNameOf, fieldsOf } from "../../workspace/model";
import { type Module, partPath, type Scope } from "../../workspace/module";
import { holdersOf } from "../../workspace/module-details";
import type { Origin, Reference } from "../../workspace/outline";
import { isWithin } from "../../workspace/paths";
import { sourceFilesOf } from "../../workspace/source-files";
import type { SourceWorkspace } from "../../workspace/workspace";

export interface FieldUse {
  path: string;
  reference: Reference;
  kind: "property" | "label-key" | "setter";
  /** The syntax shows that it is this field, and no other of the same name. */
  isProven: boolean;
}

const SETTER_VERBS = "set|add|sub|addOrSub|upload";

/** A model, and the fields through which other models hold it. */
interface Subject {
  module: Module;
  holders: { module: Module; field: string }[];
}

function isModelType(type: string | undefined, module: Module): boolean {
  const name = type?.slice(type.lastIndexOf(".") + 1);
  return (["full", "light", "input", "object"] as const).some((role) => classNameOf(module, role) === name);
}

function originOf(expression: string): Origin {
  return { type: /^<([^<>]+)>$/.exec(expression)?.[1], expression };
}

/** Whether a value is an instance of the model, by its type or by the generated call that made it. */
function isInstance({ type, expression = "" }: Origin, { module, holders }: Subject): boolean {
  if (type) return isModelType(type, module);
  const source = expression.replace(/(\.(set|save|refresh)\(\))+$/, "");
  if (source !== expression) return isInstance(originOf(source), { module, holders });
  const [m, M] = [module.name, capitalise(module.name)];
  const server = `(<${M}(Service|Model)>|\\.${m}(Service|Model))`;
  const generated = [
    `st\\.use\\.${m}(Form)?\\(\\)`,
    `st\\.use\\.${m}List\\w*\\(\\)\\[\\]`,
    `\\.(get|pick)\\(\\)\\.${m}(Form)?`,
    `fetch\\.(${m}|light${M})\\(\\)`,
    `\\.(get|load|create|update|remove)${M}\\(\\)`,
    `${server}\\.((pick|find)(By|In|Any)\\w*\\(\\)|list(By|In|Any)\\w*\\(\\)\\[\\])`,
    `<${M}Model>\\.${M}\\.((pick|find)(ById|One|And\\w+)\\(\\)|find\\(\\)\\[\\])`,
  ];
  if (module.kind === "domain" && new RegExp(`(${generated.join("|")})$`).test(source)) return true;
  return holders.some((holder) => {
    const suffix = [`.${holder.field}`, `.${holder.field}[]`].find((ending) => source.endsWith(ending));
    return (
      suffix !== undefined &&
      isInstance(originOf(source.slice(0, -suffix.length)), { module: holder.module, holders: [] })
    );
  });
}

/** Whether the keys of an object in this place are the model's fields. */
function takesFields(enclosing: string[], subject: Subject, isOwnDocument: boolean): boolean {
  const [inner = "", outer, ...rest] = enclosing.filter((label) => !label.startsWith("$"));
  const M = capitalise(subject.module.name);
  if (inner.endsWith(".set()")) return isInstance(originOf(inner.slice(0, -".set()".length)), subject);
  if (new RegExp(`(\\.(create|update)${M}|<${M}Model>\\.${M}\\.(?!aggregate)\\w+)\\(\\)$`).test(inner)) return true;
  if (!isOwnDocument) return false;
  return inner.endsWith(".index()") || (rest.includes("from()") && (inner.endsWith(".query()") || outer === "sort:"));
}

function classify(
  reference: Reference,
  field: string,
  subject: Subject,
  path: string,
  isOwn: boolean,
): Omit<FieldUse, "path" | "reference"> | undefined {
  const { name, kind, owner = {}, enclosing = [] } = reference;
  const { name: model } = subject.module;
  const [F, M] = [capitalise(field), capitalise(model)];
  if (name.includes(F) && kind !== "string") {
    const isSetter = new RegExp(`^(${SETTER_VERBS})${F}On${M}$`).test(name) || (isOwn && name === `_postSet${F}`);
    if (isSetter) return { kind: "setter", isProven: subject.module.kind === "domain" };
  }
  if (kind === "string" && (name === `${model}.${field}` || name === `${model}.${field}.desc`)) {
    return { kind: "label-key", isProven: /(^|\.)l(\.\w+)?\(\)$/.test(enclosing[0] ?? "") };
  }
  if (kind === "variable" || (name !== field && !(kind !== "member" && name.startsWith(`${field}.`)))) return undefined;
  const isNamed = (text: string): boolean =>
    [model, ...subject.holders.map((holder) => holder.field)].some((word) =>
      text.toLowerCase().includes(word.toLowerCase()),
    );
  if (kind === "member" || kind === "pattern") {
    if (isInstance(owner, subject)) return { kind: "property", isProven: true };
    const isOtherModel = owner.type !== undefined && /^(cnst|db)\.|Service$|Store$/.test(owner.type);
    return !isOtherModel && (isOwn || isNamed(owner.expression ?? ""))
      ? { kind: "property", isProven: false }
      : undefined;
  }
  const isProven =
    kind === "key"
      ? takesFields(enclosing, subject, isOwn && path.endsWith(".document.ts"))
      : (enclosing[0]?.endsWith(`.writeOn${M}()`) ?? false) &&
        (reference.item?.list.items[0]?.start ?? reference.start) === reference.start;
  // An argument or a label of the same name is not the field.
  const isArgument =
    /\.(arg|opt|param|search|body|msg|room)\(\)$/.test(enclosing[0] ?? "") ||
    path.endsWith(".dictionary.ts") ||
    enclosing.includes("via()");
  return isProven || (!isArgument && (isOwn || isNamed(enclosing[0] ?? "")))
    ? { kind: "property", isProven }
    : undefined;
}

/** The module, and the modules of other scopes that extend it. */
export function familyOf(workspace: SourceWorkspace, module: Module): Module[] {
  const namesakes = workspace.scopes.flatMap((scope) =>
    scope.path === module.scope.path ? [] : (workspace.module(scope, module.kind, module.name) ?? []),
  );
  const extending = namesakes.filter(
    (other) =>
      workspace.view.outline(partPath(other, "constant"))?.models.some(({ extendsLib }) => extendsLib) &&
      extendedModules(workspace, other).some(({ path }) => path === module.path),
  );
  return [module, ...extending];
}

/** Scopes in which the module's name means this module. */
function scopesSeeing(workspace: SourceWorkspace, module: Module, family: Module[]): Scope[] {
  return workspace.scopes.filter((scope) => {
    if (family.some((member) => member.scope.path === scope.path)) return true;
    return (
      module.scope.type === "lib" &&
      !workspace.module(scope, module.kind, module.name) &&
      dependsOn(workspace, scope, module.scope)
    );
  });
}

export class UsageFinder {
  readonly family: Module[];
  private readonly subject: Subject;
  private readonly scopes: Scope[];

  constructor(
    private readonly workspace: SourceWorkspace,
    module: Module,
  ) {
    this.family = familyOf(workspace, module);
    this.scopes = scopesSeeing(workspace, module, this.family);
    const holders = this.family
      .flatMap((member) => holdersOf(workspace, member))
      .filter(({ field }) => field.type.name !== "ID");
    this.subject = { module, holders: holders.map((holder) => ({ module: holder.module, field: holder.field.name })) };
  }

  get files(): string[] {
    return this.scopes.flatMap((scope) => sourceFilesOf(this.workspace.view, scope));
  }

  isOwn(path: string): boolean {
    return this.family.some((member) => isWithin(member.path, path));
  }

  /** The files that may use the field: those that hold its name, and the model's or a holder's. */
  candidates(field: string): string[] {
    const { module, holders } = this.subject;
    const word = new RegExp(`\\b${field}\\b|${capitalise(field)}(On|\\b)`);
    const models = [module.name, capitalise(module.name), ...holders.map((holder) => holder.field)];
    return this.files.filter((path) => {
      const text = this.workspace.view.text(path) ?? "";
      return (this.isOwn(path) || models.some((model) => text.includes(model))) && word.test(text);
    });
  }

  usesIn(path: string, field: string): FieldUse[] {
    const isOwn = this.isOwn(path);
    const uses = (this.workspace.view.details(path, "references") ?? []).flatMap((reference) => {
      const use = classify(reference, field, this.subject, path, isOwn);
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
      fieldsOf(this.workspace, member, "model").fields.map((declared) => declared.field.name),
    );
    return [...new Set([...names, "id"])].filter((name) => name !== field).flatMap((name) => this.usesIn(path, name));
  }
}
