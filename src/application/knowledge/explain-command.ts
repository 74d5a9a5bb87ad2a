import { nearMatches } from "../../domain/text/near-matches";
import type { CommandHelp } from "../ports/command-help";
import type { FileReader } from "../ports/files";

export class ExplainCommand {
  constructor(
    private readonly content: FileReader,
    private readonly help: CommandHelp,
  ) {}

  /** The commands that belong to the framework's CLI, each with one sentence. */
  frameworkCommands(): Map<string, string> {
    return new Map(Object.entries<string>(JSON.parse(this.content.read("framework-commands.json")?.text ?? "{}")));
  }

  async execute(command: string): Promise<string> {
    const words = command
      .trim()
      .replace(/^((bun run|bunx?|npx)\s+)?akan(-kit)?\s+/, "")
      .split(/\s+/);
    const known = new Map([...this.frameworkCommands(), ...(await this.help.usages())]);
    const exact = known.get(words.slice(0, 2).join(" ")) ?? known.get(words[0] ?? "");
    const family = [...known].filter(([name]) => name.startsWith(`${words[0]} `)).map(([, text]) => text);
    if (exact || family.length > 0) return exact ?? family.join("\n\n");
    const near = nearMatches(words.join(" "), known.keys());
    return `"${command}" is not a known command.${near.length > 0 ? ` Near: ${near.join(", ")}.` : ""} Run \`akan --help\` for the list.`;
  }
}
