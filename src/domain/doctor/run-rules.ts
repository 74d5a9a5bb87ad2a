import type { Failure } from "../failure";
import type { SourceView } from "../project/file-view";
import { tolerant } from "../project/tolerant-view";
import { Workspace } from "../project/workspace";
import { SyntaxFailure } from "../syntax/outline";
import { positionsIn } from "../text/lines";
import type { Diagnostic, Severity } from "./diagnostic";
import type { DoctorRule, Finding } from "./rule";

export const SOURCE_INVALID = {
  code: "source-invalid",
  level: "error",
  summary: "Every file that a check needs is text, within the size limit, and parses.",
} as const;

function toDiagnostic(
  view: SourceView,
  code: string,
  severity: Severity,
  { path, message, offset, repair }: Finding,
): Diagnostic {
  const position = offset === undefined ? undefined : view.derive(path, "positions", positionsIn)?.(offset);
  return { severity, code, message, path, ...position, repairActions: repair && [repair] };
}

function failureFinding(path: string, failure: Failure): Finding {
  if (!(failure instanceof SyntaxFailure))
    return { path, message: [failure.message, failure.next].filter(Boolean).join(" ") };
  return { path, message: `The file does not parse: ${failure.reason}`, offset: failure.offset };
}

export function sourceInvalid(view: SourceView, path: string, failure: Failure): Diagnostic {
  return toDiagnostic(view, SOURCE_INVALID.code, SOURCE_INVALID.level, failureFinding(path, failure));
}

export function runRules(source: SourceView, rules: readonly DoctorRule[], strict: boolean): Diagnostic[] {
  const { view, failures } = tolerant(source);
  const workspace = new Workspace(view);
  const diagnostics: Diagnostic[] = [];
  for (const { code, level, strictLevel, check } of rules) {
    for (const finding of check(workspace)) {
      if (finding.restsOn && [...failures.keys()].some(finding.restsOn)) continue;
      diagnostics.push(toDiagnostic(view, code, (strict && strictLevel) || level, finding));
    }
  }
  return [...[...failures].map(([path, failure]) => sourceInvalid(view, path, failure)), ...diagnostics];
}
