import { Option } from "clipanion";
import { moduleChoice } from "../../../application/context/module-choice";
import type { JsonObject } from "../../../domain/json";
import type { ApplyReport, RepairReport } from "../../../domain/operations/reports";
import { AkanCommand, choice, jsonArgument, list, single } from "../command";
import { changeView } from "../views/reports";
import { labelOption } from "./label-option";

export abstract class ReportCommand extends AkanCommand {
  format = choice("-o,--format", ["markdown", "json"], "Output format");

  protected readonly onProgress = (message: string): void => this.terminal.status(message);

  protected async showChange(report: ApplyReport | RepairReport): Promise<number> {
    await this.show(this.format, report, changeView);
    return report.status === "passed" ? 0 : 1;
  }
}

export function withOption(): string | undefined {
  return list("-b,--with", "Calls for a mutation's transaction");
}

export function afterOption(): string | undefined {
  return list("-e,--after", "Calls for after its commit");
}

export function readGuardOption(): string | undefined {
  return list("--read-guard", "The guards of reading one record of a new module");
}

function toggle(flags: string, description: string): boolean | undefined {
  return Option.Boolean(flags, { description });
}

/** The flags that describe a field, which `workflow plan` and the one-step forms share. */
export abstract class FieldCommand extends ReportCommand {
  app = single("-a,--app", "The app or lib");
  module = single("-m,--module", "The module");
  field = single("-f,--field", "The field's name");
  type = single("-t,--type", "The field's type, such as Int, [String] or LightUser");
  values = list("-l,--values", "A new enum's values");
  valueLabels = single("--value-labels", "Their labels, as one JSON object");
  ref = single("--ref", "The module that an ID points to");
  default = single("-d,--default", "The default, as text or JSON");
  label = labelOption("--label", "The label");
  description = labelOption("--description", "The longer text");
  optional = toggle("--optional", "The field may be null");
  hidden = toggle("--hidden", "The field is never sent to clients");
  secret = toggle("--secret", "The field is never sent, and is loaded only on request");
  into = single("--into", "Its class: input or object");
  surfaces = list("-s,--surfaces", "Where to show it: template, view and unit");
  includeInLight = toggle("-p,--include-in-light", "List it in the Light class");

  protected get fieldInputs(): JsonObject {
    const { field, type, ref, label, description, optional, hidden, secret, into, surfaces, includeInLight } = this;
    return {
      ...moduleChoice(this),
      ...{ field, type, ref, label, description, optional, hidden, secret, into, surfaces, includeInLight },
      values: this.values,
      default: this.default,
      valueLabels: this.valueLabels && jsonArgument("--value-labels", this.valueLabels, '{"sun":{"ko":"양지"}}'),
    };
  }
}
