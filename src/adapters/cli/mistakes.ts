// What to say about a command line that cannot be run. Clipanion's own messages name neither the wrong word nor a fix.

import type { CommandClass } from "clipanion";
import { type Failure, UsageFailure } from "../../domain/failure";
import { WORKFLOW_NAMES } from "../../domain/operations/workflows";
import { commandLine } from "../../domain/text/words";
import type { CliContext } from "./command";
import { COMMANDS, loadCommands } from "./commands";
import { commandDefinition, type Flag, flagsOf, normalised } from "./flags";
import { NotOurs } from "./not-ours";

/** What a word processor or a chat makes of `--`. */
const TYPOGRAPHIC_DASH = /^[\u2010-\u2015\u2212]+-?(?=[a-z])/;

function startsWithDash(arg: string): boolean {
  return /^-./s.test(arg);
}

/** The flags that one word stands for: `--strict`, `--no-strict` or `-si`. */
function flagsIn(name: string, flags: Flag[]): (Flag | undefined)[] {
  const named = (wanted: string): Flag | undefined => flags.find(({ names }) => names.includes(wanted));
  if (!name.startsWith("--")) return [...name.slice(1)].map((letter) => named(`-${letter}`));
  const negated = named(name.replace("--no-", "--"));
  return [negated?.isBoolean ? negated : named(name)];
}

/** Sorts the words after the command into flags and arguments, or gives the first that is neither. */
function sorted(words: string[], flags: Flag[], seeHelp: string): { given: Flag[]; positionals: string[] } | Failure {
  const given: Flag[] = [];
  const positionals: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    if (word === "--") return { given, positionals: [...positionals, ...words.slice(at + 1)] };
    if (!startsWithDash(word)) {
      positionals.push(word);
      continue;
    }
    const [name = "", attached] = word.split(/=(.*)/s);
    if (!/^--?[a-z][\w-]*$/i.test(name))
      return new UsageFailure(`"${word}" is no option.`, "Put -- before an argument that starts with a dash.");
    const found = flagsIn(name, flags);
    const known = found.filter((flag) => flag !== undefined);
    const [flag] = known;
    if (!flag || known.length < found.length) {
      const longNames = flags.map(({ long }) => long);
      return new NotOurs("option", name, longNames);
    }
    given.push(...known);
    if (flag.isBoolean && attached !== undefined) return new UsageFailure(`${flag.long} is either true or false.`);
    if (flag.isBoolean || attached !== undefined) continue;
    const value = words[++at];
    if (value === undefined || startsWithDash(value)) {
      const isText = value !== undefined && flagsIn(value, flags).includes(undefined);
      const next = isText ? `If that is "${value}", write: ${commandLine(`${flag.long}=${value}`)}` : seeHelp;
      return new UsageFailure(`${flag.long} needs a value.`, next);
    }
  }
  return { given, positionals };
}

function meaningOfExtra(extra: string, command: string): string | undefined {
  if (COMMANDS.has(`${command}-${extra}`)) return `Did you mean "akan ${command}-${extra}"?`;
  if (TYPOGRAPHIC_DASH.test(extra)) return `Type it with two hyphens: ${extra.replace(TYPOGRAPHIC_DASH, "--")}`;
  return undefined;
}

export function syntaxFailure(command: CommandClass<CliContext>, args: string[]): Failure {
  const path = args.slice(0, command.paths?.[0]?.length);
  const name = path.join(" ");
  const flags = flagsOf(command);
  const seeHelp = `See: akan ${name} --help`;
  const words = sorted(normalised(args, command).slice(path.length), flags, seeHelp);
  if (words instanceof Error) return words;
  const examples = (command.usage?.examples ?? []).map(([, line]) => `  ${line.replace("$0", "akan")}`);
  const help = ["For example:", ...examples, seeHelp].join("\n");
  const usage = commandDefinition(command)?.usage ?? "";
  const places = usage.match(/<[\w:]+>|\[\w+\]/g) ?? [];
  const missing = [
    ...places.slice(words.positionals.length).filter((place) => place.startsWith("<")),
    ...flags.filter((flag) => flag.isRequired && !words.given.includes(flag)).map(({ long }) => long),
  ];
  if (missing.length > 0) return new UsageFailure(`akan ${name} needs ${missing.join(" and ")}.`, help);
  const extra = words.positionals[places.length];
  if (extra === undefined || usage.endsWith("...")) return new UsageFailure("The options cannot be read.", help);
  return new UsageFailure(`akan ${name} has no place for "${extra}".`, meaningOfExtra(extra, name) ?? help);
}

/** What was meant by a word that is no typo: a habit from another tool, or a right word in the wrong place. */
export async function likelyMeaning({ what, word, known }: NotOurs, args: string[]): Promise<string | undefined> {
  const [first = ""] = args;
  const isWorkflow = (name: string): boolean => WORKFLOW_NAMES.includes(name.replace(/-(view|unit|template)$/, "-ui"));
  if (what === "command" && known.length > 0) {
    const paths = (await loadCommands()).flatMap((command) => command.paths ?? []);
    const names = paths.map((path) => path.join(" ")).filter((name) => name.split(/[ -]/).at(-1) === word);
    return names.length > 0 ? `Did you mean ${names.map((name) => `"akan ${name}"`).join(" or ")}?` : undefined;
  }
  if (what === "subcommand" && first === "workflow" && isWorkflow(word))
    return `Plan it with "akan workflow plan ${word}", or apply it at once with "akan ${word}".`;
  if (what !== "option") return undefined;
  if (word === first) return args.some((arg) => COMMANDS.has(arg)) ? "Options go after the command." : undefined;
  if (word === "--json" && known.includes("--format")) return "Use --format json.";
  if (word === "--dry-run" && isWorkflow(first))
    return `To see the diff first: akan workflow plan ${first.replace(/-(view|unit|template)$/, "-ui")}`;
  return undefined;
}
