import { type ContextItem, contextOf, isBound, lastOfType, openCalls } from "../../../domain/agent/history";
import {
  CONVERSATION_VERSION,
  type ConversationEntry,
  type ConversationEntryBody,
  NOTE_TYPE,
  type Note,
  type StoredConversation,
} from "../../../domain/agent/records";
import {
  type Message,
  type ToolCall,
  type ToolResultMessage,
  toolCallsOf,
  type UserMessage,
} from "../../../domain/agent/transcript";
import { describeError } from "../../../domain/failure";
import type { ConversationStore } from "../../ports/conversation-store";
import type { Host } from "../../ports/host";
import type { Secrets } from "../../secrets/secrets";
import type { EventStream } from "../event-stream";

/** Where a conversation starts from. */
export interface ConversationOrigin {
  id: string;
  /** The folder that the agent works in. */
  cwd: string;
  stored?: StoredConversation;
  /** Releases the store's lock on the conversation. Given only for one that is already stored. */
  release?: () => void;
  parentSession?: string;
}

export function resultOf({ id, name }: ToolCall, text: string, timestamp: number, isError = true): ToolResultMessage {
  return { role: "toolResult", toolCallId: id, toolName: name, content: [{ type: "text", text }], isError, timestamp };
}

/** One conversation. Everything is masked on its way in, and stored as it happens. */
export class Conversation {
  readonly id: string;
  readonly cwd: string;
  readonly entries: ConversationEntry[];
  private items: ContextItem[];
  private sent: Message[];
  private readonly ids: Set<string>;
  private lastId: string | null;
  private readonly unsaved: object[] = [];
  private saving: Promise<void> = Promise.resolve();
  private release?: () => void;
  private hasWarned = false;
  private lastCalls = new Map<ToolCall, ToolCall | undefined>();
  private hasMessageStored: boolean;
  /** A digest of the system prompt and tools in use. Claude's thinking blocks are valid only under the same ones. */
  private binding?: string;

  /** Without a `store` it lives in memory. */
  constructor(
    { id, cwd, stored, release, parentSession }: ConversationOrigin,
    private readonly host: Host,
    private readonly secrets: Secrets,
    private readonly events: EventStream,
    private readonly store?: ConversationStore,
  ) {
    this.id = id;
    this.cwd = cwd;
    this.release = release;
    this.entries = this.withForeignMasked(stored?.entries ?? []);
    this.ids = new Set(this.entries.map((entry) => entry.id));
    this.lastId = stored?.lastId ?? null;
    [this.items, this.sent] = this.rebuilt();
    this.hasMessageStored = release !== undefined && this.sent.length > 0;
    if (!release) {
      const header = {
        type: "session",
        version: CONVERSATION_VERSION,
        id,
        timestamp: host.now().toISOString(),
        cwd,
        parentSession,
      };
      this.unsaved.push(header, ...this.entries);
    }
  }

  get context(): readonly ContextItem[] {
    return this.items;
  }

  get messages(): readonly Message[] {
    return this.sent;
  }

  /** What `context` would be if the images of these entries were noted as refused. */
  contextWithoutImages(entryIds: string[]): readonly ContextItem[] {
    if (entryIds.length === 0) return this.items;
    const data: Note = { kind: "images-refused", entryIds };
    const note = { type: "custom", customType: NOTE_TYPE, data, id: "", parentId: null, timestamp: "" } as const;
    return contextOf([...this.entries, note], this.binding);
  }

  get name(): string | undefined {
    return lastOfType(this.entries, "session_info")?.name;
  }

  get isStored(): boolean {
    return this.hasMessageStored;
  }

  /** The calls that have no result yet. They are unmasked if this process received them, and masked if loaded. */
  get openCalls(): ToolCall[] {
    return openCalls(this.sent).map((call) => this.lastCalls.get(call) ?? call);
  }

  bind(binding: string): void {
    this.binding = binding;
    [this.items, this.sent] = this.rebuilt();
  }

