// What a conversation's entries amount to.

import type { FileChange } from "../change/change-set";
import type { AgentEvent } from "./events";
import type { ConversationEntry, Note, Parked } from "./records";
import { summariseCall, toolEndEvent } from "./tool-events";
import { imageCount, type Message, type ToolCall, textOf, toolCallsOf, typedText } from "./transcript";

export function lastOfType<Type extends ConversationEntry["type"]>(
  entries: readonly ConversationEntry[],
  type: Type,
): (ConversationEntry & { type: Type }) | undefined {
  return entries.findLast((entry) => entry.type === type) as (ConversationEntry & { type: Type }) | undefined;
}

export function lastNote<Kind extends Note["kind"]>(
  entries: readonly ConversationEntry[],
  ...kinds: Kind[]
): (Note & { kind: Kind }) | undefined {
  const entry = entries.findLast((known) => known.type === "custom" && kinds.includes(known.data.kind as Kind));
  return entry?.type === "custom" ? (entry.data as Note & { kind: Kind }) : undefined;
}

export function messagesOf(entries: readonly ConversationEntry[]): Message[] {
  return entries.flatMap((entry) => (entry.type === "message" ? [entry.message] : []));
}

/** Claude binds a thinking block to everything before it, and refuses the block once any of that has changed. */
export function bindsThinking(api: string, modelId: string): boolean {
  return api === "anthropic-messages" || /claude|anthropic\//i.test(modelId);
}

export function isBound(message: Message): boolean {
  return (
    message.role === "assistant" &&
    bindsThinking(message.api, message.model) &&
    message.content.some(({ type }) => type === "thinking")
  );
}

function hasImages({ content }: Message): boolean {
  return typeof content !== "string" && content.some(({ type }) => type === "image");
}

function withoutImages(message: Message): Message {
  if (message.role === "assistant" || typeof message.content === "string") return message;
  const note = { type: "text", text: "[An image is left out here, because the provider refused it.]" } as const;
  return { ...message, content: message.content.map((block) => (block.type === "image" ? note : block)) };
}

/** The entries whose images a refusal is blamed on: those that no reply has followed yet, or else all. */
export function suspectImages(items: readonly ContextItem[]): string[] {
  const idsFrom = (start: number): string[] =>
    items.slice(start).flatMap(({ entryId, message }) => (hasImages(message) ? [entryId] : []));
  const unanswered = idsFrom(items.findLastIndex(({ message }) => message.role === "assistant") + 1);
  return unanswered.length > 0 ? unanswered : idsFrom(0);
}

function unbound(message: Message): Message {
  return message.role === "assistant" && isBound(message)
    ? { ...message, content: message.content.filter(({ type }) => type !== "thinking") }
    : message;
}

export interface ContextItem {
  entryId: string;
  message: Message;
  /** Its token count is from before a compaction, and says nothing of today's context. */
  isStale?: boolean;
}

/** What a model is sent: the last summary, the messages that were kept with it, and all since. */
export function contextOf(entries: readonly ConversationEntry[], currentBinding?: string): ContextItem[] {
  const compactedAt = entries.findLastIndex(({ type }) => type === "compaction");
  const compaction = lastOfType(entries, "compaction");
  const keptAt = entries.findIndex(({ id }) => id === compaction?.firstKeptEntryId);
  const reboundAt = entries.findLastIndex(
    (entry) => entry.type === "message" && isBound(entry.message) && entry.binding !== currentBinding,
  );
  const refusals = entries.map((entry) =>
    entry.type === "custom" && entry.data.kind === "images-refused" ? entry.data.entryIds : [],
  );
  const refused = new Set(refusals.flat());
  const rewrittenAt = Math.max(
    compactedAt,
    reboundAt,
    refusals.findLastIndex((ids) => ids.length > 0),
  );
  const items = entries.flatMap((entry, at): ContextItem[] => {
    if (entry.type !== "message" || at < (keptAt === -1 ? compactedAt : keptAt)) return [];
    const message = refused.has(entry.id) ? withoutImages(entry.message) : entry.message;
    return [
      {
        entryId: entry.id,
        message: at <= rewrittenAt ? unbound(message) : message,
        isStale: at < compactedAt,
      },
    ];
  });
  if (!compaction) return items;
  const content = `The earlier part of this conversation was summarised:\n\n${compaction.summary}`;
  return [{ entryId: compaction.id, message: { role: "user", content, timestamp: 0, synthetic: true } }, ...items];
}

