// What the three APIs of the scripted model server have in common.
import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";

// biome-ignore lint/suspicious/noExplicitAny: tests look into request bodies of three shapes
export type Wire = any;

export interface Step {
  text?: string;
  thinking?: string;
  /** `args` as a string is sent as it is, valid JSON or not. */
  calls?: { name: string; args?: object | string; id?: string }[];
  /**
   * Ends the reply early, in the middle of its last call if it has one: by the output limit, by a clean end of
   * the body, by a destroyed socket, by an overload error in the stream, or never.
   */
  cut?: "length" | "eof" | "drop" | "error" | "hang";
  /** `input` leaves out the cached tokens. Its default is a quarter of the request's bytes. */
  usage?: { input?: number; output?: number; cacheRead?: number };
  /** An HTTP error in place of a reply, with `message` in the API's own envelope, or with a whole `body`. */
  status?: number;
  message?: string;
  body?: unknown;
  headers?: Record<string, string>;
  delayMs?: number;
  /** Stream events to send as they are. A string is sent without framing. */
  events?: (object | string)[];
  /** Writes the stream one byte at a time. */
  trickle?: boolean;
}

export interface SeenMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  /** The calls that an assistant message makes, or the one that a tool message answers. */
  callIds: string[];
}

export interface Conversation {
  system: string;
  tools: string[];
  messages: SeenMessage[];
}

export interface SeenRequest extends Conversation {
  provider: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Wire;
  raw: string;
  receivedAt: number;
  /** The text of the last message, which is a prompt or a tool's result. */
  last: string;
}

export interface Reply {
  text: string;
  thinking: string;
  calls: { id: string; name: string; json: string }[];
  usage: { input: number; output: number; cacheRead: number };
  cutByLength: boolean;
}

export interface Api {
  read(body: Wire): Conversation;
  /** Throws what the provider would answer with 400. */
  check(request: SeenRequest): void;
  /** `closing` is left out of a reply that is cut short. */
  events(reply: Reply, request: SeenRequest): { opening: object[]; closing: (object | string)[] };
  error(type: string, message: string): object;
}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

/** Signatures hold no state, so a conversation can be resumed against a new server. */
export function sign(...signed: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(signed)).digest("base64url");
}

/** Cuts by UTF-16 units, so an emoji may fall into two events. */
export function halves(text: string): string[] {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)].filter(Boolean);
}

export function textIn(content: Wire): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.flatMap((part) => part.text ?? []).join("\n");
}

export function checkPairs(messages: SeenMessage[]): void {
  let open: string[] = [];
  for (const { role, callIds } of messages) {
    if (role === "tool") {
      demand(open.includes(callIds[0] ?? ""), `The result for ${callIds} answers no open call.`);
      open = open.filter((id) => id !== callIds[0]);
    } else {
      demand(open.length === 0, `The calls ${open} have no results.`);
      open = callIds;
    }
  }
  demand(open.length === 0, `The calls ${open} have no results.`);
  demand(
    messages.length > 0 && messages.at(-1)?.role !== "assistant",
    "The last message must be a user's or a tool's.",
  );
}
