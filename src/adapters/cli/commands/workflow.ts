import { resolve } from "node:path";
import { Option } from "clipanion";
import { Failure, UsageFailure } from "../../../domain/failure";
import { stringAt } from "../../../domain/json";
import type { Workflow } from "../../../domain/operations/workflow";
import { loadWorkflow, loadWorkflows, WORKFLOW_NAMES } from "../../../domain/operations/workflows";
import type { KnownCommand } from "../command";
import { AkanCommand, flag, injected, single } from "../command";
import { flagsOfInputs, inputOptions, namesOfFlag, readInputs } from "../input-flags";
import { ownedName } from "../not-ours";
import { listView, planView, recentRunsView, specView, storedView, validationView } from "../views/reports";
import { ReportCommand } from "./report-command";

const category = "Changing";
const RECENT_RUNS = 10;
const PLAN_FLAGS = ["-o", "--format", "-w", "--out", "-h", "--help"];

function ownedWorkflow(name: string): string {
  return ownedName("workflow", name, WORKFLOW_NAMES);
}

/** A path that starts with `./` or `../` is from the current folder, as a shell completes it; any other is from the root. */
function fromHere(path: string): string {
  return /^\.\.?[\\/]/.test(path) ? resolve(path) : path;
}

class ListCommand extends ReportCommand {
  static override paths = [["workflow", "list"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "List the workflows",
    examples: [["With when to use each", "$0 workflow list"]],
  });

  private readonly workflows = injected("workflows");

  async execute(): Promise<void> {
    this.print(this.format, await (await this.workflows()).list(), listView);
  }
}

class ExplainWorkflowCommand extends ReportCommand {
  static override paths = [["workflow", "explain"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Show a workflow's inputs and steps",
    examples: [["What add-field takes", "$0 workflow explain add-field"]],
  });

  private readonly workflows = injected("workflows");

  workflow = Option.String();

  async execute(): Promise<void> {
    this.print(this.format, await (await this.workflows()).explain(ownedWorkflow(this.workflow)), specView);
  }
}

/** `workflow plan`, with the flags of these workflows. */
function planCommand(workflows: Workflow[]): KnownCommand {
  return class extends ReportCommand {
    static override paths = [["workflow", "plan"]];
    static override usage = AkanCommand.Usage({
      category,
      description: "Show a change's exact diff and store it as a plan",
      details: "`akan workflow plan <workflow> --help` lists the flags of one workflow.",
      examples: [
        [
          "A field with its control",
          "$0 workflow plan add-field --app nursery --module plant --field height --type Int --surfaces template",
        ],
        ["A rename", "$0 workflow plan rename-field --app nursery --module plant --field price --to cost"],
      ],
    });

    private readonly planner = injected("plan");
    private readonly disk = injected("disk");
    private readonly json = injected("json");

    workflow = Option.String();
    out = single("-w,--out", "Where to store the plan, inside .akan/workflows/");
    typed = inputOptions(flagsOfInputs(workflows.map(({ inputs }) => inputs)));

    async execute(): Promise<number> {
      const { name, inputs } = await loadWorkflow(ownedWorkflow(this.workflow));
      const plan = await (await this.planner()).execute({
        workflow: name,
        inputs: await readInputs(this.typed, inputs, { disk: this.disk, json: this.json }),
        out: this.out && fromHere(this.out),
      });
      await this.show(this.format, plan, planView);
      return plan.status === "passed" ? 0 : 1;
    }
  };
}

/** The workflows whose flags are needed to parse a command line. Usually only the one that it names is loaded. */
async function workflowsFor([, subcommand, name = "", ...rest]: readonly string[]): Promise<Workflow[]> {
  if (subcommand !== undefined && subcommand !== "plan") return [];
  if (!WORKFLOW_NAMES.includes(name)) return loadWorkflows();
  const named = await loadWorkflow(name);
  const known = [...PLAN_FLAGS, ...flagsOfInputs([named.inputs]).flatMap(namesOfFlag)];
  const isKnown = (word: string): boolean => !word.startsWith("-") || known.includes(word.replace(/=.*/s, ""));
  return rest.every(isKnown) ? [named] : [named, ...(await loadWorkflows())];
}

