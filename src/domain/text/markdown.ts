const LINE_ENDS: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\u2028": "\\u2028", "\u2029": "\\u2029" };

/** Writes each line end as an escape such as `\n`, so that the text cannot start a line of its own. */
export function onOneLine(text: string): string {
  return text.replace(/[\n\r\u2028\u2029]/g, (end) => LINE_ENDS[end] ?? "");
}

/** Text for the inside of a Markdown line. What could open a tag, a link, code or emphasis is escaped, and no more. */
export function markdownText(text: string): string {
  return onOneLine(text.replace(/[`*]|<(?=[A-Za-z/!?])|\](?=\()|~(?=~)|\\(?=[!-/:-@[-`{-~])/g, "\\$&"));
}
