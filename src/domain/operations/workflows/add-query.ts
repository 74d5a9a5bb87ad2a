import type { Module } from "../../akan/module";
import { partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import { requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { capitalise } from "../../text/words";
import {
  ARGS_INPUT,
  argumentLabels,
  argumentType,
  namesOf,
  resolveArguments,
  TypeWriter,
} from "../behaviour/arguments";
import type { FilterInputs, NamedFilter } from "../behaviour/filters";
import { hasFilter, SELECTION_INPUTS, selectedFilter } from "../behaviour/filters";
import { addMethod, addSignalEntry, requireFreeEndpointName, urlArguments } from "../behaviour/signal-entries";
import { GUARD_INPUT, importGuards, labelEntries } from "../endpoints";
import type { FieldType } from "../fields/field-type";
import { familyOf } from "../fields/field-usages";
import type { LabelInput } from "../input-spec";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { invalidInput } from "../inputs";
import { fieldLabelOf, Labeller } from "../label-texts";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

const EMPTY_VALUES: Record<string, string> = { Int: "0", Float: "0", Boolean: "false" };

/** A new filter on one field is named like `byStatus` if that is free, so that the service reads `countByStatus`. */
function filterNaming(
  draft: Draft,
  module: Module,
  inputs: FilterInputs & { query: string },
  { languages }: Labeller,
): { name: string; label?: LabelInput } {
  const [field, other] = (inputs.by ?? []).map((written) => written.replace("?", ""));
  const name = `by${capitalise(field ?? "")}`;
  const isTaken = familyOf(draft.project, module).some((member) => hasFilter(draft, member, name));
  if (!field || other || inputs.when || isTaken) return { name: inputs.query, label: inputs.label };
  const korean = fieldLabelOf(draft, module, field, languages)?.ko;
  return { name, label: korean && { ko: `${korean}별` } };
}

/** How the service answers from a filter, which the type to return decides. */
function answerFrom(module: Module, filter: NamedFilter, { element, depth }: FieldType): string {
  const call = (verb: string): string => `await this.${verb}${capitalise(filter.name)}(${namesOf(filter.args)})`;
  if (element.kind === "relation" && element.module.path === module.path && depth < 2)
    return call(depth === 1 ? "list" : "find");
  if (depth === 0 && element.name === "Int") return call("count");
  if (depth === 0 && element.name === "Boolean") return `Boolean(${call("exists")})`;
  const model = capitalise(module.name);
  throw invalidInput(
    `A query with a filter returns [Light${model}] or [${model}], one of them, their number as Int, or Boolean for whether there is any.`,
  );
}

export const addQuery = defineWorkflow({
  name: "add-query",
  description: "Add a query with its arguments: service method, endpoint and labels. With a filter it is finished.",
  whenToUse: "Clients need one record, a count or a computed value. For a list on a page, add a slice.",
  example: "--module plant --query plantNamed --by name --returns Plant --guard Staff",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    query: required("Its name, in camelCase.", { letter: "q" }),
    guard: GUARD_INPUT,
    label: LABEL_INPUT,
    args: ARGS_INPUT,
    returns: {
      type: "string",
      description: "A field type. With a filter: the model, a list of it (the default), Int to count, or Boolean.",
    },
    ...SELECTION_INPUTS,
  },
  steps: [
    step("update-document", "updateDocumentFilter", "Add its filter"),
    step("update-service", "updateServiceQuery", "Add the service method"),
    step("update-signal", "updateSignalQuery", "Add the endpoint and its labels"),
  ],
  includes: ["service", "signal", "dictionary"],
  completionCriteria: ["The service method gives the answer.", "The endpoint has the right guard."],
  build(draft, inputs) {
    const { query: name } = inputs;
    const selects = [inputs.by, inputs.when, inputs.filter].some((given) => given !== undefined);
    const module = requireModule(draft, inputs, selects ? ["domain"] : ["domain", "service"]);
    requireFreeEndpointName(draft, module, "query", name);
    const dialect = Dialect.near(draft.project, module);
    const labeller = new Labeller(requireDictionary(draft, module).languages);
    const naming = filterNaming(draft, module, inputs, labeller);
    const filter = selectedFilter(draft, module, naming.name, { ...inputs, label: naming.label }, labeller);
    if (filter && inputs.args?.length)
      throw invalidInput('A query with a filter has that filter\'s arguments, and no "args".');
    const args = filter?.args ?? resolveArguments(draft, module, inputs.args);
    const returns = argumentType(
      draft,
      module,
      inputs.returns ?? (filter ? `[Light${capitalise(module.name)}]` : "Boolean"),
    );
    const empty = returns.depth > 0 ? "[]" : EMPTY_VALUES[returns.element.name];

    const service = new TypeWriter(draft, module, "service", dialect);
    const answer = filter ? answerFrom(module, filter, returns) : (empty ?? "null");
    const body = draft.style(service.path).code`return ${answer};`;
    addMethod(draft, module, "service", `async ${name}(${service.parameters(args)})`, body);
    if (!filter) {
      const message = `${capitalise(module.name)}Service.${name} is wired up but always answers ${answer}. Write its answer there.`;
      draft.warn("workflow-logic-manual", message, service.path);
    }

    const signal = new TypeWriter(draft, module, "signal", dialect);
    const guards = importGuards(draft, module, inputs.guard, dialect, name);
    const { calls, parameters, passed } = urlArguments(signal, draft.style(signal.path), args);
    addSignalEntry(draft, module, "endpoint", {
      name,
      maker: "query",
      options: `${signal.declared(returns)}, { guards: ${guards}${empty === undefined ? ", nullable: true" : ""} }`,
      calls,
      parameters,
      statement: `return await this.${module.name}Service.${name}(${passed})`,
    });
    const entry = { ...labeller.entry(name, inputs.label), arguments: argumentLabels(draft, module, args, labeller) };
    labelEntries(draft, module, "endpoint", labeller, entry);
    labeller.report(draft, partPath(module, "dictionary"));
  },
});
