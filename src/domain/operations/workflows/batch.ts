import type { Diagnostic } from "../../doctor/diagnostic";
import type { Draft } from "../../editing/draft";
import { Failure } from "../../failure";
import type { JsonObject } from "../../json";
import { linesOf } from "../../text/lines";
import { required } from "../input-spec";
import { checkInputs, invalidInput } from "../inputs";
import { type PlanStep, runStep, withModuleSplit } from "../operation";
import { defineWorkflow, step, type Workflow } from "../workflow";

/** Undo must know that it ran alone, and a nested batch would get round the limit. */
const NOT_STEPS = ["batch", "undo"];

type Load = (name: string) => Promise<Workflow>;

/** Runs `work`, and names the step in its refusal. */
async function asStep<T>(at: number, workflow: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new Failure(error.code, `Step ${at + 1} (${workflow}): ${error.message}`, error);
  }
}

/** Loads every step and checks its inputs before any runs, so that one answer lists all such mistakes. */
async function checkedSteps(
  load: Load,
  given: { workflow: string; inputs?: JsonObject }[],
  app: string | undefined,
): Promise<PlanStep[]> {
  if (given.length === 0) throw invalidInput("A batch needs at least one step.");
  const steps: PlanStep[] = [];
  const problems: Diagnostic[] = [];
  for (const [at, { workflow, inputs: written = {} }] of given.entries()) {
    const operation = await asStep(at, workflow, async () => {
      if (NOT_STEPS.includes(workflow)) throw invalidInput("It cannot be a step of a batch.");
      return load(workflow);
    });
    const own = withModuleSplit(written);
    const inputs = { ...own, app: own.app ?? (operation.inputs.app && app) };
    steps.push({ operation, inputs });
    // A missing app may yet be inferred from what the earlier steps make.
    const found = checkInputs(operation, { ...inputs, app: inputs.app ?? (operation.inputs.app && "inferred") });
    for (const problem of found.diagnostics)
      problems.push({ ...problem, message: `Step ${at + 1} (${workflow}): ${problem.message}` });
  }
  if (problems[0]) throw new Failure(problems[0].code, problems.map(({ message }) => message).join("\n"));
  return steps;
}

/** Keeps the warnings of earlier steps pointing at their code while later steps move it. */
class WarningLines {
  private readonly quoted = new Map<Diagnostic, { text: string; repeat: number }>();
  private seen: number;

  constructor(private readonly draft: Draft) {
    this.seen = draft.warnings.length;
  }

  remember(): void {
    for (const warning of this.draft.warnings.slice(this.seen)) {
      if (warning.line === undefined) continue;
      const lines = this.linesOf(warning).slice(0, warning.line);
      const text = lines.at(-1) ?? "";
      this.quoted.set(warning, { text, repeat: lines.filter((line) => line === text).length - 1 });
    }
    this.seen = this.draft.warnings.length;
  }

  /** A warning whose line a later step rewrote keeps only its file. */
  update(): void {
    for (const [warning, { text, repeat }] of this.quoted) {
      warning.line = this.linesOf(warning).flatMap((line, at) => (line === text ? at + 1 : []))[repeat];
      if (warning.line === undefined) warning.column = undefined;
    }
  }

  private linesOf({ path = "" }: Diagnostic): string[] {
    return linesOf(this.draft.project.text(path) ?? "");
  }
}

export function batchOf(load: Load): Workflow {
  return defineWorkflow({
    name: "batch",
    description: "Run several workflows as one change. It has one diff, one apply, one validation and one undo.",
    whenToUse: "A feature takes more than one workflow. Later steps see what earlier ones made.",
    example: "--inputs @feature.json",
    inputs: {
      app: { type: "string", description: "The app or lib of each step that names none.", cli: { letter: "a" } },
      steps: {
        type: "object-list",
        description: "The workflows, in order.",
        required: true,
        fields: { workflow: required("Its name."), inputs: { type: "object", description: "Its inputs." } },
      },
    },
    steps: [step("batch", "runSteps", "Run each step on one draft")],
    includes: [],
    completionCriteria: ["The work that each warning lists is done."],
    async build(draft, { app, steps }, context) {
      const lines = new WarningLines(draft);
      for (const [at, planned] of (await checkedSteps(load, steps, app)).entries()) {
        await asStep(at, planned.operation.name, () => runStep(draft, planned, context));
        lines.remember();
      }
      lines.update();
    },
  });
}
