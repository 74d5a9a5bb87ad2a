import { AkanCommand, flag, injected, single } from "../command";
import { ReportCommand } from "./report-command";

const category = "Repairing";

function targetOption(): string {
  return single("-t,--target", "The app, lib or package", { required: true }) as string;
}

abstract class ModuleRepairCommand extends ReportCommand {
  app = single("-a,--app", "The app or lib; all where absent");
  module = single("-m,--module", "The module; all where absent");
}

class GeneratedCommand extends ReportCommand {
  static override paths = [["repair", "generated"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Regenerate the generated files",
    details: "It runs the framework's sync where `akanjs` is installed, and else writes the files itself.",
    examples: [["For one app", "$0 repair generated --app nursery"]],
  });

  private readonly repairs = injected("repairs");

  app = single("-a,--app", "The app or lib; all where absent");

  async execute(): Promise<number> {
    return this.showChange(await (await this.repairs()).generated(this.app, { onProgress: this.onProgress }));
  }
}

class ImportsCommand extends ReportCommand {
  static override paths = [["repair", "imports"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Sort, merge and prune imports",
    details: "It runs the framework's lint where that is installed, and else does the work itself.",
    examples: [["For one app", "$0 repair imports --target nursery"]],
  });

  private readonly repairs = injected("repairs");

  target = targetOption();

  async execute(): Promise<number> {
    return this.showChange(await (await this.repairs()).imports(this.target, { onProgress: this.onProgress }));
  }
}

class FormatCommand extends ReportCommand {
  static override paths = [["repair", "format"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Format through the framework's lint, as a change that can be undone",
    examples: [["For one app", "$0 repair format --target nursery"]],
  });

  private readonly repairs = injected("repairs");

  target = targetOption();

  async execute(): Promise<number> {
    return this.showChange(await (await this.repairs()).format(this.target, { onProgress: this.onProgress }));
  }
}

class DictionaryCommand extends ModuleRepairCommand {
  static override paths = [["repair", "dictionary"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Insert the missing labels",
    examples: [["For one module", "$0 repair dictionary --app nursery --module plant"]],
  });

  private readonly repairs = injected("repairs");

  async execute(): Promise<number> {
    const { app, module } = this;
    return this.showChange(await (await this.repairs()).dictionary({ app, module }));
  }
}

class ModuleShapeCommand extends ModuleRepairCommand {
  static override paths = [["repair", "module-shape"]];
  static override usage = AkanCommand.Usage({
    category,
    description: "Report the files that a module lacks, or create them",
    examples: [["Create what is missing", "$0 repair module-shape --app nursery --module plant --write"]],
  });

  private readonly repairs = injected("repairs");

  write = flag("-w,--write", "Create the missing files");

  async execute(): Promise<number> {
    const { app, module, write } = this;
    return this.showChange(await (await this.repairs()).moduleShape({ app, module, write }));
  }
}

export const commands = [GeneratedCommand, ImportsCommand, FormatCommand, DictionaryCommand, ModuleShapeCommand];
