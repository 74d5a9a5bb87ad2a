// A stored conversation is a header and then entries, each naming its parent, so that they form a tree.
import type { FileChange } from "../change/change-set";
import type { ApprovalRequest, UserAnswer, UserQuestion } from "./events";
import type { Effort } from "./model";
import type { ProfileName } from "./profiles";
import type { Message } from "./transcript";

export const CONVERSATION_VERSION = 3;
export const NOTE_TYPE = "akan-kit";

export type Ask = { question: UserQuestion } | { approval: ApprovalRequest };

/** A call that waits for a person. It is run again from its start, with the answers so far. */
export interface Parked {
  toolCallId: string;
  ask: Ask;
  answers: UserAnswer[];
  /** A digest of the change that the approval showed. */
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
  /** No longer written: what the shell changed in an older conversation, which had no checkpoints. */
  | { kind: "shell-changes"; paths: string[] }
  /** An empty list means that every change has been checked. Older conversations list files, as they were before. */
  | { kind: "unchecked"; files: FileChange[] }
  | { kind: "undone" };

export type ConversationEntryBody =
  /** `binding` is a digest of the system prompt and tools under which a reply's thinking was signed. */
  | { type: "message"; message: Message; binding?: string }
  | { type: "session_info"; name: string }
  | { type: "model_change"; provider: string; modelId: string }
  | { type: "thinking_level_change"; thinkingLevel: Effort }
  | { type: "compaction"; summary: string; firstKeptEntryId: string; tokensBefore: number }
  | { type: "custom"; customType: typeof NOTE_TYPE; data: Note };

export type ConversationEntry = ConversationEntryBody & { id: string; parentId: string | null; timestamp: string };

export interface StoredConversation {
  /** The folder that it was started in. */
  cwd?: string;
  /** From the first entry to the newest, along the newest one's branch. */
  entries: ConversationEntry[];
  lastId: string | null;
  /** How many entries of a known type had the wrong shape, and are left out. */
  damaged?: number;
}

/** A UUID of version 7, which sorts by time. */
export function conversationId(now: Date, random: () => number): string {
  const hex = (length: number): string => Array.from({ length }, () => Math.floor(random() * 16).toString(16)).join("");
  const time = now.getTime().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${hex(3)}-${"89ab"[Math.floor(random() * 4)]}${hex(3)}-${hex(12)}`;
}
