import { Cli, Command, type Option } from "clipanion";
import type { App, CliContext, KnownCommand } from "./command";

type Field = Option.CommandOption<unknown>;
type Builder = Parameters<Field["definition"]>[0];

/** Whether `args` may use the flag. The loose match covers `--no-name`, `--name=value` and `-abc` with one test. */
function mayName(args: readonly string[], flag: string): boolean {
  const [isLong, word] = [flag.startsWith("--"), flag.replace(/^--?/, "")];
  return args.some((arg) => arg.startsWith("-") && arg.startsWith("--") === isLong && arg.includes(word));
}

function withNamedFlags(field: Field, args: readonly string[]): Field {
  const filtering = (builder: Builder): Builder => {
    const addOption: Builder["addOption"] = (option) => {
      if (option.required || option.names.some((flag) => mayName(args, flag))) builder.addOption(option);
    };
    return Object.assign(Object.create(builder), { addOption });
  };
  return { ...field, definition: (builder, key) => field.definition(filtering(builder), key) };
}

/**
 * Gives the command with its fields filled in. Clipanion builds its parser on every run, in time that grows with the
 * cube of the number of flags. So it is told only of those that `args` may name; the others get their defaults as usual.
 */
export function parseArguments(command: KnownCommand, args: string[], app: App): Command<CliContext> {
  function construct(): Command<CliContext> {
    const instance = new command();
    for (const [key, value] of Object.entries(instance))
      if (value?.[Command.isOption]) Reflect.set(instance, key, withNamedFlags(value, args));
    return instance;
  }
  return Cli.from([new Proxy(command, { construct })]).process(args, { app });
}
