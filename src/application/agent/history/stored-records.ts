// Checks what a store returns. Other programs write this format too, so fields and types that we do not use pass.
import {
  isArray,
  isBoolean,
  isDict,
  isEnum,
  isNullable,
  isNumber,
  isOneOf,
  isOptional,
  isPartial,
  isString,
  isUnknown,
} from "typanion";
import { EFFORTS } from "../../../domain/agent/model";
import {
  CONVERSATION_VERSION,
  type ConversationEntry,
  NOTE_TYPE,
  type Note,
  type StoredConversation,
} from "../../../domain/agent/records";
import { type Message, NO_USAGE } from "../../../domain/agent/transcript";
import { Failure } from "../../../domain/failure";
import { isObject, type JsonObject } from "../../../domain/json";

type Check = (value: unknown) => boolean;

const isText = isString();
const maybeText = isOptional(isNullable(isText));
const isTexts = isArray(isText);
const isFingerprints = isOptional(isDict(isText));

const BLOCKS: Record<string, Check> = {
  text: isPartial({ text: isText }),
  image: isPartial({ data: isText, mimeType: isText }),
  thinking: isPartial({ thinking: isText, thinkingSignature: maybeText }),
  toolCall: isPartial({ id: isText, name: isText, arguments: isDict(isUnknown()) }),
};

const ROLES: Record<Message["role"], { isWhole: Check; blockTypes: string[] }> = {
  user: { isWhole: isPartial({ seen: isFingerprints }), blockTypes: ["text", "image"] },
  assistant: { isWhole: isPartial({ api: maybeText, model: maybeText }), blockTypes: ["text", "thinking", "toolCall"] },
  toolResult: { isWhole: isPartial({ toolCallId: isText }), blockTypes: ["text", "image"] },
};

const isOurDetails = isPartial({
  diff: isOptional(isText),
  runIds: isOptional(isTexts),
  changedFiles: isOptional(isTexts),
  seen: isFingerprints,
});

const isAsk = isOneOf([
  isPartial({
    question: isPartial({
      questionId: isText,
      prompt: isText,
      options: isOptional(isArray(isPartial({ key: isText, label: isText }))),
    }),
  }),
  isPartial({ approval: isPartial({ approvalId: isText, summary: isText, diff: isOptional(isText) }) }),
]);
const isAnswer = isPartial({ keys: isOptional(isTexts), text: isOptional(isText) });

const NOTES: Record<Note["kind"], Check> = {
  settings: isPartial({ profile: isText, app: isOptional(isText), planMode: isOptional(isBoolean()) }),
  parked: isPartial({ parked: isPartial({ toolCallId: isText, ask: isAsk, answers: isArray(isAnswer) }) }),
  unparked: isObject,
  "images-refused": isPartial({ entryIds: isTexts }),
  changes: isPartial({ runId: isText, paths: isTexts }),
  "shell-changes": isPartial({ paths: isTexts }),
  unchecked: isPartial({ files: isArray(isPartial({ path: isText, before: isOptional(isText) })) }),
  undone: isObject,
};

const ENTRIES: Record<ConversationEntry["type"], (record: JsonObject) => boolean> = {
  message: ({ message }: JsonObject) => isObject(message) && pick(ROLES, message.role)?.isWhole(message) === true,
  session_info: isPartial({ name: isText }),
  model_change: isPartial({ provider: isText, modelId: isText }),
  thinking_level_change: isPartial({ thinkingLevel: isEnum(EFFORTS) }),
  compaction: isPartial({ summary: isText, firstKeptEntryId: maybeText, tokensBefore: isOptional(isNumber()) }),
  custom: ({ data }: JsonObject) => isObject(data) && (pick(NOTES, data.kind)?.(data) ?? true),
};

function pick<T>(table: Record<string, T>, key: unknown): T | undefined {
  return isText(key) && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** False for another program's kind of entry or message, which is no damage. */
function isKnown({ type, customType, message }: JsonObject): boolean {
  if (type === "custom") return customType === NOTE_TYPE;
  if (type === "message" && isObject(message) && isText(message.role)) return pick(ROLES, message.role) !== undefined;
  return pick(ENTRIES, type) !== undefined;
}

/** Keeps the blocks, token counts and details that are usable. */
function readMessage(stored: JsonObject): JsonObject {
  const { role, content, usage, details } = stored;
  if (role === "user" && isText(content)) return stored;
  const types = pick(ROLES, role)?.blockTypes ?? [];
  const all: unknown[] = isText(content) ? [{ type: "text", text: content }] : Array.isArray(content) ? content : [];
  const blocks = all.filter(
    (block) => isObject(block) && types.includes(String(block.type)) && pick(BLOCKS, block.type)?.(block),
  );
  if (role === "user") return { ...stored, content: blocks };
  if (role === "toolResult")
    return { ...stored, content: blocks, details: isOurDetails(details) ? details : undefined };
  const counts = Object.entries(isObject(usage) ? usage : {}).filter(([, tokens]) => typeof tokens === "number");
  return { ...stored, content: blocks, usage: { ...NO_USAGE, ...Object.fromEntries(counts) } };
}

function readEntry(record: JsonObject): ConversationEntry | undefined {
  if (!pick(ENTRIES, record.type)?.(record)) return undefined;
  const entry = record.type === "message" ? { ...record, message: readMessage(record.message as JsonObject) } : record;
  return entry as unknown as ConversationEntry;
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
  let damaged = 0;
  for (let at = records.length - 1; at >= 0; ) {
    const record = records[at] as JsonObject;
    const entry = isKnown(record) ? readEntry(record) : undefined;
    if (entry) branch.push(entry);
    else if (isKnown(record)) damaged++;
    // Where a parent is lost, the entry before stands in for it.
    const parent = positions.get(record.parentId ?? "");
    at = record.parentId === null ? -1 : parent !== undefined && parent < at ? parent : at - 1;
  }
  const lastId = records.at(-1)?.id;
  return {
    cwd: isText(header.cwd) ? header.cwd : undefined,
    entries: branch.reverse(),
    lastId: isText(lastId) ? lastId : null,
    damaged,
  };
}
