import type { CompletionUsage } from "openai/resources/completions";
import { type LanguageModel, ModelFailure } from "../../../domain/agent/model";
import type { TextBlock, ThinkingBlock, Usage } from "../../../domain/agent/transcript";
import { isObject, type JsonObject, parseJson } from "../../../domain/json";
import { rejectionFailure } from "../classify-failure";
import { type CallDraft, type ReplyDraft, usageFromTotals } from "../reply-draft";
import { THINKING_FIELDS } from "./chat-dialect";

// Looser than the SDK's types: compatible servers add fields to a chunk, and leave out required ones.
interface CallDelta {
  index?: number;
  id?: string | null;
  function?: { name?: string | null; arguments?: string | JsonObject | null };
  extra_content?: { google?: { thought_signature?: string } };
}

interface ContentPart {
  text?: string;
  thinking?: { text?: string }[];
}

type Delta = Partial<Record<(typeof THINKING_FIELDS)[number], string | null>> & {
  content?: string | ContentPart[] | null;
  refusal?: string | null;
  reasoning_details?: JsonObject[] | null;
  tool_calls?: CallDelta[] | null;
};

type ChunkUsage = Partial<CompletionUsage> & { prompt_cache_hit_tokens?: number };

export interface Chunk {
  choices?: { delta?: Delta; finish_reason?: string | null; error?: unknown }[];
  usage?: ChunkUsage | null;
  x_groq?: { usage?: ChunkUsage };
}

const CUT_OFF = /^(length|model_length|max_tokens)$/i;
const BROKEN_OFF = /error|insufficient_system_resource|malformed|abort/i;
const FILTERED = /content_filter|safety/i;

function usageOf(usage: ChunkUsage): Usage {
  const input = usage.prompt_tokens ?? 0;
  // Gemini's `completion_tokens` leaves out thinking, which only its total includes.
  const output = Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - input);
  const details = usage.prompt_tokens_details;
  return usageFromTotals(
    input,
    output,
    usage.prompt_cache_hit_tokens ?? details?.cached_tokens ?? 0,
    details?.cache_write_tokens ?? 0,
  );
}

/** OpenRouter streams a text or a summary in pieces, and wants it back whole. */
function addDetail(details: JsonObject[], piece: JsonObject): void {
  const last = details.at(-1);
  const field = piece.type === "reasoning.text" ? "text" : piece.type === "reasoning.summary" ? "summary" : undefined;
  const signedAndOver = last?.signature && field && piece[field];
  if (!field || !last || last.type !== piece.type || last.index !== piece.index || signedAndOver) {
    details.push({ ...piece });
    return;
  }
  const joined = `${last[field] ?? ""}${piece[field] ?? ""}`;
  for (const [key, value] of Object.entries(piece)) last[key] ||= value;
  last[field] = joined;
}

function hasWholeArguments({ json }: CallDraft): boolean {
  return json.trimEnd().endsWith("}") && isObject(parseJson(json));
}

export class ChunkReader {
  private text?: TextBlock;
  private thinking?: ThinkingBlock;
  private readonly details: JsonObject[] = [];
  private readonly calls = new Map<number | undefined, CallDraft>();
  /** Calls whose name came again after their arguments were whole. More arguments then belong to a new call. */
  private readonly namedAgain = new Set<CallDraft>();

  constructor(
    private readonly draft: ReplyDraft,
    private readonly model: LanguageModel,
  ) {}

  read(chunk: Chunk): void {
    const usage = chunk.usage ?? chunk.x_groq?.usage;
    if (usage) this.draft.usage = usageOf(usage);
    const { delta, finish_reason: reason, error } = chunk.choices?.[0] ?? {};
    if (error) throw rejectionFailure({ error }, this.model);
    if (delta) this.readDelta(delta);
    if (reason) this.end(reason);
    if (this.draft.ending && this.details.length > 0) this.thought().thinkingSignature = JSON.stringify(this.details);
  }

  private readDelta(delta: Delta): void {
    // Some servers send the same text in two of these fields.
    const field = THINKING_FIELDS.find((name) => delta[name]);
    if (field) {
      this.thought().thinkingSignature ??= field;
      this.draft.write(this.thought(), delta[field] ?? "");
    }
    for (const piece of delta.reasoning_details ?? []) addDetail(this.details, piece);
    const content = delta.content || delta.refusal;
    for (const part of typeof content === "string" ? [{ text: content }] : (content ?? [])) this.readPart(part);
    for (const call of delta.tool_calls ?? []) this.readCall(call);
  }

  private thought(): ThinkingBlock {
    this.thinking ??= this.draft.add<ThinkingBlock>({ type: "thinking", thinking: "" });
    return this.thinking;
  }

  private readPart({ text, thinking = [] }: ContentPart): void {
    for (const piece of thinking) this.draft.write(this.thought(), piece.text ?? "");
    if (!text) return;
    this.text ??= this.draft.add<TextBlock>({ type: "text", text: "" });
    this.draft.write(this.text, text);
  }

  /** Gemini, Ollama and others give every call of a reply one index, or none, and not all of them give ids. */
  private startsAnotherCall(last: CallDraft, { index, id, function: called }: CallDelta, piece: string): boolean {
    if (called?.name && last.name) {
      if (called.name !== last.name || (id ? id !== last.id : index === undefined)) return true;
      // Some servers repeat the name in every piece of one call, so the name alone decides nothing.
      if (hasWholeArguments(last)) this.namedAgain.add(last);
    }
    return this.namedAgain.has(last) && piece.trim() !== "";
  }

  private readCall(delta: CallDelta): void {
    const { index, id, function: called, extra_content: extra } = delta;
    const given = called?.arguments ?? "";
    const piece = typeof given === "string" ? given : JSON.stringify(given);
    let call = this.calls.get(index);
    // A call that is sent again whole, under its id, must not run twice.
    if (id && id === call?.id && called?.name === call.name && piece === call.json && hasWholeArguments(call)) return;
    if (!call || this.startsAnotherCall(call, delta, piece)) {
      call = this.draft.add<CallDraft>({
        type: "toolCall",
        id: "",
        name: called?.name || (call?.name ?? ""),
        json: "",
      });
      this.calls.set(index, call);
    }
    call.id ||= id ?? "";
    call.name ||= called?.name ?? "";
    call.json += piece;
    if (extra?.google?.thought_signature) call.thoughtSignature = extra.google.thought_signature;
  }

  private end(reason: string): void {
    const message = `${this.model.provider} stopped the reply: ${reason}`;
    if (/context_window/.test(reason)) throw new ModelFailure("overflow", message);
    if (BROKEN_OFF.test(reason)) throw new ModelFailure("retryable", message);
    if (FILTERED.test(reason)) throw new ModelFailure("permanent", message);
    if (this.draft.ending !== "length") this.draft.ending = CUT_OFF.test(reason) ? "length" : "stop";
  }
}