  async add<M extends Message>(raw: M): Promise<{ entryId: string; message: M }> {
    const message = this.masked(raw);
    if (raw.role === "assistant")
      this.lastCalls = new Map(toolCallsOf(message).map((call, at) => [call, toolCallsOf(raw)[at]]));
    const { id: entryId } = this.append({
      type: "message",
      message,
      binding: isBound(message) ? this.binding : undefined,
    });
    this.items.push({ entryId, message });
    this.sent.push(message);
    await this.save();
    return { entryId, message };
  }

  /** A message to the model that the agent wrote, and not the user. */
  synthetic(content: string): UserMessage {
    return { role: "user", content, timestamp: this.host.now().getTime(), synthetic: true };
  }

  /** Gives each open call this result, so that every call has one. */
  async closeCalls(first: string, rest = first): Promise<void> {
    for (const [at, call] of this.openCalls.entries())
      await this.add(resultOf(call, at === 0 ? first : rest, this.host.now().getTime()));
  }

  note(data: Note): Promise<void> {
    return this.record({ type: "custom", customType: NOTE_TYPE, data });
  }

  record(body: Exclude<ConversationEntryBody, { type: "message" }>): Promise<void> {
    this.append(this.secrets.known.value(body));
    if (body.type === "compaction" || (body.type === "custom" && body.data.kind === "images-refused"))
      [this.items, this.sent] = this.rebuilt();
    return this.save();
  }

  /** A conversation's file appears with its first message. */
  save(): Promise<void> {
    const { store } = this;
    if (!store) this.unsaved.length = 0;
    else if (this.sent.length > 0) this.saving = this.saving.then(() => this.flush(store));
    return this.saving;
  }

  async close(): Promise<void> {
    await this.save();
    this.release?.();
  }

  private async flush(store: ConversationStore): Promise<void> {
    try {
      this.release ??= await store.claim(this.id);
      for (let [record] = this.unsaved; record; [record] = this.unsaved) {
        await store.append(this.id, record);
        this.unsaved.shift();
        this.hasMessageStored ||= "message" in record;
      }
    } catch (error) {
      // The work goes on, and the next record tries again.
      if (!this.hasWarned) this.events.warn(`The conversation is not being stored. ${describeError(error)}`);
      this.hasWarned = true;
    }
  }

  private append(body: ConversationEntryBody): ConversationEntry {
    const { host } = this;
    let number = Math.floor(host.random() * 2 ** 31);
    while (this.ids.has(number.toString(16).padStart(8, "0"))) number++;
    const id = number.toString(16).padStart(8, "0");
    const entry = {
      type: body.type,
      id,
      parentId: this.lastId,
      timestamp: host.now().toISOString(),
      ...(body as object),
    } as ConversationEntry;
    this.ids.add(id);
    this.lastId = id;
    this.entries.push(entry);
    this.unsaved.push(entry);
    return entry;
  }

  /**
   * Masks the entries that the framework's agent wrote, since it stores secrets unmasked.
   * Our own entries start at the first `custom` one.
   */
  private withForeignMasked(entries: ConversationEntry[]): ConversationEntry[] {
    const ownFrom = entries.findIndex(({ type }) => type === "custom");
    return entries.map((entry, at) => {
      if (ownFrom !== -1 && at >= ownFrom) return entry;
      return entry.type === "message"
        ? { ...entry, message: this.masked(entry.message) }
        : this.secrets.known.value(entry);
    });
  }

  /** Image data and signatures are opaque, and must stay whole. */
  private masked<M extends Message>(message: M): M {
    const redactor = this.secrets.known;
    const { content } = message;
    if (typeof content === "string") return { ...message, content: redactor.text(content) };
    const blocks = content.map((block) => {
      if (block.type === "text") return { ...block, text: redactor.text(block.text) };
      if (block.type === "thinking") return { ...block, thinking: redactor.text(block.thinking) };
      if (block.type === "image") return block;
      return {
        ...block,
        arguments: redactor.value(block.arguments),
        malformedArguments: redactor.value(block.malformedArguments),
      };
    });
    return {
      ...message,
      content: blocks,
      ...(message.role === "toolResult" && { details: redactor.value(message.details) }),
    };
  }

  private rebuilt(): [ContextItem[], Message[]] {
    const items = contextOf(this.entries, this.binding);
    return [items, items.map(({ message }) => message)];
  }
}
