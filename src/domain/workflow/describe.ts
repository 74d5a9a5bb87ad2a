// The parts of specs, plans and reports that follow from a workflow and its changes.
import { actionOf, type ChangedFile, type ChangeSet } from "../change/change-set";
import type { Diagnostic } from "../doctor/diagnostic";
import type { Failure } from "../failure";
import type { JsonObject } from "../json";
import { commandLine, slugOf } from "../text/words";
import type { Command, Plan, WorkflowSpec } from "./reports";
import type { Workflow } from "./workflow";

const CODES: Record<string, string> = {
  "scope-not-found": "workflow-target-missing",
  "module-not-found": "workflow-module-missing",
};
const NAMING_INPUTS = ["app", "module", "service", "field", "scalar", "surface", "mutation", "slice", "to", "runId"];

export function failureDiagnostic({ code, message, next, path }: Failure): Diagnostic {
  return { severity: "error", code: CODES[code] ?? code, message: next ? `${message} ${next}` : message, path };
}

export function validationCommands(app: unknown): Command[] {
  const target = typeof app === "string" ? commandLine(app) : "<app-or-lib>";
  return [
    { command: `akan sync ${target}`, reason: "Regenerate.", kind: "sync" },
    { command: `akan lint ${target}`, reason: "Lint.", kind: "lint" },
    { command: `akan typecheck ${target}`, reason: "Check types.", kind: "typecheck" },
  ];
}

export function outlookOf(
  workflow: Workflow,
  inputs: JsonObject,
): Pick<Plan, "optionalSurfaces" | "steps" | "validation"> {
  const requested = Array.isArray(inputs.surfaces) ? inputs.surfaces.map(String) : [];
  const offered = workflow.inputs.surfaces ? ["template", "view", "unit"] : [];
  const surfaces = [
    ...offered.map((name) => [name, "skip"]),
    ...[...workflow.includes, ...requested].map((name) => [name, "include"]),
  ];
  return {
    optionalSurfaces: Object.fromEntries(surfaces),
    steps: workflow.steps.map((step) => ({ ...step, description: `${step.title}.` })),
    validation: validationCommands(inputs.app),
  };
}

export function specOf(workflow: Workflow): WorkflowSpec {
  const { name, description, whenToUse, inputs, completionCriteria } = workflow;
  // Real paths need inputs, so only a plan has them.
  const predictedChanges = [
    {
      target: "*/lib/<module>/",
      action: name.startsWith("create-") ? "create" : "modify",
      reason: description,
    } as const,
  ];
  return {
    schemaVersion: 1,
    name,
    description,
    whenToUse,
    inputs,
    ...outlookOf(workflow, {}),
    predictedChanges,
    completionCriteria,
  };
}

export function changedFiles(changes: ChangeSet, reason: string): ChangedFile[] {
  return changes.map((change) => ({ path: change.path, action: actionOf(change), reason }));
}

/** `add-field-nursery-plant-potsize`. */
export function planName(workflow: string, inputs: JsonObject): string {
  return slugOf(
    [workflow, ...NAMING_INPUTS.map((name) => inputs[name]).filter((value) => typeof value === "string")].join("-"),
  );
}
