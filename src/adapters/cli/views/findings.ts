import type { Diagnostic } from "../../../domain/doctor/diagnostic";
import { addTo } from "../../../domain/groups";
import { count } from "../../../domain/text/words";
import type { Paint } from "../terminal";

/** Findings under the file that they concern. `below` gives the lines that follow one. */
export function findingLines(
  diagnostics: readonly Diagnostic[],
  paint: Paint,
  below: (diagnostic: Diagnostic) => string[] = () => [],
): string[] {
  const byPath = new Map<string, Diagnostic[]>();
  for (const diagnostic of diagnostics) addTo(byPath, diagnostic.path ?? "", diagnostic);
  return [...byPath].flatMap(([path, group]) => [
    "",
    ...(path ? [paint(path.replaceAll("\n", "␊"), "bold")] : []),
    ...group
      .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
      .flatMap((diagnostic) => {
        const { severity, code, message, line, column } = diagnostic;
        const position = line === undefined ? "" : `${paint(`${line}:${column ?? 1}`, "dim")} `;
        const level = paint(`[${severity}]`, severity === "error" ? "red" : "yellow");
        const head = `${path ? "  " : ""}${position}${level} ${paint(code)}: ${paint(message.replaceAll("\n", "\n    "))}`;
        return [head, ...below(diagnostic)];
      }),
  ]);
}

export function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  return `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}`;
}

export function statusWord(status: string, paint: Paint): string {
  return paint(status, status.startsWith("passed") ? "green" : status === "failed" ? "red" : "yellow");
}
