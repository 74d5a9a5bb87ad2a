import { Option } from "clipanion";
import { MODES } from "../../../application/tools/tool";
import { AkanCommand, choice, injected, jsonArgument, text } from "../command";

class McpCommand extends AkanCommand {
  static override paths = [["mcp"]];
  static override usage = AkanCommand.Usage({
    category: "Editors",
    description: "Serve the workspace to an editor's agent over MCP, on stdio",
    details: "`readonly` only reads, `plan` also writes plan files, and `apply` also edits source.",
    examples: [["Let the agent apply workflows", "$0 mcp --mode apply"]],
  });

  mode = choice("-m,--mode", MODES, "How much the agent may do");

  execute(): Promise<number> {
    this.terminal.showsProgress = false;
    this.terminal.open("stdout");
    if (this.terminal.isInteractive)
      this.terminal.err(
        "This server waits for an editor's messages; Ctrl+C ends it.\nRegister it with akan mcp-install, or try a tool with akan mcp-call list_apps.",
      );
    return this.context.app.frontEnds.mcp(this.mode);
  }
}

class McpCallCommand extends AkanCommand {
  static override paths = [["mcp-call"]];
  static override usage = AkanCommand.Usage({
    category: "Editors",
    description: "Call one MCP tool and print what an agent would get",
    details: "The call is real: `plan_workflow` writes a plan, and `apply_workflow` edits source.",
    examples: [
      ["List the apps", "$0 mcp-call list_apps"],
      ["Read a module", `$0 mcp-call get_module_context --args '{"module":"plant"}'`],
    ],
  });

  private readonly tools = injected("tools");

  tool = Option.String();
  mode = choice("-m,--mode", MODES, "The mode to call it in");
  args = text("-a,--args", "The tool's input, as one JSON object");
  format = choice("-o,--format", ["json"], "Output format");

  async execute(): Promise<void> {
    const input = jsonArgument("--args", this.args ?? "{}", '{"app":"shop"}');
    const { value, more } = await (await this.tools()).call(this.mode, this.tool, input, {
      onProgress: (message) => this.terminal.status(message),
    });
    // A pipe gets the agent's exact, compact text.
    this.terminal.json(value, this.terminal.isInteractive ? 2 : 0);
    if (more) this.terminal.err(more);
  }
}

export const commands = [McpCommand, McpCallCommand];
