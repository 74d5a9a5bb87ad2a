import { Cli } from "clipanion";
import { describeError, Failure, UsageFailure } from "../../domain/failure";
import { nearMatches, suggest } from "../../domain/text/near-matches";
import type { App, CliContext } from "./command";
import { overview, usageOf } from "./command-help";
import { COMMANDS, loadCommands } from "./commands";
import { NotOurs } from "./not-ours";

const HELP = ["--help", "-h"];

function flagsOf(cli: Cli<CliContext>): { names: string[]; isBoolean: boolean }[] {
  const options = cli.definitions().flatMap((definition) => definition.options);
  return options.map(({ definition }) => ({
    names: definition.replace(/ .*/, "").split(","),
    isBoolean: !definition.includes(" "),
  }));
}

/** Clipanion takes a boolean only as `--x` and `--no-x`, and a value that starts with a dash only as `--x=-1`. */
function normalised(args: string[], cli: Cli<CliContext>): string[] {
  if (!args.some((arg) => /(^|=)(true|false)$|^-\d/.test(arg))) return args;
  const flags = flagsOf(cli);
  const result: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? "";
    if (arg === "--") return [...result, ...args.slice(at)];
    const [name = "", attached] = arg.split(/=(.*)/s);
    const flag = flags.find(({ names }) => names.includes(name));
    const value = attached ?? args[at + 1];
    const long = flag?.names.at(-1) ?? "";
    const isRewritten = flag && (flag.isBoolean ? value === "true" || value === "false" : /^-\d/.test(value ?? ""));
    if (!isRewritten) result.push(arg);
    else result.push(flag.isBoolean ? long.replace("--", value === "true" ? "--" : "--no-") : `${long}=${value}`);
    if (isRewritten && attached === undefined) at++;
  }
  return result;
}

/** Clipanion names an unknown option only in some positions, so the arguments are searched for one. */
function syntaxFailure(error: unknown, cli: Cli<CliContext>, path: string[], args: string[]): Failure {
  if (error instanceof Failure) return error;
  const flags = flagsOf(cli).map(({ names }) => names);
  const known = new Set(flags.flat());
  const isKnown = (name: string): boolean =>
    name.startsWith("--")
      ? known.has(name) || known.has(name.replace("--no-", "--"))
      : [...name.slice(1)].every((letter) => known.has(`-${letter}`));
  const unknown = args.flatMap((arg) => /^--?[a-z][^=]*/i.exec(arg)?.[0] ?? []).find((name) => !isKnown(name));
  if (unknown)
    return new NotOurs(
      "option",
      unknown,
      flags.flatMap((names) => names.slice(-1)),
    );
  const [message = ""] = describeError(error).split("\n");
  const cause = message.startsWith("Command not found") ? "An argument is missing, or there is one too many." : message;
  return new UsageFailure(cause, `See: akan ${path.join(" ")} --help`);
}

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
  if (!COMMANDS.has(word)) {
    const theirs = [...(await app.use("explain")).frameworkCommands().keys()];
    throw new NotOurs(
      "command",
      word,
      theirs.includes(word) ? [] : [...COMMANDS.keys(), ...theirs.filter((name) => name.length > 2)],
    );
  }
  const family = await loadCommands(word);
  const command = family.find(({ paths }) => paths?.some((path) => path.every((part, at) => part === args[at])));
  if (!command) {
    const subcommands = family.map(({ paths }) => paths?.[0]?.[1] ?? "");
    if (HELP.includes(second)) return help(overview(family, app.version, terminal.paint));
    if (second === "" || second.startsWith("-"))
      throw new UsageFailure(`akan ${word} needs a subcommand.`, suggest("", subcommands));
    throw new NotOurs("subcommand", second, subcommands);
  }
  const cli = Cli.from([command], { binaryName: "akan" });
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (flags.some((arg) => HELP.includes(arg))) return help(usageOf(command, terminal.hasColour));
  let instance: ReturnType<typeof cli.process>;
  try {
    instance = cli.process(normalised(args, cli), { app } as CliContext);
  } catch (error) {
    throw syntaxFailure(error, cli, command.paths?.[0] ?? [], flags);
  }
  return instance.validateAndExecute();
}

/** A name that is near one of ours is a typo. Any other may belong to the framework, or to a later release of it. */
async function handOver(unknown: NotOurs, args: string[], app: App): Promise<number> {
  const { what, word, known } = unknown;
  if (nearMatches(word, known).length > 0) throw new UsageFailure(unknown.message, suggest(word, known));
  const exitCode = await (await app.use("frameworkCli")).forward(args);
  if (exitCode !== undefined) return exitCode;
  const { frameworkMissing, INSTALL_FRAMEWORK } = await import("../../application/framework/framework-cli");
  if (known.length === 0 && what === "command") throw frameworkMissing(`akan ${word}`);
  const ours = what === "command" ? "See: akan --help" : suggest(word, known);
  throw new UsageFailure(
    `${unknown.message} ${ours}`,
    `If it is the framework's, install its CLI: ${INSTALL_FRAMEWORK}`,
  );
}

export async function runCli(args: string[], app: App): Promise<number> {
  try {
    return await dispatch(args, app).catch((error: unknown) =>
      error instanceof NotOurs ? handOver(error, args, app) : Promise.reject(error),
    );
  } catch (error) {
    const isExpected = error instanceof Failure || !(error instanceof Error);
    app.terminal.err(isExpected ? describeError(error) : `akan-kit failed unexpectedly: ${error.stack}`);
    return error instanceof UsageFailure ? 2 : 1;
  }
}
