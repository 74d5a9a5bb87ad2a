import type { InputSpecs } from "./input-spec";
import type { AnyOperation, Operation } from "./operation";

/** A stage of a workflow, as its plan shows it. */
export interface ShownStep {
  id: string;
  tool: string;
  title: string;
}

interface Description {
  description: string;
  whenToUse: string;
  /** The arguments of a typical one-step command, for its help. */
  example?: string;
  steps: readonly ShownStep[];
  /** Surfaces that it always writes. Those of a `surfaces` input are written on request. */
  includes: readonly string[];
  completionCriteria: readonly string[];
}

/** An operation that users and models ask for by name. */
export type Workflow = AnyOperation & Description;

/** Gives `build` the type of its inputs. */
export function defineWorkflow<const Specs extends InputSpecs>(
  workflow: Operation<Specs> & Description,
): Operation<Specs> & Description {
  return workflow;
}

export function step(id: string, tool: string, title: string): ShownStep {
  return { id, tool, title };
}
