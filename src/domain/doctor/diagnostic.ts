import type { JsonObject } from "../json";

export type Severity = "warning" | "error";
export type RepairKind = "generated" | "format" | "imports" | "dictionary" | "module-shape";

export interface RepairAction {
  kind: RepairKind;
  command: string;
  reason: string;
  safeToRun: boolean;
}

/** An operation that mends a finding, with its inputs. */
export interface Fix {
  title: string;
  /** It cannot change what working code does, so `doctor --fix` applies it unasked. */
  isSafe: boolean;
  operation: string;
  inputs: JsonObject;
}

export interface Diagnostic {
  severity: Severity;
  code: string;
  /** It holds no position, so a finding keeps its message when the lines above it change. */
  message: string;
  path?: string;
  line?: number;
  column?: number;
  endLine?: number;
  /** Just past the last character. */
  endColumn?: number;
  fix?: Fix;
  repairActions?: RepairAction[];
  /** Whether it was there before a change (`baseline`) or came with it (`workflow`). */
  scope?: "baseline" | "workflow" | "unknown";
  /** The workflow input that it concerns. */
  input?: string;
  command?: string;
  failureScope?: "source-change" | "workspace-config" | "environment" | "unknown";
}

export function statusOf(diagnostics: readonly Diagnostic[]): "passed" | "failed" {
  return diagnostics.some(({ severity }) => severity === "error") ? "failed" : "passed";
}

export function locationOf({ path, line, column }: Diagnostic): string {
  return [path, line, column].filter((part) => part !== undefined).join(":");
}

export function describeDiagnostic(diagnostic: Diagnostic): string {
  const { severity, code, message, path } = diagnostic;
  return `[${severity}] ${code}: ${message}${path ? ` (${locationOf(diagnostic)})` : ""}`;
}
