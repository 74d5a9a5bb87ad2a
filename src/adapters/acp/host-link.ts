import { randomUUID } from "node:crypto";
import type { AgentContext, ClientCapabilities, SessionUpdate } from "@agentclientprotocol/sdk";

/** What one session sends to the host. Updates keep their order, although some take time to make. */
export class HostLink {
  private sent: Promise<unknown>;
  private release = (): void => undefined;

  constructor(
    readonly client: AgentContext,
    readonly capabilities: ClientCapabilities,
    readonly sessionId: string,
  ) {
    this.sent = new Promise<void>((resolve) => {
      this.release = resolve;
    });
  }

  /** Updates wait for this call, since a host drops those of a session that it does not know yet. */
  open(): void {
    this.release();
  }

  send(update: SessionUpdate | Promise<SessionUpdate>): void {
    const { client, sessionId } = this;
    this.sent = Promise.all([update, this.sent])
      .then(([made]) => client.notify("session/update", { sessionId, update: made }))
      // Sending fails only once the host has gone, and that ends the session anyway.
      .catch(() => undefined);
  }

  /** Sends Markdown as a message of its own. Hosts that ignore `messageId` join messages, hence the blank lines. */
  say(markdown: string): void {
    const content = { type: "text", text: `\n\n${markdown}\n\n` } as const;
    this.send({ sessionUpdate: "agent_message_chunk", messageId: randomUUID(), content });
  }

  /** Resolves when every update so far has been written. */
  async flush(): Promise<void> {
    await this.sent;
  }
}
