import { randomUUID } from "node:crypto";
import type { PlanEntry } from "@agentclientprotocol/sdk";
import type { AgentEvent } from "../../domain/agent/events";
import { RESTORED_TURN } from "../../domain/agent/history";
import type { HostLink } from "./host-link";
import { escaped } from "./markdown";
import type { ToolCalls } from "./tool-calls";

type Chunk = "user_message_chunk" | "agent_message_chunk" | "agent_thought_chunk";

/** Turns the agent's events into the protocol's session updates. */
export class EventUpdates {
  /** The message that is being streamed. */
  private streaming?: { kind: Chunk; messageId: string };

  constructor(
    private readonly host: HostLink,
    private readonly calls: ToolCalls,
  ) {}

  /** Sends a stored conversation's messages and calls. */
  replay(history: readonly AgentEvent[]): void {
    for (const event of history) {
      if (event.type === "tool_end") this.host.send(this.calls.end(event));
      else if (event.type === "message" && !event.synthetic)
        this.stream(event.role === "user" ? "user_message_chunk" : "agent_message_chunk", event.text);
      this.streaming = undefined;
    }
  }

  show(event: AgentEvent): void {
    const { host, calls } = this;
    switch (event.type) {
      case "text_delta":
        this.stream("agent_message_chunk", event.text);
        break;
      case "thinking_delta":
        this.stream("agent_thought_chunk", event.text);
        break;
      case "message":
        // No text is sent: the host already has the user's message, and got the reply as it streamed.
        this.streaming = undefined;
        if (event.role === "assistant" && !event.turnId.startsWith(RESTORED_TURN)) this.showChecklist(event.text);
        break;
      case "tool_start":
        this.streaming = undefined;
        // `ask_user` is shown as a question, so its tool call is reported only once it has been answered.
        if (event.tool.name !== "ask_user") host.send(calls.start(event.tool));
        break;
      case "tool_progress": {
        const update = calls.progress(event.toolCallId, event.tail);
        if (update) host.send(update);
        break;
      }
      case "tool_end":
        host.send(calls.end(event));
        break;
      case "context":
        if (event.max) host.send({ sessionUpdate: "usage_update", used: event.used, size: event.max });
        break;
      case "retry":
        this.streaming = undefined;
        this.notice(
          "warning",
          `The reply starts again (try ${event.attempt} of ${event.maxAttempts}).\n${event.message}`,
        );
        break;
      case "compaction":
        if (event.error) this.notice("warning", `The conversation was not compacted.\n${event.error}`);
        else if (event.phase === "end" && !event.aborted) this.notice("info", "The conversation was compacted.");
        break;
      case "notice":
        // The next prompt asks whether to trust that server.
        if (event.untrustedServer === undefined) this.notice(event.level, event.message);
        break;
    }
  }

  /** A host that cannot show notices gets a message instead. */
  notice(severity: "info" | "warning" | "error", message: string): void {
    const [title = "", ...rest] = message.trim().split("\n");
    if (this.host.capabilities.session?.notices)
      this.host.send({ sessionUpdate: "notice", severity, title, description: rest.join("\n") || undefined });
    else this.host.say(escaped(message));
  }

  /** The model keeps a `- [ ]` list during long work, which hosts show as the plan. */
  private showChecklist(reply: string): void {
    const entries = [...reply.matchAll(/^[ \t]*[-*] \[([ xX])\] +(.+)/gm)].map(
      ([, mark, content = ""]): PlanEntry => ({
        content,
        priority: "medium",
        status: mark === " " ? "pending" : "completed",
      }),
    );
    if (entries.length > 0) this.host.send({ sessionUpdate: "plan", entries });
  }

  private stream(kind: Chunk, text: string): void {
    if (this.streaming?.kind !== kind) this.streaming = { kind, messageId: randomUUID() };
    this.host.send({ sessionUpdate: kind, messageId: this.streaming.messageId, content: { type: "text", text } });
  }
}
