import type { Agent, ClientRequest, IncomingMessage } from "node:http";
import type { Environment } from "../../application/ports/processes";
import { createAgent } from "./agents";
import { HeaderMap } from "./header-map";
import { decompressed, NodeResponse } from "./node-response";
import { proxyFor } from "./proxy-choice";

const MAX_REDIRECTS = 20;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
/** Any other header may hold a key, so it does not follow a redirect to another origin. */
const HARMLESS_HEADERS = new Set(["accept", "accept-encoding", "content-type", "user-agent"]);

interface FetchOptions extends RequestInit {
  /** Fails the request after this many milliseconds without a byte. Bun's `fetch` does so after 5 minutes. */
  timeout?: number;
}

interface Outgoing {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

function bodyOf({ body }: RequestInit): Outgoing["body"] {
  if (body === undefined || body === null) return undefined;
  if (typeof body === "string") return body;
  if (ArrayBuffer.isView(body)) return new Uint8Array(body.buffer, body.byteOffset, body.byteLength);
  if (body instanceof URLSearchParams) return body.toString();
  throw new TypeError("A request's body must be text, bytes or URLSearchParams.");
}

function redirected({ url, method, headers, body }: Outgoing, status: number, location: string): Outgoing {
  const target = new URL(location, url);
  const kept = Object.entries(headers).filter(([name]) => target.origin === url.origin || HARMLESS_HEADERS.has(name));
  const becomesGet = status === 303 || (status < 303 && method === "POST");
  return { url: target, headers: Object.fromEntries(kept), ...(becomesGet ? { method: "GET" } : { method, body }) };
}

/**
 * A separate function, so that its listeners cannot capture the request's body, which is a whole conversation.
 * They stay in memory until the next full garbage collection.
 */
function responseTo(
  outgoing: ClientRequest,
  proxy: URL | undefined,
  timeout: number | undefined,
  signal: AbortSignal | null | undefined,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let incoming: IncomingMessage | undefined;
    outgoing.on("response", (message) => {
      incoming = message;
      resolve(message);
    });
    if (timeout)
      outgoing.on("timeout", () =>
        (incoming ?? outgoing).destroy(new Error(`nothing arrived for ${timeout / 1000} s`)),
      );
    // Node's `signal` option reports nothing while a proxy has yet to answer.
    const abort = (): void => {
      reject(signal?.reason);
      outgoing.destroy();
    };
    signal?.addEventListener("abort", abort);
    outgoing.on("close", () => signal?.removeEventListener("abort", abort));
    outgoing.on("error", (error: NodeJS.ErrnoException) => {
      const reason = `${error.message || error.code}${proxy ? ` (through the proxy ${proxy.host})` : ""}`;
      reject(new TypeError(reason, { cause: error }));
    });
  });
}

function fetchOverNodeHttp(env: Environment): typeof fetch {
  const agents = new Map<string, Promise<Agent>>();

  async function send(
    { url, method, headers, body }: Outgoing,
    { signal, timeout }: FetchOptions,
  ): Promise<IncomingMessage> {
    if (url.protocol !== "http:" && url.protocol !== "https:")
      throw new TypeError(`Cannot fetch a ${url.protocol} URL.`);
    const proxy = proxyFor(url, env);
    const route = `${url.protocol} ${proxy}`;
    if (!agents.has(route)) agents.set(route, createAgent(url.protocol === "https:", proxy));
    const agent = await agents.get(route);
    const { request } = process.getBuiltinModule(url.protocol === "https:" ? "node:https" : "node:http");
    signal?.throwIfAborted();
    const outgoing = request(url, { method, headers, agent, timeout });
    const response = responseTo(outgoing, proxy, timeout, signal);
    outgoing.end(body);
    return response;
  }

  return async (input, init = {}) => {
    const signal = init.signal ?? undefined;
    let outgoing: Outgoing = {
      url: new URL(String(input)),
      method: init.method?.toUpperCase() ?? "GET",
      headers: { accept: "*/*", "user-agent": "akan-kit", ...Object.fromEntries(new HeaderMap(init.headers)) },
      body: bodyOf(init),
    };
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const message = await send(outgoing, init);
      const { statusCode = 0, headers } = message;
      if (!REDIRECT_STATUSES.has(statusCode) || !headers.location || init.redirect === "manual") {
        const response = new NodeResponse(outgoing.url.href, hops > 0, message, await decompressed(message), signal);
        return response as unknown as Response;
      }
      message.destroy();
      if (init.redirect === "error") break;
      outgoing = redirected(outgoing, statusCode, headers.location);
    }
    throw new TypeError(`${outgoing.url.host} redirected more often than is allowed.`);
  };
}

function fetchOnBun(env: Environment): typeof fetch {
  return async (input, init = {}) => {
    const options = {
      ...init,
      headers: Object.fromEntries(new HeaderMap(init.headers)),
      // Left to itself, Bun takes both of these from the workspace's `.env` as well.
      proxy: proxyFor(new URL(String(input)), env)?.href ?? false,
      tls: { rejectUnauthorized: env.NODE_TLS_REJECT_UNAUTHORIZED !== "0" },
    };
    return fetch(input, options);
  };
}

/** A `fetch` that honours the proxy variables of `env`, and no others. It takes a URL, not a `Request`. */
export function createFetch(env: Record<string, string | undefined>): typeof fetch {
  return process.versions.bun ? fetchOnBun(env) : fetchOverNodeHttp(env);
}
