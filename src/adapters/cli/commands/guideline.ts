import { Option } from "clipanion";
import { AkanCommand, injected } from "../command";

class GuidelineListCommand extends AkanCommand {
  static override paths = [["guideline", "list"]];
  static override usage = AkanCommand.Usage({
    category: "Reading",
    description: "List the guidelines",
    examples: [["One name a line", "$0 guideline list"]],
  });

  private readonly guidelines = injected("guidelines");

  async execute(): Promise<void> {
    this.terminal.out(this.terminal.paint(`${(await this.guidelines()).names().join("\n")}\n`));
  }
}

class GuidelineShowCommand extends AkanCommand {
  static override paths = [["guideline", "show"]];
  static override usage = AkanCommand.Usage({
    category: "Reading",
    description: "Print one guideline",
    details: "Where the installed framework ships the guideline, its copy is shown.",
    examples: [["How fields are written", "$0 guideline show fieldRule"]],
  });

  private readonly guidelines = injected("guidelines");

  name = Option.String();

  async execute(): Promise<void> {
    // A guideline may quote the workspace's recipes, so it is masked.
    const text = (await this.guidelines()).show(this.name);
    this.terminal.out(this.terminal.paint((await this.context.app.redactor()).text(text)));
  }
}

export const commands = [GuidelineListCommand, GuidelineShowCommand];
