import { Cli } from "clipanion";
import type { CommandHelp } from "../../application/ports/command-help";
import { withoutColours } from "../../domain/text/printable";
import { loadCommands } from "./commands";

export const commandHelp: CommandHelp = {
  async usages() {
    const classes = await loadCommands();
    const cli = Cli.from(classes, { binaryName: "akan" });
    const usageOf = (command: (typeof classes)[number]): string =>
      withoutColours(cli.usage(command, { detailed: true })).trim();
    return new Map(
      classes.flatMap((command) =>
        (command.paths ?? []).map((path): [string, string] => [path.join(" "), usageOf(command)]),
      ),
    );
  },
};