class ApplyCommand extends ReportCommand {
  static override paths = [["workflow", "apply"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Apply a plan to all of its files or none",
    examples: [["Apply a stored plan", "$0 workflow apply .akan/workflows/plans/add-field-nursery-plant-height.json"]],
  });

  private readonly reports = injected("reports");
  private readonly applier = injected("apply");

  planPath = Option.String();
  dryRun = flag("-r,--dry-run", "Show the diff for the files as they are now, and change nothing");

  async execute(): Promise<number> {
    const planPath = fromHere(this.planPath);
    const workflow = stringAt((await this.reports()).load(planPath).data, "workflow");
    if (workflow !== undefined) ownedWorkflow(workflow);
    return this.showChange(await (await this.applier()).plan(planPath, { dryRun: this.dryRun }));
  }
}

class ValidateCommand extends ReportCommand {
  static override paths = [["workflow", "validate"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Check a run or a plan, and split old findings from new",
    details: "It exits with 1 where the change brought an error, or where the framework's checks could not run.",
    examples: [["By run id", "$0 workflow validate apply-20270102093000-k3x9qa"]],
  });

  private readonly validator = injected("validate");

  runIdOrPlan = Option.String();
  includeBaselineDetails = flag("--include-baseline-details", "List the older findings too");
  builtInOnly = flag("--built-in-only", "Run the rules and the type check, and none of the framework's commands");

  async execute(): Promise<number> {
    const { includeBaselineDetails, builtInOnly, onProgress } = this;
    const report = await (await this.validator()).execute(fromHere(this.runIdOrPlan), {
      includeBaselineDetails,
      builtInOnly,
      onProgress,
    });
    await this.show(this.format, report, validationView);
    return report.overallStatus.startsWith("passed") ? 0 : 1;
  }
}

class ShowReportCommand extends ReportCommand {
  static override paths = [["workflow", "report"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Print a stored report",
    examples: [["By run id", "$0 workflow report apply-20270102093000-k3x9qa"]],
  });

  private readonly reports = injected("reports");

  runId = Option.String();

  async execute(): Promise<void> {
    const { path, data } = (await this.reports()).load(fromHere(this.runId));
    const { isWholeReport } = await import("../../../application/change/stored-reports");
    await this.show(this.format, data, (stored, paint) => {
      if (isWholeReport(stored)) return storedView(stored, paint);
      throw new Failure("workflow-run-read-failed", `${path} is not a whole plan or report.`, {
        path,
        next: "To see what it holds, add --format json.",
      });
    });
  }
}

class UndoCommand extends ReportCommand {
  static override paths = [["workflow", "undo"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Restore the bytes from before an apply, a repair or an install",
    details:
      "It refuses, and changes nothing, where one of the files was edited since. Without a run id it lists the latest.",
    examples: [["By run id", "$0 workflow undo apply-20270102093000-k3x9qa"]],
  });

  private readonly journal = injected("journal");
  private readonly applier = injected("apply");

  runId = Option.String({ required: false });

  async execute(): Promise<number> {
    if (this.runId === undefined)
      throw new UsageFailure("Name the run to undo.", recentRunsView((await this.journal()).latest(RECENT_RUNS)));
    return this.showChange(await (await this.applier()).direct("undo", { runId: this.runId }));
  }
}

export async function workflowCommands(args: readonly string[]): Promise<KnownCommand[]> {
  const plan = planCommand(await workflowsFor(args));
  return [ListCommand, ExplainWorkflowCommand, plan, ApplyCommand, ValidateCommand, ShowReportCommand, UndoCommand];
}
