// What a model has seen of each file, so that it cannot overwrite a change that it does not know of.
import { shortDigest } from "../text/digest";
import { messagesOf } from "./history";
import type { ConversationEntry } from "./records";

/** Whether the model has read or written this file, and it has another text by now. */
export function hasChangedSinceSeen(entries: readonly ConversationEntry[], path: string, text: string): boolean {
  const last = messagesOf(entries)
    .map((message) => (message.role === "toolResult" ? message.details : message.role === "user" ? message : undefined))
    .map((holder) => holder?.seen?.[path])
    .findLast((fingerprint) => typeof fingerprint === "string");
  return last !== undefined && last !== shortDigest(text);
}
