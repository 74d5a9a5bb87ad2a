// Each of these plans and applies one workflow.

import { Option } from "clipanion";
import { moduleChoice } from "../../../domain/akan/module";
import { UsageFailure } from "../../../domain/failure";
import type { JsonObject } from "../../../domain/json";
import type { ApplyReport } from "../../../domain/operations/reports";
import type { Workflow } from "../../../domain/operations/workflow";
import { AkanCommand, injected, type KnownCommand } from "../command";
import { flagsOfInputs, inputOptions, readInputs } from "../input-flags";
import { ReportCommand } from "./report-command";

const category = "Changing in one step";

abstract class OneStepCommand extends ReportCommand {
  private readonly applier = injected("apply");

  protected async apply(workflow: string, inputs: JsonObject): Promise<number> {
    const report = await (await this.applier()).direct(workflow, inputs);
    const shown: ApplyReport & JsonObject = {
      ...report,
      command: workflow,
      validationCommands: report.recommendedValidationCommands,
    };
    return this.showChange(shown);
  }
}

export function oneStepCommand({ name, description, whenToUse, example, inputs }: Workflow): KnownCommand {
  const fallbacks = Object.entries(inputs).map(([input, { cli }]) => [input, cli?.fallback]);
  return class extends OneStepCommand {
    static override paths = [[name]];
    static override usage = AkanCommand.Usage({
      category,
      description: description.replace(/\.( .*)?$/, ""),
      details: `${description} When: ${whenToUse} To see the diff first: \`akan workflow plan ${name}\`.`,
      examples: example ? [["For example", `$0 ${name} ${example}`]] : undefined,
    });

    private readonly disk = injected("disk");
    private readonly json = injected("json");
    private readonly typed = inputOptions(flagsOfInputs([inputs]), inputs);

    async execute(): Promise<number> {
      const given = await readInputs(this.typed, inputs, { disk: this.disk, json: this.json });
      return this.apply(name, { ...Object.fromEntries(fallbacks), ...given });
    }
  };
}

class CreateSurfaceCommand extends OneStepCommand {
  static override paths = [["create-view"], ["create-unit"], ["create-template"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Short for create-ui; create-unit and create-template work alike",
    examples: [["A View", "$0 create-view nursery:member"]],
  });

  target = Option.String({ name: "sys:module" });

  async execute(): Promise<number> {
    const { app, module } = moduleChoice({ module: this.target });
    if (app === undefined)
      throw new UsageFailure(
        `Name the app or lib too, as in <sys>:${module}.`,
        `For example: akan ${this.path[0]} nursery:member`,
      );
    return this.apply("create-ui", { app, module, surface: this.path[0]?.slice("create-".length) });
  }
}

export const commands = [CreateSurfaceCommand];
