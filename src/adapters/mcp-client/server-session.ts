import { setTimeout as delay } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { withOwnSignal } from "../../application/own-signal";
import { describeError, Failure } from "../../domain/failure";
import { isObject } from "../../domain/json";

const TERMINATE_MS = 1000;

export type ServerTransport = Transport & { lastLogLine?: string; terminateSession?(): Promise<void> };

/** The SDK's HTTP errors keep the status in `code`, where JSON-RPC's codes are negative. */
function httpStatusOf(error: unknown): number | undefined {
  return isObject(error) && typeof error.code === "number" && error.code >= 300 && error.code < 600
    ? error.code
    : undefined;
}

export class ServerFailure extends Failure {
  readonly status?: number;

  constructor(error: unknown, lastLogLine?: string) {
    const status = httpStatusOf(error);
    const said = describeError(error);
    const message = status ? `It answered ${status}. ${said}` : said;
    super("mcp-server-failed", lastLogLine ? `${message}. It said: ${lastLogLine}` : message);
    this.status = status;
  }
}

/** The SDK's timeout covers requests only, and a server may as well hang on a notification or a stream. */
function within(ms: number, work: Promise<void>, signal?: AbortSignal): Promise<void> {
  const expiry = delay(ms, undefined, { signal, ref: false }).then(() => {
    throw new Error(`It timed out after ${ms / 1000} s`);
  });
  return Promise.race([work, expiry]);
}

/** One session with a server, from `initialize` to its end. */
export class ServerSession {
  readonly client: Client;

  constructor(
    readonly transport: ServerTransport,
    version: string,
    readonly startupMs: number,
  ) {
    this.client = new Client({ name: "akan-code", version });
  }

  async open(signal: AbortSignal): Promise<this> {
    try {
      // The protocol forbids cancelling `initialize`, so the SDK gets no signal, and its timeout comes after ours.
      const connect = (): Promise<void> =>
        this.client.connect(this.transport, { timeout: this.startupMs + TERMINATE_MS });
      await withOwnSignal(signal, (own) => within(this.startupMs, connect(), own));
      return this;
    } catch (error) {
      return this.fail(error);
    }
  }

  async fail(error: unknown): Promise<never> {
    await this.close();
    throw error instanceof Failure ? error : new ServerFailure(error, this.transport.lastLogLine);
  }

  /** The protocol says 404 for a session that is gone. Servers built on the SDK's examples say 400. */
  hasExpired(error: unknown): boolean {
    const status = this.transport.sessionId && httpStatusOf(error);
    return status === 404 || (status === 400 && /session/i.test(describeError(error)));
  }

  async close(): Promise<void> {
    // An HTTP server holds a session, which may be a whole browser, until it is told to let go.
    const termination = this.transport.terminateSession?.();
    if (termination) await within(TERMINATE_MS, termination).catch(() => undefined);
    await this.transport.close();
  }
}
