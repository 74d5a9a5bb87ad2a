import type { Abilities } from "../../../domain/agent/profiles";
import type { ToolDetails } from "../../../domain/agent/transcript";
import { schema } from "../../../domain/input-schema";
import { isObject, type JsonObject, stringAt } from "../../../domain/json";
import { count } from "../../../domain/text/words";
import type { ChangeWriter } from "../../change/change-writer";
import type { Journal } from "../../change/journal";
import type { Lazy } from "../../lazy";
import { type AkanTool, allowsMode, type Mode, outputText } from "../../tools/tool";
import type { ToolCaller } from "../../tools/tool-caller";
import type { AgentPaths } from "../gate/path-access";
import { listFindings } from "../review/self-check";
import { type AgentTool, always, type ToolContext, type ToolReply } from "./agent-tool";

function modeOf({ profile, isPlanning }: Abilities): Mode {
  return profile.writes ? "apply" : isPlanning ? "plan" : "readonly";
}

/** A tool of the catalogue, as the agent calls it. */
export class CatalogueTool implements AgentTool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: AkanTool["inputSchema"];

  constructor(
    private readonly tool: AkanTool,
    private readonly paths: AgentPaths,
    private readonly caller: Lazy<ToolCaller>,
    private readonly journal: Lazy<Journal>,
    private readonly writer: Lazy<ChangeWriter>,
  ) {
    this.name = tool.name;
    this.description = tool.description;
    this.inputSchema = tool.inputSchema;
  }

  isOffered(abilities: Abilities): boolean {
    return allowsMode(modeOf(abilities), this.tool.mode);
  }

  isExclusive(): boolean {
    return this.tool.changes !== "nothing";
  }

  async run(input: JsonObject, context: ToolContext): Promise<ToolReply> {
    const { name, changes } = this.tool;
    const caller = await this.caller();
    const call = (): ReturnType<ToolCaller["call"]> =>
      caller.call(modeOf(context.abilities), name, input, {
        signal: context.signal,
        boundary: this.paths.boundary,
        onProgress: context.progress,
      });
    // Validation starts with the framework's sync, which writes where no journal sees it.
    const { value, more } = await (name === "run_validation" ? context.watch(call) : call());
    if (name === "run_validation" && isObject(value)) context.work.review.check.sawValidation(value);
    const text = outputText({ value });
    const isRefused =
      changes !== "nothing" && stringAt(value, "status") === "failed" && stringAt(value, "overallStatus") === undefined;
    return {
      text: more ? `${text}\n${more}` : text,
      isError: isRefused,
      details: changes === "source" ? await this.detailsOf(value, context) : undefined,
    };
  }

  /** What a run wrote, as the journal has it. */
  private async detailsOf(result: unknown, { work }: ToolContext): Promise<ToolDetails | undefined> {
    const entry = (await this.journal()).find(stringAt(result, "runId") ?? "");
    if (!entry) return undefined;
    await work.review.tracker.record(entry.runId, entry.changes);
    const listed =
      isObject(result) && Array.isArray(result.changedFiles)
        ? result.changedFiles.map((file) => stringAt(file, "path"))
        : [];
    const sources = entry.changes.filter(({ path }) => listed.includes(path));
    return {
      runIds: [entry.runId],
      changedFiles: sources.map(({ path }) => path),
      diff: (await this.writer()).diff(sources),
    };
  }
}

export const akanVerify: AgentTool = {
  name: "akan_verify",
  description: "Reports the findings that your changes brought.",
  inputSchema: schema.object({}),
  isExclusive: always,
  async run(_input, { work, abilities, signal, progress }) {
    const { check, tracker } = work.review;
    // The framework's checks start with a sync, which writes.
    const mayRunFramework = abilities.profile.writes;
    const { findings, problems, older } = await check.run(signal, mayRunFramework, progress);
    const verdict =
      findings.length > 0 ? `${count(findings.length, "new finding")}:\n${listFindings(findings)}` : "No new findings.";
    // If nothing has changed, the model is asking about the existing findings, so they are listed.
    const earlier =
      older.length === 0
        ? ""
        : `${count(older.length, "older finding")}${tracker.revision === 0 ? `:\n${listFindings(older)}` : ", not yours to fix."}`;
    return {
      text: [verdict, earlier, ...problems].filter(Boolean).join("\n"),
      isError: findings.some(({ severity }) => severity === "error"),
    };
  },
};
