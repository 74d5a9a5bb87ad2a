import { preambleText } from "../../../domain/agent/compaction";
import { bindsThinking, isBound, messagesOf } from "../../../domain/agent/history";
import { mostTools } from "../../../domain/agent/providers/quirks";
import type { Lazy } from "../../lazy";
import type { Hasher } from "../../ports/formats";
import type { EventStream } from "../event-stream";
import type { Conversation } from "../history/conversation";
import type { ModelChoice } from "../model-choice";
import type { Preamble } from "./turn";

/** The agent's system prompt and tools as they are now. An MCP server or another model may change them in mid-turn. */
export class CurrentPreamble {
  private whole: Preamble = { system: "", tools: [] };
  private shortened?: Preamble;
  private prepared?: { conversation: Conversation; preamble: Preamble; isBound: boolean };

  constructor(
    private readonly choice: ModelChoice,
    private readonly events: EventStream,
    private readonly hasher: Lazy<Hasher>,
  ) {}

  /** The preamble, cut to the model's limit on tools. Ours come first, so only MCP tools are left out. */
  get value(): Preamble {
    const { whole } = this;
    const model = this.choice.usableModel;
    const most = model ? mostTools(model) : Number.POSITIVE_INFINITY;
    if (whole.tools.length <= most) return whole;
    if (this.shortened?.tools.length !== most) this.shortened = { ...whole, tools: whole.tools.slice(0, most) };
    return this.shortened;
  }

  replace(preamble: Preamble): void {
    this.whole = preamble;
    this.shortened = undefined;
  }

  /** The preamble for the next request. Thinking blocks that were signed under another preamble are no longer sent. */
  async prepare(conversation: Conversation): Promise<Preamble> {
    const { value: preamble, prepared } = this;
    const { model } = this.choice;
    const isSame = prepared?.conversation === conversation && prepared.preamble === preamble;
    const isBinding = bindsThinking(model.api, model.id);
    if (isSame && (prepared.isBound || !isBinding)) return preamble;
    if (prepared?.preamble !== preamble) this.tellLeftOut(preamble);
    const mustBind = isBinding || messagesOf(conversation.entries).some(isBound);
    if (mustBind) conversation.bind((await this.hasher()).digest(preambleText(preamble)).slice(0, 16));
    this.prepared = { conversation, preamble, isBound: mustBind };
    return preamble;
  }

  private tellLeftOut({ tools }: Preamble): void {
    const names = this.whole.tools.slice(tools.length).map(({ name }) => name);
    if (names.length > 0)
      this.events.warn(
        `${this.choice.model.name} takes at most ${tools.length} tools, so these are left out: ${names.join(", ")}. Disable an MCP server to make room.`,
      );
  }
}
