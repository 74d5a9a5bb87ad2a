// The parts of specs, plans and reports that follow from a workflow and its changes.

import { FACETS } from "../akan/conventions";
import { type AnyChange, actionOf, type ChangedFile } from "../change/change-set";
import type { Diagnostic } from "../doctor/diagnostic";
import type { Failure } from "../failure";
import type { JsonObject } from "../json";
import { baseName, parentPath } from "../project/paths";
import { commandLine, shellWord, slugOf } from "../text/words";
import type { InputSpec, InputSpecs } from "./input-spec";
import type { Command, NextAction, Plan, WorkflowSpec } from "./reports";
import type { Workflow } from "./workflow";

const CODES: Record<string, string> = {
  "scope-not-found": "workflow-target-missing",
  "module-not-found": "workflow-module-missing",
};
/** The file name of a stored `applied` record is a digest of these inputs, so a change here would orphan those. */
const MEMBER_INPUTS = [
  "service",
  "field",
  "scalar",
  "surface",
  "mutation",
  "slice",
  "query",
  "filter",
  "job",
  "path",
  "runId",
];
const SUBJECT_INPUTS = ["app", "module", ...MEMBER_INPUTS];

export function failureDiagnostic({ code, message, next, path }: Failure): Diagnostic {
  return { severity: "error", code: CODES[code] ?? code, message: next ? `${message} ${next}` : message, path };
}

/** The app or lib that a request names, and those that its changes touch. */
export function targetsOf(app: unknown, changes: readonly { path: string }[]): string[] {
  const touched = changes.flatMap(({ path }) => /^(?:apps|libs)\/([^/]+)\/lib\//.exec(path)?.[1] ?? []);
  return [...new Set([...(typeof app === "string" ? [app] : []), ...touched])];
}

export function validationCommands(targets: readonly string[]): Command[] {
  return (targets.length > 0 ? targets.map(shellWord) : ["<app-or-lib>"]).flatMap((target): Command[] => [
    { command: `akan sync ${target}`, reason: "Regenerate.", kind: "sync" },
    { command: `akan lint ${target}`, reason: "Lint.", kind: "lint" },
    { command: `akan typecheck ${target}`, reason: "Check types.", kind: "typecheck" },
  ]);
}

function isListedInBarrel(path: string): boolean {
  return (
    /\/lib\/(?!__lib\/).+\/\w+\.\w+\.tsx?$/.test(path) || [...FACETS, "migration"].includes(baseName(parentPath(path)))
  );
}

export function actionsAfter(runId: string, targets: readonly string[], changes: readonly AnyChange[]): NextAction[] {
  // Generated files list the modules and their components, and are stale once a file comes or goes.
  const isStale = changes.some((change) => actionOf(change) !== "modify" && isListedInBarrel(change.path));
  const regenerate = commandLine("akan", "repair", "generated", ...(targets.length === 1 ? ["--app", ...targets] : []));
  return [
    ...(isStale ? [{ command: regenerate, reason: "Refresh the generated files.", action: "repair" } as const] : []),
    { command: `akan workflow validate ${runId}`, reason: "Check the change.", action: "validate" },
    { command: `akan workflow undo ${runId}`, reason: "Take it back." },
  ];
}

export function outlookOf(
  workflow: Workflow,
  inputs: JsonObject,
  changes: readonly { path: string }[] = [],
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
    validation: validationCommands(targetsOf(inputs.app, changes)),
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

/** The inputs on one line, such as `module, guard?: string[], into?: input|object`. */
export function signatureOf(specs: InputSpecs): string {
  const typeOf = ({ type, allowedValues, fields }: InputSpec): string => {
    if (fields) return `{${signatureOf(fields)}}[]`;
    const word = allowedValues?.join("|");
    return type === "string-list" ? `${word ? `(${word})` : "string"}[]` : (word ?? type);
  };
  const parts = Object.entries(specs).map(([name, spec]) => {
    const type = typeOf(spec);
    return `${name}${spec.required ? "" : "?"}${type === "string" ? "" : `: ${type}`}`;
  });
  return parts.join(", ");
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

/**
 * What a request is about, such as one field of one module, whatever it does to it.
 * A request that names no such thing, as a batch does not, is its own subject.
 */
export function subjectOf({ workflow, inputs }: Pick<Plan, "workflow" | "inputs">): string {
  const isNamed = /^create-(module|service)$/.test(workflow) || MEMBER_INPUTS.some((name) => name in inputs);
  return JSON.stringify(isNamed ? SUBJECT_INPUTS.map((name) => inputs[name]) : [workflow, inputs]);
}

/** `add-field-nursery-plant-potsize`. Any other workflow's plan is named after its first plain input. */
export function planName(workflow: string, inputs: JsonObject): string {
  const isText = (name: string): boolean => typeof inputs[name] === "string";
  const named = [...SUBJECT_INPUTS, "to"].filter(isText);
  const others = Object.keys(inputs).filter((name) => isText(name) && !named.includes(name) && name !== "label");
  const own = MEMBER_INPUTS.some(isText) ? [] : others.slice(0, 1);
  return slugOf([workflow, ...[...named, ...own].map((name) => inputs[name])].join("-"));
}
