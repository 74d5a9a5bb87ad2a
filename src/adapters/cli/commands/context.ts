import { AkanCommand, choice, injected, single } from "../command";
import { contextView } from "../views/context";

class ContextCommand extends AkanCommand {
  static override paths = [["context"]];
  static override usage = AkanCommand.Usage({
    category: "Reading",
    description: "Print the workspace's structure for an agent",
    examples: [
      ["The whole workspace, for a tool", "$0 context --format json"],
      ["One module, with its abstract, fields and endpoints", "$0 context --module plant"],
    ],
  });

  private readonly readContext = injected("context");

  format = choice("-o,--format", ["markdown", "json"], "Output format");
  app = single("-a,--app", "List only this app; libs and packages stay");
  module = single("-m,--module", "List only modules of this name, in detail");

  async execute(): Promise<void> {
    await this.show(
      this.format,
      await (await this.readContext()).execute({ app: this.app, module: this.module }),
      contextView,
    );
  }
}

export const commands = [ContextCommand];
