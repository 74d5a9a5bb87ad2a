import { Cli, type CommandClass, type Definition } from "clipanion";
import type { CliContext } from "./command";

export interface Flag {
  /** Its short name, if it has one, and its long name. */
  names: string[];
  long: string;
  isBoolean: boolean;
  isRequired: boolean;
}

const NEGATIVE_NUMBER = /^-\d/;
/** Flags that may stand without their value, which is then empty. */
const OPTIONAL_VALUES = ["--resume", "-R"];

export function commandDefinition(command: CommandClass<CliContext>): Definition | undefined {
  return Cli.from([command], { binaryName: "akan" }).definitions()[0];
}

export function flagsOf(command: CommandClass<CliContext>): Flag[] {
  const options = commandDefinition(command)?.options ?? [];
  return options.map(({ definition, required }) => {
    const names = definition.replace(/ .*/, "").split(",");
    return { names, long: names.at(-1) ?? "", isBoolean: !definition.includes(" "), isRequired: required };
  });
}

/**
 * Clipanion takes a boolean only as `--x` and `--no-x`, a value that starts with a dash only as `--x=-1`,
 * and an empty one only as `--x=`.
 */
export function normalised(args: string[], command: CommandClass<CliContext>): string[] {
  if (!args.some((arg) => /(^|=)(true|false)$/.test(arg) || NEGATIVE_NUMBER.test(arg) || OPTIONAL_VALUES.includes(arg)))
    return args;
  const flags = flagsOf(command);
  const result: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? "";
    if (arg === "--") return [...result, ...args.slice(at)];
    const [name = "", attached] = arg.split(/=(.*)/s);
    const flag = flags.find(({ names }) => names.includes(name));
    const value = attached ?? args[at + 1] ?? "";
    const isRewritten = flag && (flag.isBoolean ? value === "true" || value === "false" : NEGATIVE_NUMBER.test(value));
    if (flag && OPTIONAL_VALUES.includes(arg) && /^-\D/.test(args[at + 1] ?? "--")) result.push(`${flag.long}=`);
    else if (!isRewritten) result.push(arg);
    else if (flag.isBoolean) result.push(flag.long.replace("--", value === "true" ? "--" : "--no-"));
    else result.push(`${flag.long}=${value}`);
    if (isRewritten && attached === undefined) at++;
  }
  return result;
}
