import { describeError, Failure, UsageFailure } from "../../domain/failure";
import { nearMatches, suggest } from "../../domain/text/near-matches";
import type { App } from "./command";
import { overview, usageOf } from "./command-help";
import { COMMANDS, loadCommands } from "./commands";
import { normalised } from "./flags";
import { NotOurs } from "./not-ours";
import { parseArguments } from "./parse-arguments";

const HELP = ["--help", "-h"];

async function dispatch(args: string[], app: App): Promise<number> {
  const [word = "--help", second = ""] = args;
  const { terminal } = app;
  const help = (text: string): number => {
    terminal.out(`${text}\n`);
    return 0;
  };
  if (["--version", "-v", "-V"].includes(word)) {
    terminal.out(`${app.version}\n`);
    return 0;
  }
  if (word === "help" && second !== "") return dispatch([...args.slice(1), "--help"], app);
  if (word === "help" || HELP.includes(word)) return help(overview(await loadCommands(), app.version, terminal.paint));
  if (word.startsWith("-")) throw new NotOurs("option", word, ["--help", "--version"]);
  if (!COMMANDS.has(word)) {
    const theirs = [...(await app.explain()).frameworkCommands().keys()];
    throw new NotOurs(
      "command",
      word,
      theirs.includes(word) ? [] : [...COMMANDS.keys(), ...theirs.filter((name) => name.length > 2)],
    );
  }
  const family = await loadCommands(args);
  const command = family.find(({ paths }) => paths?.some((path) => path.every((part, at) => part === args[at])));
  if (!command) {
    const subcommands = family.map(({ paths }) => paths?.[0]?.[1] ?? "");
    if (HELP.includes(second)) return help(overview(family, app.version, terminal.paint));
    if (second === "" || second.startsWith("-"))
      throw new UsageFailure(`akan ${word} needs a subcommand.`, suggest("", subcommands));
    throw new NotOurs("subcommand", second, subcommands);
  }
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (flags.some((arg) => HELP.includes(arg))) return help(usageOf(command, terminal.hasColour));
  let instance: ReturnType<typeof parseArguments>;
  try {
    instance = parseArguments(command, normalised(args, command), app);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw (await import("./mistakes")).syntaxFailure(command, args);
  }
  return instance.validateAndExecute();
}

/** A name that is near one of ours is a typo. Any other may belong to the framework, or to a later release of it. */
async function handOver(unknown: NotOurs, args: string[], app: App): Promise<number> {
  const { what, word, known } = unknown;
  const isTypo = nearMatches(word, known).length > 0;
  const exitCode = isTypo ? undefined : await (await app.frameworkCli()).forward(args);
  if (exitCode !== undefined) return exitCode;
  const meant = await (await import("./mistakes")).likelyMeaning(unknown, args);
  if (isTypo || meant) throw new UsageFailure(unknown.message, meant ?? suggest(word, known));
  const framework = await app.frameworkCli();
  if (known.length === 0 && what === "command") throw framework.missing(`akan ${word}`);
  const ours = what === "command" ? "See: akan --help" : suggest(word, known);
  throw new UsageFailure(
    `${unknown.message} ${ours}`,
    `If it is the framework's, install its CLI: ${framework.installCommand}`,
  );
}

/** What a person is told of an error, with secrets masked. Only an unexpected one shows its stack. */
export async function errorText(error: unknown, app: Pick<App, "redactor">): Promise<string> {
  const isExpected = error instanceof Failure || !(error instanceof Error);
  const text = isExpected ? describeError(error) : `akan-kit failed unexpectedly: ${error.stack}`;
  return (await app.redactor()).text(text);
}

export async function runCli(args: string[], app: App): Promise<number> {
  try {
    return await dispatch(args, app).catch((error: unknown) =>
      error instanceof NotOurs ? handOver(error, args, app) : Promise.reject(error),
    );
  } catch (error) {
    app.terminal.err(await errorText(error, app));
    return error instanceof UsageFailure ? 2 : 1;
  }
}
