import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import type { McpConnection, McpListener, McpResult, McpTool } from "../../application/ports/mcp-client";
import { describeError, Failure } from "../../domain/failure";
import type { JsonObject } from "../../domain/json";
import type { ServerSession } from "./server-session";
import { callTool } from "./tool-call";
import { listTools } from "./tool-list";

/** A server's tools, over one session after another: an HTTP server may forget a session at any time. */
export class SdkConnection implements McpConnection {
  tools: readonly McpTool[] = [];
  private readonly forgotten: ServerSession[] = [];
  private readonly warned = new Set<string>();
  private readonly closing = new AbortController();
  private renewal?: Promise<void>;
  private listing: Promise<unknown> = Promise.resolve();
  private isListingQueued = false;
  private hasDied = false;

  constructor(
    private session: ServerSession,
    private readonly openSession: (signal: AbortSignal) => Promise<ServerSession>,
    private readonly listener: McpListener,
  ) {}

  get instructions(): string | undefined {
    return this.session.client.getInstructions();
  }

  async start(signal: AbortSignal): Promise<this> {
    const { session } = this;
    const first = this.readTools(signal);
    this.listing = first.catch(() => undefined);
    this.followToolChanges();
    await first.catch((error: unknown) => {
      this.closing.abort();
      return session.fail(error);
    });
    session.client.onclose = () => {
      if (this.closing.signal.aborted) return;
      this.hasDied = true;
      this.closing.abort();
      this.listener.died(session.transport.lastLogLine);
    };
    return this;
  }

  async call(tool: string, input: JsonObject, signal: AbortSignal): Promise<McpResult> {
    try {
      const result = await this.callInLiveSession(tool, input, signal);
      // A call may have changed the tools, and the model's next step must see that.
      await this.listing;
      return result;
    } catch (error) {
      if (!this.hasDied) throw error;
      throw new Failure("mcp-server-died", "The server ended during this call, which may have had its effect or not.");
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.renewal]);
    await Promise.all([...this.forgotten, this.session].map((session) => session.close()));
  }

  private async callInLiveSession(tool: string, input: JsonObject, signal: AbortSignal): Promise<McpResult> {
    const { session } = this;
    try {
      return await callTool(session.client, tool, input, signal);
    } catch (error) {
      if (!session.hasExpired(error)) throw error;
    }
    // The server refused the call unread, so it is safe to repeat. Calls that ran side by side share one renewal.
    if (session === this.session) this.renewal ??= this.renew(signal);
    await this.renewal;
    return callTool(this.session.client, tool, input, signal);
  }

  private async renew(signal: AbortSignal): Promise<void> {
    try {
      const renewed = await this.openSession(signal);
      this.forgotten.push(this.session);
      this.session = renewed;
      this.followToolChanges();
      // A server that forgot its sessions has usually been restarted, perhaps as a newer version.
      this.listAgain();
    } finally {
      this.renewal = undefined;
    }
  }

  private followToolChanges(): void {
    this.session.client.setNotificationHandler(ToolListChangedNotificationSchema, () => this.listAgain());
  }

  /** Lists the tools again. A burst of change notifications queues only one more listing. */
  private listAgain(): void {
    if (this.isListingQueued) return;
    this.isListingQueued = true;
    this.listing = this.listing.then(async () => {
      this.isListingQueued = false;
      const { signal } = this.closing;
      try {
        await this.readTools(signal);
        this.listener.toolsChanged();
      } catch (error) {
        if (!signal.aborted) this.listener.warn(`Its tools could not be listed again. ${describeError(error)}`);
      }
    });
  }

  private async readTools(signal: AbortSignal): Promise<void> {
    const { tools, warnings } = await listTools(this.session.client, signal, this.session.startupMs);
    this.tools = tools;
    for (const warning of warnings.filter((each) => !this.warned.has(each))) {
      this.warned.add(warning);
      this.listener.warn(warning);
    }
  }
}
