import type { ApplyReport, RepairReport } from "../../../domain/operations/reports";
import { AkanCommand, choice } from "../command";
import { changeView } from "../views/reports";

export abstract class ReportCommand extends AkanCommand {
  format = choice("-o,--format", ["markdown", "json"], "Output format");

  protected readonly onProgress = (message: string): void => this.terminal.status(message);

  protected async showChange(report: ApplyReport | RepairReport): Promise<number> {
    await this.show(this.format, report, changeView);
    return report.status === "passed" ? 0 : 1;
  }
}
