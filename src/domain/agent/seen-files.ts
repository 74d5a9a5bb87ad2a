// What a model has seen of each file, so that it cannot overwrite a change that it does not know of.
import { messagesOf } from "./history";
import type { ConversationEntry } from "./records";

/** Tells one text of a file from another. It need not resist an attacker. */
export function fingerprintOf(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul((high ^ unit) + (high >>> 15), 0x5bd1e995);
  }
  return [text.length, low >>> 0, high >>> 0].map((part) => part.toString(36)).join("-");
}

/** Whether the model has read or written this file, and it has another text by now. */
export function hasChangedSinceSeen(entries: readonly ConversationEntry[], path: string, text: string): boolean {
  const last = messagesOf(entries)
    .map((message) => (message.role === "toolResult" ? message.details : message.role === "user" ? message : undefined))
    .map((holder) => holder?.seen?.[path])
    .findLast((fingerprint) => typeof fingerprint === "string");
  return last !== undefined && last !== fingerprintOf(text);
}
