import { Failure } from "../../../domain/failure";
import { nearMatches } from "../../../domain/text/near-matches";

export interface ChatCommand {
  name: string;
  argument?: string;
  summary: string;
  /** It is refused during a turn, because it would change the conversation under the model. */
  needsIdle?: boolean;
  /** If it returns a string, that is shown as a note. */
  run(argument: string): unknown;
}

/** The command that a text calls. A text such as `/skill:name` or `/tmp is full` calls none. */
export function commandIn(
  text: string,
  commands: readonly ChatCommand[],
): { command: ChatCommand; argument: string } | undefined {
  const [, word, argument = ""] = /^\/([\p{L}-]+)(?:\s+(.*))?$/su.exec(text) ?? [];
  if (word === undefined) return undefined;
  const command = commands.find(({ name }) => name === (word === "exit" ? "quit" : word));
  if (command) return { command, argument };
  const near = nearMatches(
    word,
    commands.map(({ name }) => name),
  ).map((name) => `/${name}`);
  if (argument !== "" && near.length === 0) return undefined;
  throw new Failure("command-unknown", `There is no command /${word}.`, {
    next: near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "/help lists them.",
  });
}
