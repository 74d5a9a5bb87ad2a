import { Option } from "clipanion";
import type { JsonObject } from "../../../domain/json";
import type { ApplyReport, RepairReport } from "../../../domain/workflow/reports";
import { AkanCommand, choice, jsonArgument, text } from "../command";
import { changeView } from "../views/reports";

export abstract class ReportCommand extends AkanCommand {
  format = choice("-o,--format", ["markdown", "json"], "Output format");

  protected readonly onProgress = (message: string): void => this.terminal.status(message);

  protected async showChange(report: ApplyReport | RepairReport): Promise<number> {
    await this.show(this.format, report, changeView);
    return report.status === "passed" ? 0 : 1;
  }
}

export function labelOption(flags: string, what: string): string[] | undefined {
  return Option.Array(flags, { description: `${what}: a text, or language=text, once for each language` });
}

/** `--label en=Size --label ko=크기`, one JSON object, or one plain text. */
export function labelInput(name: string, given: string[] | undefined): unknown {
  if (given?.length === 1 && given[0]?.match(/^\{\s*"/)) return jsonArgument(name, given[0]);
  const pairs = given?.map((item) => /^([a-z]{2}(?:[-_]?[A-Z][A-Za-z]+)?)=(.*)$/s.exec(item)?.slice(1));
  if (pairs?.every((pair) => pair !== undefined)) return Object.fromEntries(pairs);
  return given?.length === 1 ? given[0] : given;
}

export function readGuardOption(): string | undefined {
  return text("--read-guard", "The guards of reading one record of a new module, with commas");
}

function toggle(flags: string, description: string): boolean | undefined {
  return Option.Boolean(flags, { description });
}

/** The flags that describe a field, which `workflow plan` and the one-step forms share. */
export abstract class FieldCommand extends ReportCommand {
  app = text("-a,--app", "The app or lib");
  module = text("-m,--module", "The module");
  field = text("-f,--field", "The field's name");
  type = text("-t,--type", "The field's type, such as Int, [String] or LightUser");
  values = text("-l,--values", "A new enum's values, with commas");
  valueLabels = text("--value-labels", "Their labels, as one JSON object");
  ref = text("--ref", "The module that an ID points to");
  default = text("-d,--default", "The default, as text or JSON");
  label = labelOption("--label", "The label");
  description = labelOption("--description", "The longer text");
  optional = toggle("--optional", "The field may be null");
  hidden = toggle("--hidden", "The field is never sent to clients");
  secret = toggle("--secret", "The field is never sent, and is loaded only on request");
  into = text("--into", "Its class: input or object");
  surfaces = text("-s,--surfaces", "Where to show it: template, view and unit, with commas");
  includeInLight = toggle("-p,--include-in-light", "List it in the Light class");

  protected get fieldInputs(): JsonObject {
    const { app, module, field, type, values, ref, optional, hidden, secret, into, surfaces, includeInLight } = this;
    return {
      ...{ app, module, field, type, values, ref, optional, hidden, secret, into, surfaces, includeInLight },
      default: this.default,
      valueLabels: this.valueLabels && jsonArgument("--value-labels", this.valueLabels),
      label: labelInput("--label", this.label),
      description: labelInput("--description", this.description),
    };
  }
}
