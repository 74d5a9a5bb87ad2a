import type { ChangeSet } from "../change/change-set";
import type { Draft } from "../editing/draft";

export interface InputSpec {
  /** A `label` is a text, or texts by language; `json` is any JSON value. */
  type: "string" | "string-list" | "boolean" | "label" | "json";
  description: string;
  required?: boolean;
  allowedValues?: readonly string[];
}

export interface Step {
  id: string;
  tool: string;
  title: string;
}

export interface History {
  /** Throws a `Failure` for an unknown run. */
  require(runId: string): { changes: ChangeSet; createdFolders: readonly string[] };
}

export interface Workflow {
  name: string;
  description: string;
  whenToUse: string;
  inputs: Record<string, InputSpec>;
  steps: readonly Step[];
  /** Surfaces that it always writes. Those of a `surfaces` input are written on request. */
  includes: readonly string[];
  completionCriteria: readonly string[];
  /** Makes the edits, from inputs that have been checked against `inputs`. Throws a `Failure` to refuse. */
  build(draft: Draft, inputs: never, history: History): void;
}

export function step(id: string, tool: string, title: string): Step {
  return { id, tool, title };
}

export function required(description: string): InputSpec {
  return { type: "string", description, required: true };
}

export const APP_INPUT = required("The app or lib.");
export const MODULE_INPUT = required("The module's name.");
export const LABEL_INPUT: InputSpec = {
  type: "label",
  description: 'Its label by language, such as {"en":"Size","ko":"크기"}.',
};

export interface ModuleInputs {
  app: string;
  module: string;
}
