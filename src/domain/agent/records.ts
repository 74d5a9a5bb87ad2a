// A stored conversation is a header and then entries, each naming its parent, so that they form a tree.
import type { FileChange } from "../change/change-set";
import { Failure } from "../failure";
import { isObject, type JsonObject } from "../json";
import type { Answer, ApprovalRequest, Question } from "./events";
import type { Effort } from "./model";
import type { ProfileName } from "./profiles";
import { type Message, NO_USAGE } from "./transcript";

export const CONVERSATION_VERSION = 3;
export const NOTE_TYPE = "akan-kit";

export type Ask = { question: Question } | { approval: ApprovalRequest };

/** A call that waits for a person. It is run again from its start, with the answers so far. */
export interface Parked {
  toolCallId: string;
  ask: Ask;
  answers: Answer[];
  /** Stands for the change that an approval showed. */
  fingerprint?: string;
}

/** What this program adds to the format, in entries of the type `custom`, which other readers pass over. */
export type Note =
  | { kind: "settings"; profile: ProfileName; app?: string; planMode?: boolean }
  | { kind: "parked"; parked: Parked }
  | { kind: "unparked" }
  /** A provider refused the images of these entries, so they are not sent again. */
  | { kind: "images-refused"; entryIds: string[] }
  /** A journalled run of the present prompt, by a tool or a command. It is unchecked until an `unchecked` note. */
  | { kind: "changes"; runId: string; paths: string[] }
  /** Only read: what the shell changed in a conversation that had no checkpoints. */
  | { kind: "shell-changes"; paths: string[] }
  /** An empty list means that every change has been checked. Older conversations list files, as they were before. */
  | { kind: "unchecked"; files: FileChange[] }
  | { kind: "undone" };

export type ConversationEntryBody =
  /** `binding` stands for the system prompt and tools that a reply's signatures are bound to. */
  | { type: "message"; message: Message; binding?: string }
  | { type: "session_info"; name: string }
  | { type: "model_change"; provider: string; modelId: string }
  | { type: "thinking_level_change"; thinkingLevel: Effort }
  | { type: "compaction"; summary: string; firstKeptEntryId: string; tokensBefore: number }
  | { type: "custom"; customType: typeof NOTE_TYPE; data: Note };

export type ConversationEntry = ConversationEntryBody & { id: string; parentId: string | null; timestamp: string };

const isText = (value: unknown): value is string => typeof value === "string";
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

function isBlock(block: unknown, types: string[]): boolean {
  if (!isObject(block) || !types.includes(String(block.type))) return false;
  if (block.type === "toolCall") return isText(block.id) && isText(block.name) && isObject(block.arguments);
  return block.type === "image" ? isText(block.data) && isText(block.mimeType) : isText(block[String(block.type)]);
}

function readMessage(stored: unknown): Message | undefined {
  if (!isObject(stored)) return undefined;
  const blocks = (...types: string[]): unknown[] =>
    isText(stored.content)
      ? [{ type: "text", text: stored.content }]
      : Array.isArray(stored.content)
        ? stored.content.filter((block) => isBlock(block, types))
        : [];
  if (stored.role === "user")
    return {
      ...stored,
      content: isText(stored.content) ? stored.content : blocks("text", "image"),
    } as unknown as Message;
  if (stored.role === "assistant") {
    const counts = Object.entries(isObject(stored.usage) ? stored.usage : {}).filter(
      ([, tokens]) => typeof tokens === "number",
    );
    return {
      ...stored,
      content: blocks("text", "thinking", "toolCall"),
      usage: { ...NO_USAGE, ...Object.fromEntries(counts) },
    } as unknown as Message;
  }
  if (stored.role !== "toolResult" || !isText(stored.toolCallId)) return undefined;
  const { diff, runIds = [], changedFiles = [] } = isObject(stored.details) ? stored.details : ({} as JsonObject);
  const isOurs = (diff === undefined || isText(diff)) && isTexts(runIds) && isTexts(changedFiles);
  return {
    ...stored,
    content: blocks("text", "image"),
    details: isOurs ? stored.details : undefined,
  } as unknown as Message;
}

function isNote(data: unknown): boolean {
  if (!isObject(data)) return false;
  if (data.kind === "changes") return isText(data.runId) && isTexts(data.paths);
  if (data.kind === "shell-changes") return isTexts(data.paths);
  if (data.kind === "unchecked")
    return (
      Array.isArray(data.files) &&
      data.files.every((file) => isObject(file) && isText(file.path) && isText(file.before ?? ""))
    );
  if (data.kind === "images-refused") return isTexts(data.entryIds);
  if (data.kind === "settings") return isText(data.profile) && isText(data.app ?? "");
  if (data.kind !== "parked") return true;
  const { ask, toolCallId, answers } = isObject(data.parked) ? data.parked : ({} as JsonObject);
  return (
    isText(toolCallId) && Array.isArray(answers) && isObject(ask) && (isObject(ask.question) || isObject(ask.approval))
  );
}

/** The entry, if it is of a type that we use and is whole. */
function readEntry(record: JsonObject): ConversationEntry | undefined {
  const message = record.type === "message" ? readMessage(record.message) : undefined;
  const isWhole = {
    message: message !== undefined,
    session_info: isText(record.name),
    model_change: isText(record.provider) && isText(record.modelId),
    thinking_level_change: isText(record.thinkingLevel),
    compaction: isText(record.summary),
    custom: record.customType === NOTE_TYPE && isNote(record.data),
  }[String(record.type)];
  return isWhole === true ? ({ ...record, ...(message && { message }) } as unknown as ConversationEntry) : undefined;
}

export interface StoredConversation {
  /** The folder that it was started in. */
  cwd?: string;
  /** From the first entry to the newest, along the newest one's branch. */
  entries: ConversationEntry[];
  lastId: string | null;
}

export function readRecords(id: string, stored: readonly unknown[]): StoredConversation {
  const [header, ...records] = stored.filter(isObject);
  if (header?.type !== "session")
    throw new Failure("conversation-invalid", `The conversation ${id} has no header, so it cannot be opened.`);
  if (Number(header.version) > CONVERSATION_VERSION) {
    throw new Failure(
      "conversation-invalid",
      `The conversation ${id} has format ${header.version}, from a newer program.`,
      { next: "Upgrade akan-kit." },
    );
  }
  const positions = new Map(records.map((record, at) => [record.id, at]));
  const branch: ConversationEntry[] = [];
  for (let at = records.length - 1; at >= 0; ) {
    const record = records[at] as JsonObject;
    const entry = readEntry(record);
    if (entry) branch.push(entry);
    // Where a parent is lost, the entry before stands in for it.
    const parent = positions.get(record.parentId ?? "");
    at = record.parentId === null ? -1 : parent !== undefined && parent < at ? parent : at - 1;
  }
  const lastId = records.at(-1)?.id;
  return {
    cwd: isText(header.cwd) ? header.cwd : undefined,
    entries: branch.reverse(),
    lastId: isText(lastId) ? lastId : null,
  };
}

/** A UUID of version 7, which sorts by time. */
export function conversationId(now: Date, random: () => number): string {
  const hex = (length: number): string => Array.from({ length }, () => Math.floor(random() * 16).toString(16)).join("");
  const time = now.getTime().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${hex(3)}-${"89ab"[Math.floor(random() * 4)]}${hex(3)}-${hex(12)}`;
}