/** The calls of the last reply that have no result yet. */
export function openCalls(messages: readonly Message[]): ToolCall[] {
  const at = messages.findLastIndex(({ role }) => role !== "toolResult");
  const answered = messages.slice(at + 1).map((message) => (message.role === "toolResult" ? message.toolCallId : ""));
  return (messages[at] ? toolCallsOf(messages[at]) : []).filter(({ id }) => {
    const index = answered.indexOf(id);
    return index === -1 || answered.splice(index, 1).length === 0;
  });
}

export function parkedCall(entries: readonly ConversationEntry[]): Parked | undefined {
  const note = lastNote(entries, "parked", "unparked");
  const isOpen = note?.kind === "parked" && openCalls(messagesOf(entries))[0]?.id === note.parked.toolCallId;
  return isOpen ? note.parked : undefined;
}

/** The changes made since the last check that finished. */
export function uncheckedChanges(entries: readonly ConversationEntry[]): {
  runs: { runId: string; paths: string[] }[];
  texts: FileChange[];
} {
  const notes = entries.flatMap((entry) => (entry.type === "custom" ? [entry.data] : []));
  const since = notes.slice(notes.findLastIndex((note) => note.kind === "unchecked" && note.files.length === 0) + 1);
  return {
    runs: since.filter((note) => note.kind === "changes"),
    texts: since.flatMap((note) => (note.kind === "unchecked" ? note.files : [])),
  };
}

export interface PromptChanges {
  /** The paths that each journalled run changed, in the order of the runs. */
  runs: Map<string, string[]>;
  /** Changed by the shell in a conversation that had no checkpoints. */
  unjournalled: string[];
}

/** What the work on each prompt changed, oldest first, less what was undone. The last is the newest prompt's. */
export function changesByPrompt(entries: readonly ConversationEntry[]): PromptChanges[] {
  const none = (): PromptChanges => ({ runs: new Map(), unjournalled: [] });
  let prompts = [none()];
  for (const entry of entries) {
    const { runs, unjournalled } = prompts.at(-1) ?? none();
    if (entry.type === "message") {
      const { message } = entry;
      const { runIds = [], changedFiles = [] } = (message.role === "toolResult" && message.details) || {};
      if (message.role === "user" && !message.synthetic && !message.steers) prompts.push(none());
      for (const runId of runIds) if (!runs.has(runId)) runs.set(runId, changedFiles);
    } else if (entry.type === "custom") {
      const note = entry.data;
      if (note.kind === "changes") runs.set(note.runId, note.paths);
      else if (note.kind === "shell-changes") unjournalled.push(...note.paths);
      else if (note.kind === "undone") prompts = [...prompts.filter(hasChanges).slice(0, -1), none()];
    }
  }
  return prompts;
}

export function hasChanges({ runs, unjournalled }: PromptChanges): boolean {
  return runs.size + unjournalled.length > 0;
}

export interface RewindPoint {
  entryId: string;
  text: string;
  /** ISO time. */
  timestamp: string;
}

/** The prompts that opened a turn, oldest first. */
export function rewindPoints(entries: readonly ConversationEntry[]): RewindPoint[] {
  return entries.flatMap((entry) => {
    const message = entry.type === "message" ? entry.message : undefined;
    const isPrompt = message?.role === "user" && !message.synthetic && !message.steers;
    return isPrompt ? [{ entryId: entry.id, text: typedText(message), timestamp: entry.timestamp }] : [];
  });
}

/** How the turn id of a past event starts. */
export const RESTORED_TURN = "restored:";

/** The past, as the events that showed it. */
export function pastEvents({ id, entries }: { id: string; entries: readonly ConversationEntry[] }): AgentEvent[] {
  const turnId = RESTORED_TURN + id;
  const calls = new Map<string, ToolCall>();
  return entries.flatMap((entry): AgentEvent[] => {
    if (entry.type !== "message") return [];
    const { message } = entry;
    if (message.role === "toolResult") {
      const call = calls.get(message.toolCallId);
      return call ? [toolEndEvent(turnId, summariseCall(call), message)] : [];
    }
    for (const call of toolCallsOf(message)) calls.set(call.id, call);
    const [text, synthetic] = message.role === "user" ? [typedText(message), message.synthetic] : [textOf(message)];
    return text.trim()
      ? [
          {
            type: "message",
            turnId,
            role: message.role,
            text,
            entryId: entry.id,
            synthetic,
            images: imageCount(message),
          },
        ]
      : [];
  });
}
