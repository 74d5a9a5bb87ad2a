import type { Module } from "../../akan/module";
import { partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import { requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { indented } from "../../editing/long-lines";
import { capitalise } from "../../text/words";
import { TypeWriter } from "../behaviour/arguments";
import { resolveAssignments, SET_INPUT, WHEN_INPUT } from "../behaviour/conditions";
import { addFilterTo } from "../behaviour/filters";
import { checkedCron, intervalCode, parseDuration } from "../behaviour/schedule";
import { addMethod, addSignalEntry, requireFreeServiceName } from "../behaviour/signal-entries";
import { entryExists } from "../endpoints";
import { entryOwner } from "../generated-names";
import type { InputsOf } from "../input-spec";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { invalidInput } from "../inputs";
import { Labeller } from "../label-texts";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

const INPUTS = {
  app: APP_INPUT,
  module: MODULE_INPUT,
  job: required("Its name, in camelCase."),
  cron: { type: "string", description: 'When it runs, such as "0 3 * * *".' },
  interval: { type: "string", description: "Or how often: 30s, 10m, 2h, 1d." },
  set: { ...SET_INPUT, description: 'New values for each record that "when" and "olderThan" select.' },
  when: WHEN_INPUT,
  olderThan: { type: "string", description: "Only records of this age, such as 7d." },
  dateField: { type: "string", description: "The field that their age counts from; createdAt where absent." },
  label: LABEL_INPUT,
} as const;

type Inputs = InputsOf<typeof INPUTS>;

/** An app and its libs schedule their jobs by name. */
function requireFreeJobName(draft: Draft, module: Module, name: string): void {
  const owner = entryOwner(draft, module.scope, "internal", name);
  if (owner) throw entryExists(owner, name);
  requireFreeServiceName(draft, module, "job", name);
}

/** The statements that give `set` to every selected record. Each is saved on its own, so that its hooks run. */
function updateOfRecords(draft: Draft, module: Module, inputs: Inputs): string {
  const { job, when, olderThan, dateField = "createdAt", label } = inputs;
  const types = new TypeWriter(draft, module, "service", Dialect.near(draft.project, module));
  const style = draft.style(types.path);
  const values = resolveAssignments(draft, module, types, inputs.set).map(
    ({ field, code }) => style.code`each.${field} = ${code};`,
  );
  const age = olderThan === undefined ? undefined : parseDuration("olderThan", olderThan);
  if (!age && Object.keys(when ?? {}).length === 0)
    throw invalidInput(`The job would change every ${module.name}.`, 'Select some with "when" or "olderThan".');
  const labeller = new Labeller(requireDictionary(draft, module).languages);
  const filter = addFilterTo(
    draft,
    module,
    `to${capitalise(job)}`,
    { when, before: age && dateField, label },
    labeller,
  );
  labeller.report(draft, partPath(module, "dictionary"));
  const before = age
    ? style.code`${types.fromFramework("base", "dayjs")}().subtract(${String(age.amount)}, "${age.unit}")`
    : "";
  return style.code`const due = await this.list${capitalise(filter.name)}(${before});
for (const each of due) {
${indented(values.join("\n"))}
  await each.save();
}`;
}

export const addJob = defineWorkflow({
  name: "add-job",
  description: "Add a cron or interval job and its service method, which can update the records that are due.",
  whenToUse: "The server must do something on a schedule.",
  example:
    "--module plant --job ripenPlants --cron '0 3 * * *' --when stage=seedling --older-than 30d --set stage=ready",
  inputs: INPUTS,
  steps: [
    step("update-service", "updateServiceJob", "Add the service method"),
    step("update-signal", "updateSignalJob", "Schedule it"),
  ],
  includes: ["service", "signal"],
  completionCriteria: ["The service method does the work.", "The schedule is right for the server's time zone."],
  build(draft, inputs) {
    const { job, cron, interval } = inputs;
    const updates = Object.keys(inputs.set ?? {}).length > 0;
    const module = requireModule(draft, inputs, updates ? ["domain"] : ["domain", "service"]);
    if ((cron === undefined) === (interval === undefined)) throw invalidInput('A job has either "cron" or "interval".');
    if (!updates && (inputs.when ?? inputs.olderThan) !== undefined)
      throw invalidInput('"when" and "olderThan" go with "set".');
    if (inputs.dateField !== undefined && inputs.olderThan === undefined)
      throw invalidInput('"dateField" goes with "olderThan".');
    requireFreeJobName(draft, module, job);
    addMethod(draft, module, "service", `async ${job}()`, updates ? updateOfRecords(draft, module, inputs) : "");
    addSignalEntry(draft, module, "internal", {
      name: job,
      maker: cron === undefined ? "interval" : "cron",
      options:
        cron === undefined
          ? intervalCode(interval ?? "")
          : draft.style(partPath(module, "signal")).string(checkedCron(cron)),
      statement: `await this.${module.name}Service.${job}()`,
    });
    if (updates) return;
    const message = `${capitalise(module.name)}Service.${job} is scheduled but does nothing yet. Write its work there.`;
    draft.warn("workflow-logic-manual", message, partPath(module, "service"));
  },
});
