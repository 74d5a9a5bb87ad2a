import type { DoctorRequest } from "../../../application/doctor/run-doctor";
import { type Diagnostic, statusOf } from "../../../domain/doctor/diagnostic";
import type { DoctorReport, IosReport } from "../../../domain/doctor/report";
import { UsageFailure } from "../../../domain/failure";
import { AkanCommand, choice, flag, injected, oneOf, text } from "../command";
import { doctorView } from "../views/doctor";
import { sourceText } from "../views/source-line";

class DoctorCommand extends AkanCommand {
  static override paths = [["doctor"]];
  static override usage = AkanCommand.Usage({
    category: "Reading",
    description: "Report where the workspace breaks Akan's conventions",
    details: "It exits with 0 whatever it finds, unless `--fail-on` is given or a repair of `--fix` fails.",
    examples: [
      ["Check before and after a change", "$0 doctor --strict --format json"],
      [
        "In CI, fail on what a branch brought",
        "$0 doctor --strict --since origin/main --fail-on error --format github",
      ],
      ["Add what is missing", "$0 doctor --fix"],
    ],
  });

  private readonly baselines = injected("baselines");
  private readonly doctor = injected("doctor");
  private readonly repairs = injected("repairs");

  format = choice("-o,--format", ["text", "json", "sarif", "github"], "Output format");
  strict = flag("-s,--strict", "Make a missing abstract an error");
  types = flag("--types", "Add the TypeScript compiler's errors");
  ios = flag("-i,--ios", "Check only the native bundle ids");
  fix = flag("--fix", "First apply every fix that cannot change behaviour, as one change");
  since = text("--since", "Report only findings that are new since this git ref");
  failOn = text("--fail-on", "Exit with 1 on a finding of this level or above (error, warning)");

  async execute(): Promise<number> {
    const failOn = this.failOn === undefined ? undefined : oneOf("--fail-on", this.failOn, ["error", "warning"]);
    if (this.ios && (this.fix || this.types || this.since !== undefined))
      throw new UsageFailure("--ios goes with none of --fix, --types and --since.");
    const isFixed = !this.fix || (await this.applyFixes());
    const report = await this.examine();
    if (this.format === "sarif" || this.format === "github") {
      const { sarifLog, githubAnnotations, githubSummary } = await import("../views/doctor-ci");
      if (!("kind" in report)) for (const gap of report.notChecked ?? []) this.terminal.err(`Not checked: ${gap}`);
      const prefix = await (await this.baselines()).pathInRepository();
      // Masking comes first, since a secret is harder to find once it is escaped.
      const diagnostics = await this.masked(report.diagnostics);
      if (this.format === "sarif") this.terminal.json(sarifLog(diagnostics, prefix, this.context.app.version));
      else {
        this.terminal.out(`${githubAnnotations(diagnostics, prefix)}\n`);
        this.terminal.addToStepSummary(githubSummary(diagnostics, prefix));
      }
    } else if (this.format === "json") this.terminal.json(await this.masked(report));
    else await this.showText(report);
    const fails = ({ severity }: Diagnostic): boolean => failOn === "warning" || severity === failOn;
    return !isFixed || report.diagnostics.some(fails) ? 1 : 0;
  }

  private async showText(report: DoctorReport | IosReport): Promise<void> {
    const files = (await this.doctor()).sourcesOf(report.diagnostics);
    const masked = await this.masked({ report, texts: files.map(({ text }) => text) });
    const sources = new Map(files.map(({ path, text }, at) => [path, sourceText(text, masked.texts[at] ?? "")]));
    this.terminal.out(`${doctorView(masked.report, this.terminal.paint, sources)}\n`);
  }

  private async examine(): Promise<DoctorReport | IosReport> {
    const doctor = await this.doctor();
    if (this.ios) return doctor.ios();
    const request: DoctorRequest = { strict: this.strict, types: this.types ? { reach: "all" } : undefined };
    if (this.since === undefined) return doctor.execute(request);
    const report = await doctor.execute({
      ...request,
      earlier: await (await this.baselines()).since(this.since),
    });
    return { ...report, status: statusOf(report.diagnostics) };
  }

  /** Whether every repair could be made. */
  private async applyFixes(): Promise<boolean> {
    const report = await (await this.repairs()).fixAll({ onProgress: (message) => this.terminal.status(message) });
    const { changeView } = await import("../views/reports");
    // With any other format, the standard output must hold nothing but doctor's report.
    if (this.format === "text") this.terminal.out(`${changeView(report, this.terminal.paint)}\n\n`);
    else this.terminal.err(changeView({ ...report, diff: undefined }, String));
    return report.status === "passed";
  }
}

export const commands = [DoctorCommand];
