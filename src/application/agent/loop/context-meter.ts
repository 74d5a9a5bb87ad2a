import { contextTokens, lastUsage } from "../../../domain/agent/compaction";
import { inputTokens } from "../../../domain/agent/transcript";
import type { EventStream } from "../event-stream";
import type { Conversation } from "../history/conversation";
import type { ModelChoice } from "../model-choice";
import type { Preamble } from "./turn";

/** Emits a `context` event whenever the conversation's size has changed. */
export class ContextMeter {
  private reported = 0;

  constructor(
    private readonly choice: ModelChoice,
    private readonly events: EventStream,
  ) {}

  report({ context }: Conversation, preamble: Preamble): void {
    const used = contextTokens(context, preamble);
    if (used === this.reported) return;
    this.reported = used;
    const usage = lastUsage(context);
    this.events.emit({
      type: "context",
      used,
      max: this.choice.usableModel?.contextWindow,
      cached: usage?.cacheRead,
      cachedPercent: usage && Math.floor((100 * usage.cacheRead) / Math.max(1, inputTokens(usage))),
    });
  }
}
