import { partPath } from "../../akan/module";
import { requireDictionary } from "../../editing/dictionary-edits";
import { Failure } from "../../failure";
import { WHEN_INPUT } from "../behaviour/conditions";
import { BY_INPUT, selectedFilter } from "../behaviour/filters";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { Labeller } from "../label-texts";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

export const addFilter = defineWorkflow({
  name: "add-filter",
  description: "Add a filter with its arguments and labels. The service gets list, find, count and the rest for it.",
  whenToUse: "The server must select records by their fields.",
  example: "--module plant --filter bySupplier --by 'supplier,stage?'",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    filter: required("Its name, such as byCustomer."),
    by: BY_INPUT,
    when: WHEN_INPUT,
    label: LABEL_INPUT,
  },
  steps: [step("update-document", "updateDocumentFilter", "Add the filter and its labels")],
  includes: ["dictionary"],
  completionCriteria: ["The filter selects the right rows."],
  build(draft, inputs) {
    const module = requireModule(draft, inputs, ["domain"]);
    const labeller = new Labeller(requireDictionary(draft, module).languages);
    if (!selectedFilter(draft, module, inputs.filter, { ...inputs, filter: undefined }, labeller))
      throw new Failure("workflow-input-missing", 'add-filter needs the input "by" or "when".');
    labeller.report(draft, partPath(module, "dictionary"));
  },
});
