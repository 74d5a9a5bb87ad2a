// What a stored plan or report must hold. Anyone can edit the file, and the framework's own lack some fields.

import {
  isArray,
  isDict,
  isEnum,
  isLiteral,
  isNullable,
  isNumber,
  isOneOf,
  isOptional,
  isPartial,
  isString,
  isUnknown,
} from "typanion";
import { Failure } from "../../domain/failure";
import type { JsonObject } from "../../domain/json";
import type { Plan, RunReport } from "../../domain/operations/reports";

const optionalText = isOptional(isString());
const diagnostics = isArray(
  isPartial({ severity: isString(), code: isString(), message: isString(), path: optionalText }),
);
const actions = isArray(isPartial({ command: isString(), reason: isString() }));
const ranCommands = isArray(isPartial({ command: isString(), status: isString() }));
const files = isOptional(isArray(isPartial({ action: isString(), path: isString() })));
const change = { status: isString(), changedFiles: files, generatedFiles: files, diff: optionalText, diagnostics };

const hasShape = isOneOf([
  isPartial({
    mode: isLiteral("plan"),
    workflow: isString(),
    status: optionalText,
    diff: optionalText,
    diagnostics,
    predictedChanges: isArray(isPartial({})),
    planPath: optionalText,
  }),
  isPartial({ ...change, mode: isEnum(["apply", "dry-run"]), workflow: isString(), nextActions: isOptional(actions) }),
  isPartial({
    ...change,
    mode: isLiteral(undefined),
    workflow: isLiteral(undefined),
    command: isString(),
    commands: ranCommands,
    repairActions: actions,
    nextActions: actions,
  }),
  isPartial({
    mode: isLiteral("validate"),
    workflow: isString(),
    overallStatus: isString(),
    builtInStatus: optionalText,
    commands: ranCommands,
    notChecked: isOptional(isArray(isString())),
    diagnostics,
    workflowDiagnostics: isOptional(diagnostics),
    baselineSummary: isPartial({ total: isNumber() }),
    nextActions: actions,
  }),
]);

/** Whether the data has every field that is needed to show it. */
export function isWholeReport(data: unknown): data is Plan | RunReport {
  return hasShape(data);
}

const maybeText = isOptional(isNullable(isString()));
const request = { workflow: maybeText, inputs: isOptional(isNullable(isDict(isUnknown()))) };

const hasRunTypes = isPartial({
  ...request,
  mode: maybeText,
  kind: maybeText,
  runId: maybeText,
  target: maybeText,
  editsDigest: maybeText,
  diff: maybeText,
  diagnostics: isOptional(isNullable(isArray(isPartial({ severity: maybeText })))),
  changedFiles: isOptional(isNullable(isArray(isUnknown()))),
  plan: isOptional(isNullable(isPartial(request))),
  source: isOptional(isNullable(isPartial({ runId: maybeText }))),
});

type Loose<T> = { [Field in keyof T]?: T[Field] | null };
type Request = { workflow: string; inputs: JsonObject };

/** The fields by which a plan is applied and a run is validated. Any may be absent, but none may have another type. */
export type StoredRun = Loose<
  Request &
    Record<"mode" | "kind" | "runId" | "target" | "editsDigest" | "diff", string> & {
      diagnostics: Loose<{ severity: string }>[];
      changedFiles: unknown[];
      plan: Loose<Request>;
      source: Loose<{ runId: string }>;
    }
>;

export function asStoredRun(path: string, data: JsonObject): StoredRun {
  const errors: string[] = [];
  if (hasRunTypes(data, { errors })) return data;
  // The rest of typanion's message quotes the value.
  const [field] = (errors[0] ?? "").slice(".".length).split(":");
  throw new Failure("workflow-plan-invalid", `In ${path}, "${field}" has the wrong type.`, { path });
}
