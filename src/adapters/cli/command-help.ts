import { Cli, type CommandClass } from "clipanion";
import type { CommandHelp } from "../../application/ports/command-help";
import type { CliContext } from "./command";
import { loadCommands } from "./commands";
import type { Paint } from "./terminal";

type Known = CommandClass<CliContext>;

const VALUE = " <value>";
/** Clipanion writes a flag's value as `#0`. Rows without a value are padded, so the descriptions stay aligned. */
const OPTION_ROW = /^( {2}\S*-[\w,-]+)( #0)?/gm;

export function usageOf(command: Known, colored: boolean): string {
  return Cli.from([command], { binaryName: "akan" })
    .usage(command, { detailed: true, colored })
    .replace(
      OPTION_ROW,
      (_, names: string, value?: string) => names + (value ? VALUE : " ".repeat(VALUE.length - " #0".length)),
    )
    .trimEnd();
}

export function overview(commands: Known[], version: string, paint: Paint): string {
  const sections = [...new Set(commands.map(({ usage }) => usage?.category))].map((category) => {
    const members = commands.filter(({ usage }) => usage?.category === category);
    const lines = members.map(
      ({ paths, usage }) => `  ${(paths?.[0] ?? []).join(" ").padEnd(21)}${usage?.description}`,
    );
    return [paint(category ?? "", "bold"), ...lines].join("\n");
  });
  const closing =
    "Run `akan <command> --help` for its flags and examples.\nAny other command, such as `akan sync`, is handed to the framework's own CLI.";
  return [`akan-kit ${version}\nUsage: akan <command> [options]`, ...sections, closing].join("\n\n");
}

export const commandHelp: CommandHelp = {
  async usages() {
    const commands = await loadCommands();
    return new Map(
      commands.flatMap((command) =>
        (command.paths ?? []).map((path): [string, string] => [path.join(" "), usageOf(command, false)]),
      ),
    );
  },
};
