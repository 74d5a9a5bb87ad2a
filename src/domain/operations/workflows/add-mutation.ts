import type { Module, ModulePart } from "../../akan/module";
import { partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import { requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { ensureImport } from "../../editing/import-edits";
import { indented } from "../../editing/long-lines";
import { capitalise } from "../../text/words";
import { addActionButton } from "../behaviour/action-button";
import type { Argument } from "../behaviour/arguments";
import { ARGS_INPUT, argumentLabels, namesOf, resolveArguments, TypeWriter } from "../behaviour/arguments";
import { SET_INPUT, WHEN_INPUT } from "../behaviour/conditions";
import { addDocumentMethod } from "../behaviour/document-method";
import { serviceCalls } from "../behaviour/service-calls";
import {
  addMethod,
  addSignalEntry,
  ensureStore,
  requireFreeEndpointName,
  requireFreeMethod,
} from "../behaviour/signal-entries";
import { admitsAnyone, GUARD_INPUT, importGuards, labelEntries } from "../endpoints";
import type { Element, FieldType } from "../fields/field-type";
import { generatedGuards } from "../fields/picker-slice";
import type { InputsOf } from "../input-spec";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { Labeller } from "../label-texts";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

const INPUTS = {
  app: APP_INPUT,
  module: MODULE_INPUT,
  mutation: required("Its name, in camelCase.", { letter: "n" }),
  guard: GUARD_INPUT,
  label: LABEL_INPUT,
  args: ARGS_INPUT,
  set: SET_INPUT,
  when: WHEN_INPUT,
  error: { type: "label", description: 'What a caller is told where "when" does not hold, by language.' },
  button: { type: "boolean", description: "Add a button to the Util." },
  with: { type: "string-list", description: "Calls for its transaction, as module.method.", cli: { letter: "b" } },
  after: { type: "string-list", description: "Calls for after the commit.", cli: { letter: "e" } },
} as const;

type Inputs = InputsOf<typeof INPUTS>;

/** A public mutation that returned its record would let anyone read a module that is closed to reading. */
function mayReturnRecord(draft: Draft, module: Module, { guard }: Inputs): boolean {
  if (module.kind !== "domain") return false;
  if (!guard?.length || !admitsAnyone(guard)) return true;
  const read = generatedGuards(draft.project, module, "get");
  return read !== undefined && admitsAnyone(read);
}

class MutationWriter {
  private readonly name: string;
  private readonly dialect: Dialect;
  /** A domain module's mutation takes the id of its record first. */
  private readonly id: Argument[];
  private readonly own: Argument[];

  constructor(
    private readonly draft: Draft,
    private readonly module: Module,
    private readonly inputs: Inputs,
  ) {
    this.name = inputs.mutation;
    this.dialect = Dialect.near(draft.project, module);
    const type: FieldType = { element: { kind: "base", name: "ID" }, depth: 0, isMap: false };
    this.id = module.kind === "domain" ? [{ name: `${module.name}Id`, type, optional: false }] : [];
    this.own = resolveArguments(
      draft,
      module,
      inputs.args,
      this.id.flatMap(({ name }) => [name, module.name]),
    );
  }

  private get args(): Argument[] {
    return [...this.id, ...this.own];
  }

  write(): void {
    const { draft, module, inputs, name } = this;
    const labeller = new Labeller(requireDictionary(draft, module).languages);
    this.addServiceMethod(addDocumentMethod(draft, module, inputs, this.own, labeller));
    this.addEndpoint();
    const entry = {
      ...labeller.entry(name, inputs.label),
      arguments: argumentLabels(draft, module, this.own, labeller),
    };
    labelEntries(draft, module, "endpoint", labeller, entry);
    labeller.report(draft, partPath(module, "dictionary"));
    if (!ensureStore(draft, module, this.dialect)) return;
    this.addAction();
    if (inputs.button) addActionButton(draft, module, name, this.args);
  }

  private types(part: ModulePart): TypeWriter {
    return new TypeWriter(this.draft, this.module, part, this.dialect);
  }

  /** `rule` is the call of the document's method, or empty. */
  private addServiceMethod(rule: string): void {
    const { draft, module, inputs, name } = this;
    const types = this.types("service");
    const { code } = draft.style(types.path);
    const record = module.kind === "domain" ? module.name : undefined;
    const values = new Map(
      [...this.args.map(({ name }) => name), ...(record ? [record] : [])].map((each) => [each, each]),
    );
    const [within = [], after = []] = [inputs.with, inputs.after].map((calls) =>
      serviceCalls(draft, module, calls, values),
    );
    const hasCalls = within.length + after.length > 0;
    const hasTransactions = this.dialect.isAtLeast("3.1.1");
    const saved = `await ${record}${rule}.save()`;
    const statements = [
      ...(record ? [`const ${record} = await this.get${capitalise(record)}(${record}Id)`] : []),
      ...(record && hasCalls ? [saved] : []),
      ...within.map((call) => `await ${call}`),
      ...after.map((call) => (hasTransactions ? `await this.afterCommit(() => ${call})` : `await ${call}`)),
      `return ${record && !hasCalls ? saved : (record ?? "true")}`,
    ];
    const plain = statements.map((statement) => code`${statement};`).join("\n");
    const body =
      hasCalls && hasTransactions ? code`return await this.transaction(async () => {\n${indented(plain)}\n});` : plain;
    addMethod(draft, module, "service", `async ${name}(${types.parameters(this.args)})`, body);
    const method = `${capitalise(module.name)}Service.${name}`;
    if (within.length > 0 && !hasTransactions) {
      const message = `Transactions came with Akan 3.1.1. Where a call in ${method} fails, what came before it stays.`;
      draft.warn("workflow-transaction-unavailable", message, types.path);
    }
    if (!hasCalls && Object.keys(inputs.set ?? {}).length === 0)
      draft.warn(
        "workflow-logic-manual",
        `${method} is wired up but changes nothing yet. Write its rule there.`,
        types.path,
      );
  }

  private addEndpoint(): void {
    const { draft, module, inputs, name } = this;
    const types = this.types("signal");
    const style = draft.style(types.path);
    const returnsRecord = mayReturnRecord(draft, module, inputs);
    const guards = importGuards(draft, module, inputs.guard, this.dialect, name);
    const element: Element = returnsRecord
      ? { kind: "relation", name: capitalise(module.name), module }
      : { kind: "base", name: "Boolean" };
    const calls = this.args.map((argument) => {
      const kind = this.id.includes(argument) ? "param" : "body";
      const options = argument.optional ? ", { nullable: true }" : "";
      return `.${kind}(${style.string(argument.name)}, ${types.declared(argument.type)}${options})`;
    });
    const call = `await this.${module.name}Service.${name}(${namesOf(this.args)})`;
    addSignalEntry(draft, module, "endpoint", {
      name,
      maker: "mutation",
      options: `${types.declared({ element, depth: 0, isMap: false })}, { guards: ${guards} }`,
      calls,
      parameters: namesOf(this.args),
      statement: `return ${returnsRecord || module.kind !== "domain" ? call : `Boolean(${call})`}`,
    });
  }

  private addAction(): void {
    const { draft, module, name } = this;
    requireFreeMethod(draft, module, "store", name);
    const types = this.types("store");
    const fetch = ensureImport(draft, types.path, { source: "../useClient", name: "fetch" });
    const passed = this.args.map(({ name, optional }) => (optional && this.dialect.isEarly ? `${name} ?? null` : name));
    const call = `await ${fetch}.${name}(${passed.join(", ")})`;
    const statement = mayReturnRecord(draft, module, this.inputs)
      ? `this.set${capitalise(module.name)}(${call})`
      : call;
    const head = `async ${name}(${types.parameters(this.args)})`;
    addMethod(draft, module, "store", head, draft.style(types.path).code`${statement};`);
  }
}

export const addMutation = defineWorkflow({
  name: "add-mutation",
  description: "Add a mutation with its arguments and rule, from the document to the store, and on request a button.",
  whenToUse: "Clients need an action beyond create, update and remove.",
  example: "--module plant --mutation reprice --guard Staff --arg won:Int --set 'price=$won' --when stage=ready",
  inputs: INPUTS,
  steps: [
    step("update-document", "updateDocumentMutation", "Add its rule to the document"),
    step("update-service", "updateServiceMutation", "Add the service method"),
    step("update-signal", "updateSignalMutation", "Add the endpoint"),
    step("update-action-surfaces", "updateActionSurfaces", "Add its labels, store action and button"),
  ],
  includes: ["service", "signal", "dictionary", "store"],
  completionCriteria: ["The service method holds the rule.", "The endpoint has the right guard."],
  build(draft, inputs) {
    const module = requireModule(draft, inputs, ["domain", "service"]);
    requireFreeEndpointName(draft, module, "mutation", inputs.mutation);
    new MutationWriter(draft, module, inputs).write();
  },
});
