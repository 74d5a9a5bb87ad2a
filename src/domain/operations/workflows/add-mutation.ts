import { hasPart, type Module, partPath } from "../../akan/module";
import { appendMethod, builderMember } from "../../editing/builders";
import { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { ensureImport } from "../../editing/imports";
import { insertMembers } from "../../editing/list-edits";
import { Failure } from "../../failure";
import { FRAMEWORK_ENDPOINTS } from "../../symbols/framework-names";
import { capitalise } from "../../text/words";
import {
  entryExists,
  GUARD_INPUT,
  hasMember,
  importGuards,
  isOpen,
  labelEntries,
  roleClass,
  signalBuilder,
} from "../endpoints";
import { endpointOwner, isGeneratedName } from "../generated-names";
import type { LabelInput, ModuleInputs } from "../input-spec";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { Labeller } from "../label-texts";
import { createRoleFiles } from "../scaffolds/create-files";
import { requireModule, requirePlainName } from "../targets";
import { defineWorkflow, step } from "../workflow";

interface Inputs extends ModuleInputs {
  mutation: string;
  guard?: string[];
  with?: string[];
  after?: string[];
  label?: LabelInput;
}

function requireFreeName(draft: Draft, module: Module, name: string): void {
  requirePlainName("mutation", name);
  if (FRAMEWORK_ENDPOINTS.includes(name) || isGeneratedName(draft, module.scope, name))
    throw new Failure("workflow-input-invalid", `"${name}" is a name that the framework generates.`);
  const owner = endpointOwner(draft, module.scope, name);
  if (owner) throw entryExists(owner, name);
  for (const role of ["service", "store"] as const) {
    if (!hasMember(roleClass(draft, module, role), name)) continue;
    throw new Failure("primitive-service-method-exists", `The ${role} already has a method "${name}".`, {
      path: partPath(module, role),
    });
  }
}

/** A public mutation that returned its record would let anyone read a module that is closed to reading. */
function mayReturnRecord(draft: Draft, module: Module, { guard }: Inputs): boolean {
  if (module.kind !== "domain") return false;
  if (!guard?.length || !isOpen(guard)) return true;
  const read = draft.outline(partPath(module, "signal")).signals.find(({ role }) => role === "slice")?.guards?.get;
  return read !== undefined && isOpen(read);
}

function addEndpoint(draft: Draft, module: Module, inputs: Inputs, dialect: Dialect): void {
  const { mutation: name, guard } = inputs;
  const returnsRecord = mayReturnRecord(draft, module, inputs);
  const path = partPath(module, "signal");
  const style = draft.style(path);
  const guards = importGuards(draft, module, guard, dialect, name);
  const isDomain = module.kind === "domain";
  const id = `${module.name}Id`;
  const result = returnsRecord
    ? `${ensureImport(draft, path, { source: "../cnst", name: "*", local: "cnst" })}.${capitalise(module.name)}`
    : "Boolean";
  const call = `await this.${module.name}Service.${name}(${id})`;
  const idType = isDomain ? ensureImport(draft, path, { source: dialect.framework("base"), name: "ID" }) : "";
  const builder = signalBuilder(draft, module, "endpoint");
  const mutation = builderMember(draft, path, builder, "mutation");
  const code = isDomain
    ? style.code`${name}: ${mutation.name}(${result}, { guards: ${guards} })
  .param("${id}", ${idType})
  .exec(async function (${id}) {
    return ${returnsRecord ? call : `Boolean(${call})`};
  })`
    : style.code`${name}: ${mutation.name}(Boolean, { guards: ${guards} }).exec(async function () {
  return await this.${module.name}Service.${name}();
})`;
  draft.edit(
    path,
    [...mutation.edits, ...insertMembers(draft.text(path), builder.object, [code], style, { onOwnLine: true })],
    code,
  );
}

function addMethods(draft: Draft, module: Module, inputs: Inputs): void {
  const name = inputs.mutation;
  const [m, M] = [module.name, capitalise(module.name)];
  const [service, store] = [partPath(module, "service"), partPath(module, "store")];
  const isDomain = module.kind === "domain";
  const serviceCode = isDomain
    ? draft.style(service).code`async ${name}(${m}Id: string) {
  const ${m} = await this.get${M}(${m}Id);
  return await ${m}.save();
}`
    : draft.style(service).code`async ${name}() {
  return true;
}`;
  appendMethod(draft, service, roleClass(draft, module, "service"), serviceCode);
  const fetch = ensureImport(draft, store, { source: "../useClient", name: "fetch" });
  const call = `await ${fetch}.${name}(${m}Id)`;
  const storeCode = isDomain
    ? draft.style(store).code`async ${name}(${m}Id: string) {
  ${mayReturnRecord(draft, module, inputs) ? `this.set${M}(${call})` : call};
}`
    : draft.style(store).code`async ${name}() {
  await ${fetch}.${name}();
}`;
  appendMethod(draft, store, roleClass(draft, module, "store"), storeCode);
  draft.warn(
    "workflow-logic-manual",
    `${M}Service.${name} is wired up but changes nothing yet. Write its rule there.`,
    service,
  );
}

export const addMutation = defineWorkflow({
  name: "add-mutation",
  description: "Add a mutation: service method, endpoint, label and store action.",
  whenToUse: "Clients need an action beyond create, update and remove.",
  example: "--app nursery --module plant --mutation sell --guard Staff",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    mutation: required("Its name, in camelCase.", { letter: "n" }),
    guard: GUARD_INPUT,
    label: LABEL_INPUT,
    with: {
      type: "string-list",
      description: "Calls for its transaction; the report lists them as work to do.",
      cli: { letter: "b" },
    },
    after: { type: "string-list", description: "Calls for after the commit; listed alike.", cli: { letter: "e" } },
  },
  steps: [
    step("update-service", "updateServiceMutation", "Add the service method"),
    step("update-signal", "updateSignalMutation", "Add the endpoint"),
    step("update-action-surfaces", "updateActionSurfaces", "Add its label and store action"),
  ],
  includes: ["service", "signal", "dictionary", "store"],
  completionCriteria: ["The service method holds the rule.", "The endpoint has the right guard."],
  build(draft, inputs) {
    const module = requireModule(draft, inputs, ["domain", "service"]);
    const dialect = Dialect.near(draft.project, module);
    if (!hasPart(module, "store")) createRoleFiles(draft, module, { parts: ["store"] });
    requireFreeName(draft, module, inputs.mutation);
    addMethods(draft, module, inputs);
    addEndpoint(draft, module, inputs, dialect);
    const labeller = new Labeller(dialect.languages);
    labelEntries(draft, module, "endpoint", labeller, labeller.entry(inputs.mutation, inputs.label));
    labeller.report(draft, partPath(module, "dictionary"));
    const calls = { "in its transaction": inputs.with, "after its commit": inputs.after };
    for (const [when, names] of Object.entries(calls)) {
      if (!names?.length) continue;
      const message = `Make ${inputs.mutation} call ${names.join(", ")} ${when}: no such call was written.`;
      draft.warn("workflow-logic-manual", message, partPath(module, "service"));
    }
  },
});
