import { Option } from "clipanion";
import { AkanCommand } from "../command";

class LspCommand extends AkanCommand {
  static override paths = [["lsp"]];
  static override usage = AkanCommand.Usage({
    category: "Editors",
    description: "Serve findings, navigation, completion and renames to an editor, on stdio",
    details: "It runs beside the TypeScript server, and writes nothing into the workspace.",
    examples: [["What an editor runs", "$0 lsp"]],
  });

  // Editors' clients add these by themselves. The SDK reads the second from the process's arguments.
  stdio = Option.Boolean("--stdio", { hidden: true });
  clientProcessId = Option.String("--clientProcessId", { hidden: true });

  execute(): Promise<number> {
    this.terminal.showsProgress = false;
    if (this.terminal.isInteractive) this.terminal.err("This server waits for an editor's messages; Ctrl+C ends it.");
    return this.context.app.frontEnds.lsp();
  }
}

export const commands = [LspCommand];
