// The method of a document that holds a mutation's rule.

import { BASE_FIELDS, fieldsOf } from "../../akan/model";
import type { Module } from "../../akan/module";
import { hasPart, partPath } from "../../akan/module";
import { appendMethod, unsupportedShape } from "../../editing/builders";
import { Dialect } from "../../editing/dialect";
import { addTexts } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { ensureImport } from "../../editing/import-edits";
import { indented } from "../../editing/long-lines";
import { Failure } from "../../failure";
import type { JsonObject } from "../../json";
import { BUILT_IN_MEMBERS } from "../../symbols/framework-names";
import type { ClassOutline } from "../../syntax/outline";
import { capitalise } from "../../text/words";
import { familyOf } from "../fields/field-usages";
import type { LabelInput } from "../input-spec";
import { invalidInput } from "../inputs";
import type { Labeller } from "../label-texts";
import { inLanguages } from "../label-texts";
import { createRoleFiles } from "../scaffolds/create-files";
import type { Argument } from "./arguments";
import { namesOf, TypeWriter } from "./arguments";
import type { Condition } from "./conditions";
import { resolveAssignments, resolveConditions } from "./conditions";

export interface RuleInputs {
  mutation: string;
  label?: LabelInput;
  set?: JsonObject;
  when?: JsonObject;
  error?: LabelInput;
}

function documentClass(draft: Draft, module: Module): ClassOutline {
  const path = partPath(module, "document");
  const found = draft.outline(path).classes.find(({ factory }) => factory === "by");
  if (!found) throw unsupportedShape("document", path, "by(…) class");
  return found;
}

/** `cancelOrder` without its model: `cancel`. */
export function verbOf(module: Module, mutation: string): string {
  return mutation.replace(new RegExp(`${capitalise(module.name)}(?![a-z])`), "");
}

function methodName(draft: Draft, module: Module, mutation: string): string {
  const taken = familyOf(draft.project, module).flatMap((member) => {
    const { fields, members } = draft.project.strictly(() => fieldsOf(draft.project, member, "model"));
    const own = draft.outlineIfAny(partPath(member, "document"))?.classes.find(({ factory }) => factory === "by");
    return [...members, ...[...fields.map(({ field }) => field), ...(own?.members ?? [])].map(({ name }) => name)];
  });
  const isFree = (name: string): boolean =>
    ![...taken, ...BASE_FIELDS, ...BUILT_IN_MEMBERS.document, "remove", "validate"].includes(name);
  const name = [verbOf(module, mutation), mutation].find(isFree);
  if (name) return name;
  throw new Failure("primitive-service-method-exists", `The document already has "${mutation}".`, {
    path: partPath(module, "document"),
  });
}

/** Adds the error that a refusal throws, and returns the statement that throws it. */
function refusal(draft: Draft, module: Module, method: string, inputs: RuleInputs, labeller: Labeller): string {
  const key = `cannot${capitalise(method)}`;
  const action = labeller.texts(inputs.mutation, inputs.label);
  const own = {
    en: `This action is not available right now: ${action("en")}.`,
    ko: `지금은 ${action("ko")} 작업을 할 수 없습니다.`,
  };
  const label = labeller.texts(key, inputs.error ?? inLanguages(own, labeller.languages), own.en);
  addTexts(draft, module, "error", [{ key, label }]);
  const path = partPath(module, "document");
  const name = Dialect.near(draft.project, module).isEarly ? "Revert" : "Err";
  const errorClass = ensureImport(draft, path, { source: "../dict", name });
  return draft.style(path).code`throw new ${errorClass}("${module.name}.error.${key}");`;
}

function isOutside({ field, values }: Condition): string {
  // A stored record may lack an optional field, and then it is undefined.
  return values.map((value) => `this.${field.name} ${value === "null" ? "!=" : "!=="} ${value}`).join(" && ");
}

/** Writes the method for `when` and `set`, and returns its call, such as `.cancel(reason)`. Empty without them. */
export function addDocumentMethod(
  draft: Draft,
  module: Module,
  inputs: RuleInputs,
  args: readonly Argument[],
  labeller: Labeller,
): string {
  const [hasConditions, hasValues] = [inputs.when, inputs.set].map((given) => Object.keys(given ?? {}).length > 0);
  if (inputs.error !== undefined && !hasConditions) throw invalidInput('"error" goes with "when".');
  if (!hasConditions && !hasValues) return "";
  if (module.kind !== "domain") throw invalidInput('"set" and "when" need a domain module, which has records.');
  if (!hasPart(module, "document")) createRoleFiles(draft, module, { parts: ["document"] });
  const types = new TypeWriter(draft, module, "document", Dialect.near(draft.project, module));
  const { code } = draft.style(types.path);
  const name = methodName(draft, module, inputs.mutation);
  const conditions = resolveConditions(draft, module, types, inputs.when);
  const secret = conditions.find(({ field }) => field.declared?.kind === "secret");
  if (secret)
    throw invalidInput(`"${secret.field.name}" is secret and is not loaded with its record, so "when" cannot test it.`);
  const assignments = resolveAssignments(draft, module, types, inputs.set, args);
  const used = args.filter((argument) => assignments.some((assignment) => assignment.argument === argument));
  const refuse = hasConditions ? refusal(draft, module, name, inputs, labeller) : "";
  const statements = [
    ...conditions.map((condition) => `if (${isOutside(condition)}) ${refuse}`),
    ...assignments.map(({ field, code: value, argument }) => {
      const guard = argument?.optional ? `if (${value} != null) ` : "";
      return code`${guard}this.${field} = ${value};`;
    }),
    code`return this;`,
  ];
  const method = `${name}(${types.parameters(used)}) {\n${indented(statements.join("\n"))}\n}`;
  appendMethod(draft, types.path, documentClass(draft, module), method);
  return `.${name}(${namesOf(used)})`;
}
