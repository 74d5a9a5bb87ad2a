import { lastOfType, messagesOf } from "../../../domain/agent/history";
import { conversationId } from "../../../domain/agent/records";
import { typedText } from "../../../domain/agent/transcript";
import { attempt, Failure } from "../../../domain/failure";
import type { Redactor } from "../../../domain/secrets/redactor";
import { clip } from "../../../domain/text/clip";
import type { ConversationStore } from "../../ports/conversation-store";
import type { Host } from "../../ports/host";
import type { Secrets } from "../../secrets/secrets";
import type { EventStream } from "../event-stream";
import { Conversation, type ConversationOrigin } from "./conversation";
import { readRecords } from "./stored-records";

const LISTED_CONVERSATIONS = 30;
const NONE_STORED = "None is stored here. Only the profiles local and web store them.";

export interface ConversationSummary {
  id: string;
  name?: string;
  firstPrompt: string;
  /** ISO time of its last entry. */
  updatedAt?: string;
  messages: number;
}

export async function recentConversations(
  store: ConversationStore,
  redactor: Redactor,
  limit = LISTED_CONVERSATIONS,
): Promise<ConversationSummary[]> {
  const summaries: ConversationSummary[] = [];
  for (const id of (await store.ids()).slice(0, limit)) {
    const records = await store.load(id).then(
      (loaded) => loaded.records,
      () => [],
    );
    const stored = attempt(() => readRecords(id, records));
    const entries = stored instanceof Failure ? [] : stored.entries;
    const messages = messagesOf(entries);
    const first = messages.find((message) => message.role === "user");
    const firstPrompt = clip(first ? redactor.text(typedText(first)).replace(/\s+/g, " ") : "", 80);
    summaries.push({
      id,
      name: lastOfType(entries, "session_info")?.name,
      firstPrompt,
      updatedAt: entries.at(-1)?.timestamp,
      messages: messages.length,
    });
  }
  return redactor.value(summaries);
}

/** The id that a whole id, or a start or an end of one, stands for. Without one, the latest. */
export async function resolveConversationId(
  store: ConversationStore,
  secrets: Secrets,
  given?: string,
): Promise<string> {
  const ids = await store.ids();
  if (given === undefined) {
    if (ids[0]) return ids[0];
    throw new Failure("conversation-unknown", "There is no conversation to continue.", { next: NONE_STORED });
  }
  const matches = ids.includes(given)
    ? [given]
    : ids.filter((id) => given !== "" && (id.startsWith(given) || (given.length >= 8 && id.endsWith(given))));
  if (matches[0] && matches.length === 1) return matches[0];
  if (matches.length > 1)
    throw new Failure("conversation-ambiguous", `Several conversations start with "${given}".`, {
      next: matches.slice(0, 10).join("\n"),
    });
  const recent = (await recentConversations(store, await secrets.redactor(), 5)).map(
    ({ id, name = "" }) => `  ${id}  ${name}`,
  );
  throw new Failure("conversation-unknown", `There is no conversation "${given}".`, {
    next: recent.length > 0 ? `Recent ones:\n${recent.join("\n")}` : NONE_STORED,
  });
}

/** Makes the conversations of one agent. */
export class Conversations {
  /** Without a `store` they live in memory. */
  constructor(
    private readonly cwd: string,
    private readonly host: Host,
    private readonly secrets: Secrets,
    private readonly events: EventStream,
    private readonly store?: ConversationStore,
  ) {}

  /** A new one, unless `origin` says otherwise. */
  open(origin: Partial<ConversationOrigin> = {}): Conversation {
    const { cwd, host, secrets, events, store } = this;
    const id = origin.id ?? conversationId(host.now(), host.random);
    return new Conversation({ cwd, ...origin, id }, host, secrets, events, store);
  }

  /** One that is never stored. */
  scratch(id: string): Conversation {
    return new Conversation({ id, cwd: this.cwd }, this.host, this.secrets, this.events);
  }

  async fork({ id, entries }: Conversation, entryId?: string): Promise<Conversation> {
    const at = entryId === undefined ? entries.length - 1 : entries.findIndex((entry) => entry.id === entryId);
    const entry = entries[at];
    if (!entry && entryId !== undefined)
      throw new Failure("entry-unknown", `This conversation has no entry "${entryId}".`);
    const isPrompt = entryId !== undefined && entry?.type === "message" && entry.message.role === "user";
    // A parked call stays with the original, so that it cannot be approved twice.
    const kept = entries
      .slice(0, isPrompt ? at : at + 1)
      .filter((known) => known.type !== "custom" || known.data.kind !== "parked");
    const chained = kept.map((known, index) => ({ ...known, parentId: kept[index - 1]?.id ?? null }));
    const copy = this.open({ stored: { entries: chained, lastId: chained.at(-1)?.id ?? null }, parentSession: id });
    await copy.save();
    return copy;
  }
}
