import { hasPart, type Module, partPath } from "../../akan/module";
import { appendMethod, builderParameter } from "../../editing/builders";
import { Dialect } from "../../editing/dialect";
import { requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { insertMembers } from "../../editing/list-edits";
import { Failure } from "../../failure";
import { capitalise } from "../../text/words";
import {
  entryExists,
  GUARD_INPUT,
  hasMember,
  importGuards,
  labelEntries,
  roleClass,
  signalBuilder,
} from "../endpoints";
import type { LabelInput, ModuleInputs } from "../input-spec";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { Labeller } from "../label-texts";
import { createRoleFiles } from "../scaffolds/create-files";
import { requireModule, requirePlainName } from "../targets";
import { defineWorkflow, step } from "../workflow";

interface Inputs extends ModuleInputs {
  slice: string;
  guard?: string[];
  label?: LabelInput;
}

/** Adds a slice that returns what the service's method `query` does. */
export function addSliceEntry(
  draft: Draft,
  module: Module,
  { slice, guard, label }: Omit<Inputs, keyof ModuleInputs>,
  query: string,
): void {
  const path = partPath(module, "signal");
  const guards = importGuards(draft, module, guard, Dialect.near(draft.project, module), slice);
  const builder = signalBuilder(draft, module, "slice");
  const text = draft.text(path);
  const style = draft.style(path);
  const init = builderParameter(text, builder, "init");
  const code = style.code`${slice}: ${init.name}({ guards: ${guards} }).exec(function () {
  return this.${module.name}Service.${query}();
})`;
  draft.edit(path, [...init.edits, ...insertMembers(text, builder.object, [code], style, { onOwnLine: true })], code);
  const labeller = new Labeller(requireDictionary(draft, module).languages);
  labelEntries(draft, module, "slice", labeller, labeller.entry(slice, label));
  labeller.report(draft, partPath(module, "dictionary"));
}

/** Each filter generates `query<Filter>` on the service, which a method of ours must not hide. */
function hasFilter(draft: Draft, module: Module, name: string): boolean {
  const filters = draft.project.outline(partPath(module, "document"))?.filters?.queries?.items ?? [];
  return name === "any" || filters.some((filter) => filter.name === name);
}

export const addSlice = defineWorkflow({
  name: "add-slice",
  description: "Add a slice: service query, signal entry, label and store action.",
  whenToUse: "Clients need a named list of a model.",
  example: "--app nursery --module plant --slice inStock --guard Staff",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    slice: required("Its name, such as inStock.", { letter: "i" }),
    guard: GUARD_INPUT,
    label: LABEL_INPUT,
  },
  steps: [
    step("update-service-query", "updateServiceSlice", "Add the service query"),
    step("update-signal-slice", "updateSignalSlice", "Add the slice"),
    step("connect-view-surfaces", "connectSliceSurfaces", "Add its label and store action"),
  ],
  includes: ["service", "signal", "dictionary", "store"],
  completionCriteria: ["The query selects the right rows.", "The slice has the right guard."],
  build(draft, inputs) {
    const { slice } = inputs;
    const module = requireModule(draft, inputs, ["domain"]);
    requirePlainName("slice", slice);
    if (!hasPart(module, "store")) createRoleFiles(draft, module, { parts: ["store"] });
    if (signalBuilder(draft, module, "slice").object.items.some(({ name }) => name === slice))
      throw entryExists(module, slice);
    const [service, store] = [partPath(module, "service"), partPath(module, "store")];
    const list = capitalise(module.name) + capitalise(slice);
    const query = hasFilter(draft, module, slice) ? `query${capitalise(slice)}Slice` : `query${capitalise(slice)}`;
    if (
      hasMember(roleClass(draft, module, "service"), query) ||
      hasMember(roleClass(draft, module, "store"), `load${list}`)
    ) {
      throw new Failure("primitive-service-method-exists", `The method ${query} or load${list} already exists.`, {
        path: service,
      });
    }
    appendMethod(
      draft,
      service,
      roleClass(draft, module, "service"),
      draft.style(service).code`${query}() {\n  return this.queryAny();\n}`,
    );
    addSliceEntry(draft, module, inputs, query);
    appendMethod(
      draft,
      store,
      roleClass(draft, module, "store"),
      draft.style(store).code`async load${list}() {\n  await this.init${list}();\n}`,
    );
    draft.warn("workflow-logic-manual", `${query} selects every row for now. Narrow it with a filter.`, service);
  },
});
