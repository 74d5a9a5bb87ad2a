import { type BaseContext, Command, type CommandClass, Option } from "clipanion";
import { isEnum, makeValidator } from "typanion";
import type { AgentOptions } from "../../application/agent/start-agent";
import type { FrameworkCli } from "../../application/framework/framework-cli";
import type { ExplainCommand } from "../../application/knowledge/explain-command";
import type { Lazy } from "../../application/lazy";
import type { Mode } from "../../application/tools/tool";
import type { UseCaseMap } from "../../application/use-cases";
import { UsageFailure } from "../../domain/failure";
import { isObject, type JsonObject, parseJson } from "../../domain/json";
import type { Redactor } from "../../domain/secrets/redactor";
import { suggest } from "../../domain/text/near-matches";
import type { Paint, Terminal } from "./terminal";

/** The other ways of driving the use cases. Each returns an exit code. */
export interface FrontEnds {
  mcp(mode: Mode): Promise<number>;
  lsp(): Promise<number>;
  rpc(options: AgentOptions): Promise<number>;
  acp(options: AgentOptions): Promise<number>;
  fullScreen(
    options: AgentOptions,
    view: { prompt?: string; showsThinking: boolean; picksConversation?: boolean; onlyLogsIn?: boolean },
  ): Promise<number>;
}

export interface App {
  /** Only `injected` calls this. */
  inject<Name extends keyof UseCaseMap>(name: Name): Lazy<UseCaseMap[Name]>;
  explain: Lazy<ExplainCommand>;
  frameworkCli: Lazy<FrameworkCli>;
  terminal: Terminal;
  version: string;
  frontEnds: FrontEnds;
  /** Works outside a workspace too, and never fails. */
  redactor(): Promise<Redactor>;
}

export type CliContext = BaseContext & { app: App };

export type KnownCommand = CommandClass<CliContext>;

export abstract class AkanCommand extends Command<CliContext> {
  private readonly secrets = injected("secrets");

  protected get terminal(): Terminal {
    return this.context.app.terminal;
  }

  /** Prints a result, with secrets masked, as JSON or through its view. */
  protected async show<T>(format: string, result: T, view: (result: T, paint: Paint) => string): Promise<void> {
    this.print(format, await this.masked(result), view);
  }

  protected async masked<T>(result: T): Promise<T> {
    const secrets = await this.secrets();
    const redactor = await secrets.resultRedactor();
    for (const warning of secrets.warnings) this.terminal.err(`Warning: ${warning}`);
    return redactor.printed(result);
  }

  /** Prints without masking, so it is only for a result that is already masked or has no workspace content. */
  protected print<T>(format: string, result: T, view: (result: T, paint: Paint) => string): void {
    if (format === "json") this.terminal.json(result);
    else this.terminal.out(`${view(result, this.terminal.paint)}\n`);
  }
}

export function oneOf<const T extends string>(what: string, value: string, allowed: readonly T[]): T {
  if (isEnum(allowed)(value)) return value;
  throw new UsageFailure(`${what} cannot be "${value}".`, suggest(value, allowed));
}

/** A flag with a fixed set of values; the first is its default. */
export function choice<const T extends string>(flags: string, values: readonly [T, ...T[]], description: string): T {
  const name = flags.split(",").at(-1) ?? "";
  const validator = makeValidator<unknown, T>({
    test: (value): value is T => oneOf(name, String(value), values) === value,
  });
  return Option.String(flags, values[0], { validator, description: `${description} (${values.join(", ")})` });
}

export function text(flags: string, description: string): string | undefined {
  return Option.String(flags, { description });
}

/** A flag whose every occurrence counts. Clipanion would keep the last and drop the rest in silence. */
export function repeatable<T>(
  flags: string,
  description: string,
  read: (values: string[]) => T,
  { required = false } = {},
): T | undefined {
  const names = flags.split(",");
  return Option.makeCommandOption({
    definition: (builder) => builder.addOption({ names, arity: 1, description, required }),
    transformer(_builder, _key, { options }) {
      const values = options.filter(({ name }) => names.includes(name)).map(({ value }) => String(value));
      return values.length > 0 ? read(values) : undefined;
    },
  });
}

export function onlyValue(flag: string, [first, ...rest]: string[]): string | undefined {
  const other = rest.find((value) => value !== first);
  if (other === undefined) return first;
  throw new UsageFailure(`${flag} takes one value, and was given "${first}" and "${other}".`);
}

/** A flag that names one thing to read or change. */
export function single(flags: string, description: string, options?: { required: boolean }): string | undefined {
  return repeatable(flags, description, (values) => onlyValue(flags.split(",").at(-1) ?? "", values), options);
}

/** Gives a command one use case. Its code loads when the command first calls for it. */
export function injected<Name extends keyof UseCaseMap>(name: Name): Lazy<UseCaseMap[Name]> {
  return Option.makeCommandOption({
    definition: () => undefined,
    transformer: (_builder, _key, _state, context) => (context as BaseContext as CliContext).app.inject(name),
  });
}

export function flag(flags: string, description: string): boolean {
  return Option.Boolean(flags, false, { description });
}

export function jsonArgument(name: string, written: string, example: string): JsonObject {
  const value = parseJson(written);
  if (isObject(value)) return value;
  throw new UsageFailure(
    `${name} must be one JSON object.`,
    `In a shell, put it in single quotes: ${name} '${example}'`,
  );
}
