import { Option } from "clipanion";
import { GUIDE_TARGETS } from "../../../application/install/install-guides";
import { AkanCommand, choice, flag, injected } from "../command";
import { ownedName } from "../not-ours";
import { changeView } from "../views/reports";

class McpInstallCommand extends AkanCommand {
  static override paths = [["mcp-install"]];
  static override usage = AkanCommand.Usage({
    category: "Editors",
    description: "Register the MCP server with editors",
    details:
      "The target is `cursor`, `claude`, `codex`, `all` for those three, `vscode` or `opencode`. Only the `akan` entry of each project file is written.",
    examples: [
      ["Cursor, Claude Code and Codex", "$0 mcp-install"],
      ["Cursor, read-only, replacing its entry", "$0 mcp-install cursor --mode readonly --force"],
    ],
  });

  private readonly installMcp = injected("installMcp");

  target = Option.String({ required: false });
  force = flag("-f,--force", "Replace an akan entry that differs");
  mode = choice("-m,--mode", ["apply", "plan", "readonly"], "The mode that editors start the server in");

  async execute(): Promise<void> {
    const installer = await this.installMcp();
    const target = ownedName("target", this.target ?? "all", [...installer.editorNames, "all"]);
    const { runId, changedFiles, unchanged, warnings } = await installer.execute(target, this.mode, this.force);
    const lines = [
      ...changedFiles.map(({ path, action }) => `${action === "create" ? "Created" : "Updated"} ${path}`),
      ...unchanged.map((path) => `Already up to date: ${path}`),
      ...(runId ? [`Take it back: akan workflow undo ${runId}`] : []),
    ];
    this.terminal.out(`${lines.join("\n")}\n`);
    for (const warning of warnings) this.terminal.err(`Warning: ${warning}`);
  }
}

class AgentInstallCommand extends AkanCommand {
  static override paths = [["agent", "install"]];
  static override usage = AkanCommand.Usage({
    category: "Editors",
    description: "Write the guides and pointer files that editors' agents read",
    details: "The target is `cursor`, `agents-md`, `claude` or `all`. Text outside a guide's markers is never touched.",
    examples: [["Refresh the guides and their recipe indexes", "$0 agent install agents-md"]],
  });

  private readonly installGuides = injected("installGuides");

  target = Option.String({ required: false });
  force = flag("-f,--force", "Add the pointer to a pointer file that lacks it");
  format = choice("-o,--format", ["markdown", "json"], "Output format");

  async execute(): Promise<number> {
    const report = await (await this.installGuides()).execute(
      ownedName("target", this.target ?? "all", GUIDE_TARGETS),
      this.force,
    );
    await this.show(this.format, { ...report, diff: this.format === "json" ? report.diff : undefined }, changeView);
    return report.status === "passed" ? 0 : 1;
  }
}

export const commands = [McpInstallCommand, AgentInstallCommand];
