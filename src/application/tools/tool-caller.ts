import { Failure } from "../../domain/failure";
import { inputProblems, withJsonDecoded, withoutNulls } from "../../domain/input-schema";
import type { JsonObject } from "../../domain/json";
import { LIMITS } from "../../domain/limits";
import { paginate } from "../../domain/paging";
import { clip } from "../../domain/text/clip";
import { suggest } from "../../domain/text/near-matches";
import { count } from "../../domain/text/words";
import type { Lazy } from "../lazy";
import type { Hasher } from "../ports/formats";
import type { Secrets } from "../secrets/secrets";
import type { ToolUseCases } from "./catalogue";
import { CATALOGUE } from "./catalogue";
import { allowsMode, type CallOptions, type Mode, Noted, type ToolOutput } from "./tool";

/** Room for the note about further pages. */
const PAGE_BYTES = LIMITS.mcpResultBytes - 512;

/** An error may quote its input, which can be far larger than a result may be. */
const ERROR_LENGTH = 6000;

/** Checks a call's input, runs it, and masks and pages its result. */
export class ToolCaller {
  constructor(
    private readonly useCases: ToolUseCases,
    private readonly secrets: Secrets,
    private readonly hasher: Lazy<Hasher>,
  ) {}

  async call(mode: Mode, name: string, given: JsonObject, options: CallOptions = {}): Promise<ToolOutput> {
    const tool = CATALOGUE.find((known) => known.name === name);
    if (!tool)
      throw new Failure("tool-unknown", `There is no tool "${name}".`, {
        next: suggest(
          name,
          CATALOGUE.map((known) => known.name),
        ),
      });
    if (!allowsMode(mode, tool.mode)) {
      throw new Failure("tool-outside-mode", `${name} is not available in ${mode} mode.`, {
        next: `It needs --mode ${tool.mode}.`,
      });
    }
    const { cursor, ...input } = withoutNulls(withJsonDecoded(given, tool.inputSchema), tool.inputSchema);
    const problems = inputProblems(cursor === undefined ? input : { ...input, cursor }, tool.inputSchema);
    if (problems.length > 0) throw new Failure("tool-input-invalid", `${name}: ${problems.join(" ")}`);
    const output = await this.run(tool, input, cursor as string | undefined, options);
    const notes = [output.more, ...this.secrets.newWarnings(this).map((warning) => `Warning: ${warning}`)];
    return { ...output, more: notes.filter(Boolean).join("\n") || undefined };
  }

  private async run(
    tool: (typeof CATALOGUE)[number],
    input: JsonObject,
    cursor: string | undefined,
    options: CallOptions,
  ): Promise<ToolOutput> {
    const value = await tool.run(this.useCases, input as never, options);
    if (value instanceof Noted)
      return { value: value.value, more: (await this.secrets.redactor()).clipped(value.note, ERROR_LENGTH) };
    const how = tool.inputSchema.properties?.cursor
      ? (next: string): string => `Call ${tool.name} again with the same input and "cursor": "${next}".`
      : (): string => "The stored report holds all of it: akan workflow report <runId>.";
    return this.page(value, cursor, how);
  }

  async page(result: unknown, cursor: string | undefined, how: (next: string) => string): Promise<ToolOutput> {
    const value = (await this.secrets.resultRedactor()).value(result);
    const pages = paginate(value, PAGE_BYTES);
    if (pages.length === 1 && cursor === undefined) return { value };
    // A cursor into a result that has since changed would skip or repeat items.
    const digest = (await this.hasher()).digest(JSON.stringify(value)).slice(0, 8);
    const at = cursor === undefined ? 0 : pages.findIndex((_, index) => cursor === `${index}-${digest}`);
    if (at === -1) {
      throw new Failure("cursor-stale", "That cursor does not fit this result; the workspace may have changed.", {
        next: "Start again without a cursor.",
      });
    }
    const left = pages.length - at - 1;
    return {
      value: pages[at],
      more:
        left > 0
          ? `Page ${at + 1} of ${pages.length}; ${count(left, "page")} left. ${how(`${at + 1}-${digest}`)}`
          : undefined,
    };
  }

  /** An error's text for a client: masked, and without this machine's path. */
  async maskError(message: string, root: string): Promise<string> {
    return clip((await this.secrets.redactor()).text(message).replaceAll(root, "<workspace>"), ERROR_LENGTH);
  }
}
