import { schema } from "../../../domain/input-schema";
import { LIMITS } from "../../../domain/limits";
import type { Jobs } from "../shell/jobs";
import { type AgentTool, always, type ToolContext, type ToolReply, whereWriting } from "./agent-tool";

export class JobTool implements AgentTool {
  readonly name = "job";
  readonly description = "Gives a job's new output, or lists jobs.";
  readonly inputSchema = schema.object({
    id: { type: "integer" },
    wait: { type: "number", minimum: 0, description: "Seconds, for its end." },
    stop: schema.boolean(),
  });
  readonly isExclusive = always;
  readonly quotesFiles = true;
  readonly isOffered = whereWriting;

  constructor(private readonly jobs: Jobs) {}

  async run(
    { id, wait = 0, stop }: { id?: number; wait?: number; stop?: boolean },
    { signal, watch }: ToolContext,
  ): Promise<ToolReply> {
    const { jobs } = this;
    if (id === undefined)
      return { text: `${stop ? "Give the id of the job to stop.\n" : ""}${jobs.summary()}`, isError: stop };
    await watch(async () => {
      await jobs.wait(id, Math.min(wait * 1000, LIMITS.commandMs), signal);
      if (stop) await jobs.stop(id);
    });
    return jobs.report(id);
  }
}
