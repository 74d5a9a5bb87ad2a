// The parts of specs, plans and reports that follow from a workflow and its changes.

import { type AnyChange, actionOf, type ChangedFile } from "../change/change-set";
import type { Diagnostic } from "../doctor/diagnostic";
import type { Failure } from "../failure";
import type { JsonObject } from "../json";
import { commandLine, slugOf } from "../text/words";
import type { InputSpecs } from "./input-spec";
import type { Command, NextAction, Plan, WorkflowSpec } from "./reports";
import type { Workflow } from "./workflow";

const CODES: Record<string, string> = {
  "scope-not-found": "workflow-target-missing",
  "module-not-found": "workflow-module-missing",
};
const SUBJECT_INPUTS = ["app", "module", "service", "field", "scalar", "surface", "mutation", "slice", "runId"];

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

function isModuleFile(path: string): boolean {
  return /\/lib\/(?!__lib\/).+\/\w+\.\w+\.tsx?$/.test(path);
}

export function actionsAfter(runId: string, app: unknown, changes: readonly AnyChange[]): NextAction[] {
  // Generated files list the modules and their components, and are stale once a file comes or goes.
  const isStale = changes.some((change) => actionOf(change) !== "modify" && isModuleFile(change.path));
  const regenerate = commandLine("akan", "repair", "generated", ...(typeof app === "string" ? ["--app", app] : []));
  return [
    ...(isStale ? [{ command: regenerate, reason: "Refresh the generated files.", action: "repair" } as const] : []),
    { command: `akan workflow validate ${runId}`, reason: "Check the change.", action: "validate" },
    { command: `akan workflow undo ${runId}`, reason: "Take it back." },
  ];
}

export function outlookOf(
  workflow: Workflow,
  inputs: JsonObject,
): Pick<Plan, "optionalSurfaces" | "steps" | "validation"> {
  const requested = Array.isArray(inputs.surfaces) ? inputs.surfaces.map(String) : [];
  const offered = workflow.inputs.surfaces ? ["template", "view", "unit", "store"] : [];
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

/** The inputs without what only the command line and the checks need. */
function shownInputs(specs: InputSpecs): InputSpecs {
  return Object.fromEntries(
    Object.entries(specs).map(([name, { cli: _cli, isNew: _isNew, fields, ...shown }]) => [
      name,
      fields ? { ...shown, fields: shownInputs(fields) } : shown,
    ]),
  );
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
    inputs: shownInputs(inputs),
    ...outlookOf(workflow, {}),
    predictedChanges,
    completionCriteria,
  };
}

export function changedFiles(changes: readonly AnyChange[], reason: string): ChangedFile[] {
  return changes.map((change) => ({ path: change.path, action: actionOf(change), reason }));
}

/** What a request is about, such as one field of one module, whatever it does to it. */
export function subjectOf(inputs: JsonObject): string {
  return JSON.stringify(SUBJECT_INPUTS.map((name) => inputs[name]));
}

/** `add-field-nursery-plant-potsize`. */
export function planName(workflow: string, inputs: JsonObject): string {
  return slugOf(
    [
      workflow,
      ...[...SUBJECT_INPUTS, "to"].map((name) => inputs[name]).filter((value) => typeof value === "string"),
    ].join("-"),
  );
}
