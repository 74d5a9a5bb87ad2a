import type { Module } from "../../akan/module";
import { partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import { requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { Failure } from "../../failure";
import { capitalise } from "../../text/words";
import type { Argument } from "../behaviour/arguments";
import { argumentLabels, TypeWriter } from "../behaviour/arguments";
import { hasFilter, requireFilter, SELECTION_INPUTS, selectedFilter } from "../behaviour/filters";
import {
  addMethod,
  addSignalEntry,
  ensureStore,
  requireFreeMethod,
  urlArguments,
  urlOrder,
} from "../behaviour/signal-entries";
import { admitsAnyone, entryExists, GUARD_INPUT, importGuards, labelEntries } from "../endpoints";
import { familyOf } from "../fields/field-usages";
import { declaredSlices } from "../fields/picker-slice";
import type { LabelInput } from "../input-spec";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { Labeller } from "../label-texts";
import { requireModule, requirePlainName } from "../targets";
import { defineWorkflow, step } from "../workflow";

interface SliceInputs {
  slice: string;
  guard?: string[];
  label?: LabelInput;
}

/** Adds a slice that returns what the service's method `query` does. */
export function addSliceEntry(
  draft: Draft,
  module: Module,
  { slice, guard, label }: SliceInputs,
  query: string,
  args: readonly Argument[] = [],
  labeller = new Labeller(requireDictionary(draft, module).languages),
): void {
  const dialect = Dialect.near(draft.project, module);
  const types = new TypeWriter(draft, module, "signal", dialect);
  const guards = importGuards(draft, module, guard, dialect, slice);
  const { calls, parameters, passed } = urlArguments(types, draft.style(types.path), args);
  addSignalEntry(draft, module, "slice", {
    name: slice,
    maker: "init",
    options: `{ guards: ${guards} }`,
    calls,
    parameters,
    statement: `return this.${module.name}Service.${query}(${passed})`,
  });
  const entry = { ...labeller.entry(slice, label), arguments: argumentLabels(draft, module, args, labeller) };
  labelEntries(draft, module, "slice", labeller, entry);
  labeller.report(draft, partPath(module, "dictionary"));
}

/** A method of the service for the user to narrow. */
function addOpenQuery(draft: Draft, module: Module, query: string): void {
  const path = partPath(module, "service");
  requireFreeMethod(draft, module, "service", query);
  addMethod(draft, module, "service", `${query}()`, draft.style(path).code`return this.queryAny();`);
  draft.warn("workflow-logic-manual", `${query} selects every row for now. Narrow it with a filter.`, path);
}

function addLoadAction(draft: Draft, module: Module, slice: string, args: readonly Argument[]): void {
  const dialect = Dialect.near(draft.project, module);
  if (!ensureStore(draft, module, dialect)) return;
  const list = capitalise(module.name) + capitalise(slice);
  requireFreeMethod(draft, module, "store", `load${list}`);
  const types = new TypeWriter(draft, module, "store", dialect);
  const passed = urlOrder(args).map(({ name, optional }) => (optional && dialect.isEarly ? `${name} ?? null` : name));
  const body = draft.style(types.path).code`await this.init${list}(${passed.join(", ")});`;
  addMethod(draft, module, "store", `async load${list}(${types.parameters(args)})`, body);
}

export const addSlice = defineWorkflow({
  name: "add-slice",
  description: "Add a slice with its filter and arguments: signal entry, labels and store action.",
  whenToUse: "Clients need a named list of a model.",
  example: "--module plant --slice bySupplier --by supplier --guard Staff",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    slice: required("Its name, such as inStock.", { letter: "i" }),
    guard: GUARD_INPUT,
    label: LABEL_INPUT,
    ...SELECTION_INPUTS,
    all: { type: "boolean", description: "It may list every row. A Public slice needs this to." },
  },
  steps: [
    step("update-service-query", "updateServiceSlice", "Add its filter"),
    step("update-signal-slice", "updateSignalSlice", "Add the slice"),
    step("connect-view-surfaces", "connectSliceSurfaces", "Add its labels and store action"),
  ],
  includes: ["service", "signal", "dictionary", "store"],
  completionCriteria: ["The query selects the right rows.", "The slice has the right guard."],
  build(draft, inputs) {
    const { slice, guard, all } = inputs;
    const module = requireModule(draft, inputs, ["domain"]);
    requirePlainName("slice", slice);
    const hasSlice = (member: Module): boolean =>
      declaredSlices(draft.project, member).some(({ name }) => name === slice);
    const owner = familyOf(draft.project, module).find(hasSlice);
    if (owner) throw entryExists(owner, slice);
    const labeller = new Labeller(requireDictionary(draft, module).languages);
    const implied = all ? "any" : hasFilter(draft, module, slice) ? slice : undefined;
    const filter =
      selectedFilter(draft, module, slice, inputs, labeller) ?? (implied && requireFilter(draft, module, implied));
    if (guard?.length && admitsAnyone(guard) && !all && (!filter || filter.maySelectAll)) {
      throw new Failure("workflow-slice-open", `"${slice}" could list every ${module.name} to anyone.`, {
        next: 'Narrow it with "by", "when" or "filter", or give "all" if that is meant.',
      });
    }
    const query = `query${capitalise(filter ? filter.name : slice)}`;
    if (!filter) addOpenQuery(draft, module, query);
    const args = filter ? filter.args : [];
    addSliceEntry(draft, module, inputs, query, args, labeller);
    addLoadAction(draft, module, slice, args);
  },
});
