import type { Abilities } from "../../../domain/agent/profiles";
import { schema } from "../../../domain/input-schema";
import type { Subagents, TaskOrder } from "../loop/subagents";
import type { AgentTool, ToolContext, ToolReply } from "./agent-tool";

const { string, object, oneOf } = schema;

export class TaskTool implements AgentTool {
  readonly name = "task";
  readonly description = "Gives a self-contained job to a sub-agent. explore (default) only reads; code also edits.";
  readonly inputSchema = object(
    { description: string("A title."), prompt: string(), type: oneOf(["explore", "code"]) },
    "description",
    "prompt",
  );

  constructor(private readonly subagents: Subagents) {}

  isOffered({ depth, profile }: Abilities): boolean {
    return depth < profile.subagents.maxDepth;
  }

  isExclusive({ type }: TaskOrder): boolean {
    return type === "code";
  }

  run(order: TaskOrder, context: ToolContext): Promise<ToolReply> {
    return this.subagents.delegate(order, context);
  }
}
