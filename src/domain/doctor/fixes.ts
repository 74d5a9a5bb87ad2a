import { Failure } from "../failure";
import { replaceText } from "../operations/fixes/replace-text";
import type { PlanStep } from "../operations/operation";
import type { Diagnostic, Fix } from "./diagnostic";
import { DOCTOR_RULES } from "./rules";

/** A finding's fix as a step of a plan. */
export function fixStep({ operation: name, inputs }: Fix): PlanStep {
  const operation = [replaceText, ...DOCTOR_RULES.flatMap(({ fixes = [] }) => fixes)].find(
    (known) => known.name === name,
  );
  if (!operation) throw new Failure("fix-unknown", `There is no fix "${name}".`);
  return { operation, inputs };
}

/** Each safe fix once. Those at an offset come first and from the end, so that none moves the text of the next. */
export function safeFixSteps(diagnostics: readonly Diagnostic[]): PlanStep[] {
  const fixes = diagnostics.flatMap(({ fix }) => (fix?.isSafe ? [fix] : []));
  const offsetOf = ({ inputs }: Fix): number => (typeof inputs.start === "number" ? inputs.start : -1);
  return [...new Map(fixes.map((fix) => [JSON.stringify([fix.operation, fix.inputs]), fix])).values()]
    .sort((a, b) => offsetOf(b) - offsetOf(a))
    .map(fixStep);
}
