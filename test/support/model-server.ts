// A scripted model on loopback. It speaks the three APIs, and refuses what the provider in the path would refuse.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setImmediate, setTimeout } from "node:timers/promises";
import { BUILT_IN_PROVIDERS } from "../../src/domain/agent/providers/built-in";
import { SEARCH_ACCOUNTS } from "../../src/domain/agent/providers/search-service";
import {
  type Api,
  type Conversation,
  checkPairs,
  demand,
  halves,
  type Reply,
  type SeenRequest,
  type Step,
} from "./model-server-api";
import { chatApi } from "./model-server-chat";
import { messagesApi } from "./model-server-messages";
import { responsesApi } from "./model-server-responses";

export type { SeenRequest, Step };

/** A string is a reply of that text. */
export type Script = string | Step | ((request: SeenRequest) => string | Step | Promise<string | Step>);

export interface ModelServerOptions {
  /** Answers once the script has run out. Without it, that is a rejection. */
  otherwise?: Script;
  /** A larger request is refused as too long for the context, and takes no step. */
  maxBodyBytes?: number;
}

export interface ModelServer {
  /** A provider's base URL is `${url}/${provider}`. */
  url: string;
  requests: SeenRequest[];
  /** Why requests were refused as invalid. Such a request takes no step. */
  rejections: string[];
  /** Points every provider and search service here, and gives a key to those named. */
  env(...keyed: string[]): Record<string, string>;
  script(...steps: Script[]): void;
  close(): Promise<void>;
}

export const TEST_KEY = "sk-made-up-0a1b2c3d4e5f6a7b8c9d";

const APIS: Record<string, Api> = {
  "/chat/completions": chatApi,
  "/responses": responsesApi,
  "/v1/messages": messagesApi,
};

function replyOf(step: Step, { raw, provider }: SeenRequest): Reply {
  const calls = (step.calls ?? []).map(({ id, name, args = {} }, index, all) => {
    const json = typeof args === "string" ? args : JSON.stringify(args);
    return {
      id: id ?? `${provider === "mistral" ? "m" : "call_"}${randomBytes(4).toString("hex")}`,
      name,
      json: step.cut && index === all.length - 1 ? (halves(json)[0] ?? "") : json,
    };
  });
  const usage = { input: Math.ceil(Buffer.byteLength(raw) / 4), output: 10, cacheRead: 0, ...step.usage };
  return { text: step.text ?? "", thinking: step.thinking ?? "", calls, usage, cutByLength: step.cut === "length" };
}

function frame(event: object | string): string {
  if (typeof event === "string") return event;
  return `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

function answerJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

async function play(step: Step, api: Api, request: SeenRequest, response: ServerResponse): Promise<void> {
  if (step.delayMs) await setTimeout(step.delayMs, undefined, { ref: false });
  if (step.status) {
    return answerJson(
      response,
      step.status,
      step.body ?? api.error("api_error", step.message ?? "Scripted error."),
      step.headers,
    );
  }
  const { opening, closing } = api.events(replyOf(step, request), request);
  const whole = !step.cut || step.cut === "length";
  const ending = whole ? closing : step.cut === "error" ? [api.error("overloaded_error", "Overloaded")] : [];
  const bytes = Buffer.from((step.events ?? [...opening, ...ending]).map(frame).join(""));
  response.writeHead(200, { "content-type": "text/event-stream", ...step.headers });
  if (whole && !step.trickle) return void response.end(bytes);
  for (const piece of step.trickle ? [...bytes].map((byte) => Buffer.of(byte)) : [bytes]) {
    await new Promise((flushed) => response.write(piece, flushed));
    await setImmediate();
  }
  if (step.cut === "drop") response.destroy();
  else if (step.cut !== "hang") response.end();
}

function check(api: Api, request: SeenRequest): void {
  demand(request.body.stream === true, "This server only streams.");
  demand(request.body.tools?.length !== 0, "tools must not be empty.");
  demand(!/(?<!\\)(\\\\)*\\ud[89a-f]/.test(request.raw), "The body holds half of a surrogate pair.");
  api.check(request);
  checkPairs(request.messages);
}

/** The date and the state of git follow a prompt. Only `raw` and `body` keep them, so that tests can compare texts. */
function withoutSituation(seen: Conversation): Conversation {
  const strip = (text: string) => text.replace(/\n*<situation>.*?<\/situation>/gs, "");
  return { ...seen, messages: seen.messages.map((message) => ({ ...message, text: strip(message.text) })) };
}

export async function startModelServer(steps: Script[] = [], options: ModelServerOptions = {}): Promise<ModelServer> {
  const pending = [...steps];
  const requests: SeenRequest[] = [];
  const rejections: string[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: path = "", headers } = incoming;
    const api = Object.entries(APIS).find(([suffix]) => path.endsWith(suffix))?.[1];
    try {
      const bytes = await buffer(incoming);
      const receivedAt = performance.now();
      if (/\/search(\?|$)/.test(path)) {
        const results = [
          {
            title: "Repotting",
            url: `${url}/repotting`,
            description: "In spring.",
            content: "In spring.",
            snippet: "In spring.",
          },
        ];
        return answerJson(response, 200, { results, web: { results } });
      }
      demand(api, `Nothing is served at ${path}.`);
      const raw = bytes.toString();
      const body = JSON.parse(raw);
      const seen = withoutSituation(api.read(body));
      const provider = new URL(path, url).pathname.split("/")[1] ?? "";
      const request = {
        ...seen,
        provider,
        path,
        headers,
        body,
        raw,
        receivedAt,
        last: seen.messages.at(-1)?.text ?? "",
      };
      requests.push(request);
      if (bytes.length > (options.maxBodyBytes ?? Number.POSITIVE_INFINITY)) {
        const message =
          api === messagesApi ? "prompt is too long" : "This request exceeds the model's maximum context length.";
        return answerJson(response, 400, api.error("invalid_request_error", message));
      }
      check(api, request);
      const next = pending.shift() ?? options.otherwise;
      demand(next !== undefined, "The script has run out.");
      const step = typeof next === "function" ? await next(request) : next;
      await play(typeof step === "string" ? { text: step } : step, api, request, response);
    } catch (error) {
      const { message } = error as Error;
      rejections.push(message);
      answerJson(response, api ? 400 : 404, (api ?? chatApi).error("invalid_request_error", message));
    }
  }

  const server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    requests,
    rejections,
    env: (...keyed) =>
      Object.fromEntries(
        [...BUILT_IN_PROVIDERS, ...SEARCH_ACCOUNTS].flatMap(({ id, variablePrefixes: [prefix] }) => [
          [`${prefix}_BASE_URL`, `${url}/${id}`],
          ...(keyed.includes(id) ? [[`${prefix}_API_KEY`, TEST_KEY]] : []),
        ]),
      ),
    script: (...more) => void pending.push(...more),
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
