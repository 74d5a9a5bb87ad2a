import type { Scope } from "../akan/module";
import { moduleChoice } from "../akan/module";
import type { AnyChange } from "../change/change-set";
import type { KeptCopies } from "../change/kept-files";
import type { Draft } from "../editing/draft";
import { Failure } from "../failure";
import type { JsonObject } from "../json";
import { stringAt } from "../json";
import { modulesNamed } from "../project/name-lookup";
import type { ProjectLayout } from "../project/project";
import type { Compiler } from "../types/compiler";
import type { InputSpecs, InputsOf } from "./input-spec";
import { checkInputs } from "./inputs";

export interface RecordedRun {
  changes: readonly AnyChange[];
  createdFolders: readonly string[];
  removedFolders?: readonly string[];
}

export interface History {
  /** Throws a `Failure` for an unknown run. */
  require(runId: string): RecordedRun;
  kept: KeptCopies;
}

/** What an operation may need besides the files. */
export interface OperationContext {
  history: History;
  now: Date;
  /** It takes seconds, so ask only what the symbol index cannot tell. */
  compiler(): Promise<Compiler>;
}

/** One way of changing the workspace: a workflow, a repair, a fix, an installer, an undo or an agent's edit. */
export interface Operation<Specs extends InputSpecs = InputSpecs> {
  name: string;
  inputs: Specs;
  /** Makes the edits, from inputs that have been checked. Throws a `Failure` to refuse. */
  build(draft: Draft, inputs: InputsOf<Specs>, context: OperationContext): void | Promise<void>;
}

/** An operation whose inputs are not known to the type checker, as in a list of several. */
export type AnyOperation = Omit<Operation, "build"> & {
  build(draft: Draft, inputs: never, context: OperationContext): void | Promise<void>;
};

/** Gives `build` the type of its inputs. */
export function defineOperation<const Specs extends InputSpecs>(operation: Operation<Specs>): Operation<Specs> {
  return operation;
}

/** One item of a plan. */
export interface PlanStep {
  operation: AnyOperation;
  inputs: JsonObject;
}

export function planStep<Specs extends InputSpecs>(operation: Operation<Specs>, inputs: InputsOf<Specs>): PlanStep {
  return { operation, inputs };
}

/** Runs one operation on a draft, whole or not at all. An operation may call this for others. */
export async function runStep(draft: Draft, { operation, inputs }: PlanStep, context: OperationContext): Promise<void> {
  const checked = checkInputs(operation, withInferredApp(draft.project, operation, inputs));
  const [problem] = checked.diagnostics;
  if (problem) throw new Failure(problem.code, checked.diagnostics.map(({ message }) => message).join(" "));
  await draft.atomically(() => operation.build(draft, checked.inputs as never, context));
}

/** Takes a `module` such as `nursery:plant` apart, unless `app` names another. */
export function withModuleSplit(given: JsonObject): JsonObject {
  const module = stringAt(given, "module")?.trim();
  const choice = moduleChoice({ app: stringAt(given, "app") || undefined, module });
  return choice.module === module ? given : { ...given, ...choice };
}

/** Fills in a missing `app` where the module, or else the workspace, leaves no choice. */
export function withInferredApp(project: ProjectLayout, { inputs }: AnyOperation, written: JsonObject): JsonObject {
  const given = withModuleSplit(written);
  if (!inputs.app?.required || given.app) return given;
  const module = inputs.module?.isNew ? undefined : given.module;
  const holders = typeof module === "string" ? modulesNamed(project, module.trim()) : [];
  const scopes = holders.length > 0 ? holders.map(({ scope }) => scope) : project.scopes.filter(isApp);
  const [only, other] = new Set(scopes.map(({ name }) => name));
  return only === undefined || other !== undefined ? given : { ...given, app: only };
}

function isApp({ type }: Scope): boolean {
  return type === "app";
}
