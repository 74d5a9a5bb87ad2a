// What a stored plan or report must hold to be shown. Anyone can edit the file, and the framework's own lack some fields.

import { isArray, isEnum, isLiteral, isNumber, isOneOf, isOptional, isPartial, isString } from "typanion";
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

export function isWholeReport(data: unknown): data is Plan | RunReport {
  return hasShape(data);
}
