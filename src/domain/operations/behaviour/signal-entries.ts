// What the workflows that add an endpoint, a slice or a job write in a signal file.

import type { Module } from "../../akan/module";
import { moduleLabel, partPath } from "../../akan/module";
import { appendMethod, builderMember, builderParameter } from "../../editing/builders";
import type { CodeStyle } from "../../editing/code-style";
import type { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { insertMembers } from "../../editing/list-edits";
import { indented } from "../../editing/long-lines";
import { Failure } from "../../failure";
import { derivedNames } from "../../symbols/derived-names";
import { FRAMEWORK_ENDPOINTS } from "../../symbols/framework-names";
import type { SignalClass } from "../../syntax/outline";
import { entryExists, hasMember, roleClass, signalBuilder } from "../endpoints";
import { familyOf } from "../fields/field-usages";
import { entryOwner, isGeneratedName } from "../generated-names";
import { invalidInput } from "../inputs";
import { createRoleFiles } from "../scaffolds/create-files";
import { requirePlainName } from "../targets";
import type { Argument, TypeWriter } from "./arguments";
import { namesOf } from "./arguments";

/** The formatter gives each call of a chain its own line, once there are three and one takes a function. */
export function chainedCalls(first: string, calls: readonly string[]): string {
  return calls.length > 1 ? `${first}\n${indented(calls.join("\n"))}` : first + calls.join("");
}

export interface EntryCode {
  name: string;
  /** The builder's member that makes it, such as `mutation` or `cron`, with the code of its arguments. */
  maker: string;
  options: string;
  /** Calls such as `.param(…)`, and the names that `exec` gets from them. */
  calls?: readonly string[];
  parameters?: string;
  statement: string;
}

export function addSignalEntry(draft: Draft, module: Module, role: SignalClass["role"], entry: EntryCode): void {
  const path = partPath(module, "signal");
  const [text, style] = [draft.text(path), draft.style(path)];
  const builder = signalBuilder(draft, module, role);
  const maker =
    role === "slice" ? builderParameter(text, builder, entry.maker) : builderMember(draft, path, builder, entry.maker);
  const exec = style.code`.exec(${role === "slice" ? "" : "async "}function (${entry.parameters ?? ""}) {
  ${entry.statement};
})`;
  const code = chainedCalls(`${entry.name}: ${maker.name}(${entry.options})`, [...(entry.calls ?? []), exec]);
  draft.edit(path, [...maker.edits, ...insertMembers(text, builder.object, [code], style, { onOwnLine: true })], code);
}

/** A single required value is a part of the path. The rest are search parameters, which may always be absent. */
function isInPath({ type, optional }: Argument): boolean {
  return !optional && type.depth === 0;
}

/** The order in which clients give the arguments of a query or a slice. */
export function urlOrder(args: readonly Argument[]): Argument[] {
  return [...args.filter(isInPath), ...args.filter((argument) => !isInPath(argument))];
}

/** The `.param` and `.search` calls and the parameters in URL order, and the values to pass on in the given order. */
export function urlArguments(
  types: TypeWriter,
  style: CodeStyle,
  args: readonly Argument[],
): { calls: string[]; parameters: string; passed: string } {
  const nested = args.find(
    ({ type }) => type.depth > 1 || type.element.kind === "scalar" || type.element.name === "Any",
  );
  if (nested) throw invalidInput(`"${nested.name}" cannot travel in a URL. Use plain values, or a mutation.`);
  const fraction = types.dialect.isEarly && args.find((each) => isInPath(each) && each.type.element.name === "Float");
  if (fraction)
    throw invalidInput(`Before Akan 3.0 a Float cannot be required here. Make "${fraction.name}" optional.`);
  const ordered = urlOrder(args);
  return {
    calls: ordered.map(
      (argument) =>
        `.${isInPath(argument) ? "param" : "search"}(${style.string(argument.name)}, ${types.declared(argument.type)})`,
    ),
    parameters: namesOf(ordered),
    passed: args.map(({ name, type, optional }) => (!optional && type.depth > 0 ? `${name} ?? []` : name)).join(", "),
  };
}

export function requireFreeMethod(draft: Draft, module: Module, role: "service" | "store", name: string): void {
  const owner = familyOf(draft.project, module).find((member) =>
    draft.outlineIfAny(partPath(member, role))?.classes.some((known) => hasMember(known, name)),
  );
  if (!owner) return;
  throw new Failure("primitive-service-method-exists", `The ${role} already has a method "${name}".`, {
    path: partPath(owner, role),
  });
}

/** For a name that becomes a method of the service. */
export function requireFreeServiceName(draft: Draft, module: Module, what: string, name: string): void {
  requirePlainName(what, name);
  const isDerived = draft.project.strictly(() => derivedNames(draft.project, module, "method")).byName.has(name);
  if (isDerived || isGeneratedName(draft, module.scope, name))
    throw invalidInput(`"${name}" is a name that the framework generates.`);
  requireFreeMethod(draft, module, "service", name);
}

export function requireFreeEndpointName(draft: Draft, module: Module, what: string, name: string): void {
  if (FRAMEWORK_ENDPOINTS.includes(name)) throw invalidInput(`"${name}" is an endpoint of the framework.`);
  const owner = entryOwner(draft, module.scope, "endpoint", name);
  if (owner) throw entryExists(owner, name);
  requireFreeServiceName(draft, module, what, name);
}

/** Adds a method to a module's service or store. */
export function addMethod(draft: Draft, module: Module, role: "service" | "store", head: string, body: string): void {
  const path = partPath(module, role);
  appendMethod(
    draft,
    path,
    roleClass(draft, module, role),
    body === "" ? `${head} {}` : `${head} {\n${indented(body)}\n}`,
  );
}

/** Creates a module's store if it has none. Where that is not possible, it warns and returns false. */
export function ensureStore(draft: Draft, module: Module, dialect: Dialect): boolean {
  if (draft.project.entry(partPath(module, "store"))) return true;
  if (dialect.isAtLeast("3.0.0")) createRoleFiles(draft, module, { parts: ["store"] });
  else draft.warn("workflow-logic-manual", `${moduleLabel(module)} has no store, so it gets no action.`, module.path);
  return dialect.isAtLeast("3.0.0");
}
