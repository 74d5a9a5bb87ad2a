// Each of these plans and applies one workflow.
import { Option } from "clipanion";
import { moduleChoice } from "../../../application/context/module-choice";
import type { UseCases } from "../../../application/use-cases";
import { UsageFailure } from "../../../domain/failure";
import type { JsonObject } from "../../../domain/json";
import type { ApplyReport } from "../../../domain/operations/reports";
import { AkanCommand, list, single } from "../command";
import { labelOption } from "./label-option";
import { afterOption, FieldCommand, ReportCommand, readGuardOption, withOption } from "./report-command";

const category = "Changing in one step";

async function applyNow(use: UseCases, workflow: string, inputs: JsonObject): Promise<ApplyReport & JsonObject> {
  const report = await (await use("apply")).direct(workflow, inputs);
  return { ...report, command: workflow, validationCommands: report.recommendedValidationCommands };
}

async function onlyApp(use: UseCases): Promise<string> {
  const { apps, libs } = await (await use("context")).execute();
  if (apps[0] && apps.length === 1) return apps[0].name;
  throw new UsageFailure(
    "Name the app or lib after the name.",
    `Known: ${[...apps, ...libs].map(({ name }) => name).join(", ")}.`,
  );
}

function createCommand(
  what: "module" | "service" | "scalar",
  description: string,
  example: string,
): typeof ReportCommand & (new () => ReportCommand) {
  return class extends ReportCommand {
    static override paths = [[`create-${what}`]];
    static override usage = AkanCommand.Usage({
      category,
      description,
      details: "`sys` is the app or lib, and may be left out where there is one app. No file is ever overwritten.",
      examples: [["In the app nursery", `$0 create-${what} ${example} nursery`]],
    });

    name = Option.String();
    sys = Option.String({ required: false });
    app = single("-a,--app", "Another way to give sys");
    label = what === "service" ? undefined : labelOption("--label", "The model's name");
    guard = what === "module" ? list("-g,--guard", "The guards of writing and of the full list") : undefined;
    readGuard = what === "module" ? readGuardOption() : undefined;

    async execute(): Promise<number> {
      if (this.sys !== undefined && (this.app ?? this.sys) !== this.sys)
        throw new UsageFailure(`Name one app or lib, not both "${this.sys}" and "${this.app}".`);
      const inputs = {
        app: this.sys ?? this.app ?? (await onlyApp(this.use)),
        [what]: this.name,
        label: this.label,
        guard: this.guard,
        readGuard: this.readGuard,
      };
      return this.showChange(await applyNow(this.use, `create-${what}`, inputs));
    }
  };
}

abstract class ModuleCommand extends ReportCommand {
  app = single("-a,--app", "The app or lib");
  module = single("-m,--module", "The module");

  protected async applyWith(inputs: JsonObject): Promise<number> {
    return this.showChange(await applyNow(this.use, this.path[0] ?? "", { ...moduleChoice(this), ...inputs }));
  }
}

class CreateUiCommand extends ModuleCommand {
  static override paths = [["create-ui"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Create one component file of a module",
    examples: [["A Zone", "$0 create-ui --app nursery --module supplier --surface zone"]],
  });

  surface = Option.String("-u,--surface", "template", { description: "template, unit, view, zone or util" });

  execute(): Promise<number> {
    return this.applyWith({ surface: this.surface });
  }
}

class CreateSurfaceCommand extends ReportCommand {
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
    return this.showChange(
      await applyNow(this.use, "create-ui", { app, module, surface: this.path[0]?.slice("create-".length) }),
    );
  }
}

function fieldCommand(
  workflow: string,
  description: string,
  example: string,
): typeof FieldCommand & (new () => FieldCommand) {
  return class extends FieldCommand {
    static override paths = [[workflow]];
    static override usage = AkanCommand.Usage({
      category,
      description,
      examples: [["With a Korean label", `$0 ${workflow} --app nursery --module plant ${example}`]],
    });

    async execute(): Promise<number> {
      return this.showChange(await applyNow(this.use, workflow, this.fieldInputs));
    }
  };
}

class RenameFieldCommand extends ModuleCommand {
  static override paths = [["rename-field"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Rename a field and every use that can be proved",
    examples: [["List the other uses", "$0 rename-field --app nursery --module plant --field price --to cost"]],
  });

  field = single("-f,--field", "The field's name");
  to = single("-x,--to", "Its new name");

  execute(): Promise<number> {
    return this.applyWith({ field: this.field, to: this.to });
  }
}

class RemoveFieldCommand extends ModuleCommand {
  static override paths = [["remove-field"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Remove a field with its labels, controls and rows",
    examples: [["List the code that still uses it", "$0 remove-field --app nursery --module plant --field price"]],
  });

  field = single("-f,--field", "The field's name");

  execute(): Promise<number> {
    return this.applyWith({ field: this.field });
  }
}

function entryCommand(what: "mutation" | "slice", letter: string, example: string): new () => ModuleCommand {
  return class extends ModuleCommand {
    static override paths = [[`add-${what}`]];
    static override usage = AkanCommand.Usage({
      category,
      description: `Add a ${what} with its service method, label and store action`,
      examples: [["For staff", `$0 add-${what} --app nursery --module plant --${what} ${example} --guard Staff`]],
    });

    name = single(`-${letter},--${what}`, "Its name");
    guard = list("-g,--guard", "Its guards (without one, nobody can call it)");
    label = labelOption("--label", "The label");
    with = what === "mutation" ? withOption() : undefined;
    after = what === "mutation" ? afterOption() : undefined;

    execute(): Promise<number> {
      const { name, guard, label, after } = this;
      return this.applyWith({ [what]: name, guard, label, with: this.with, after });
    }
  };
}

export const commands = [
  createCommand("module", "Create a domain module", "order"),
  createCommand("service", "Create a service module", "billing"),
  createCommand("scalar", "Create a scalar", "address"),
  CreateUiCommand,
  CreateSurfaceCommand,
  fieldCommand("add-field", "Add a field with its labels", "--field height --type Int --label ko=키"),
  fieldCommand("add-enum-field", "Add an enum and a field of it", "--field light --values sun,shade --label ko=일조량"),
  RenameFieldCommand,
  RemoveFieldCommand,
  entryCommand("mutation", "n", "sell"),
  entryCommand("slice", "i", "inStock"),
];
