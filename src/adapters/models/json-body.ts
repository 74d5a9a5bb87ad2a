const COMMA = Buffer.from(",");

/** Providers refuse JSON that holds half of a surrogate pair. */
function stringify(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes("\\ud")) return json;
  return JSON.stringify(value, (_, each: unknown) => (typeof each === "string" ? each.toWellFormed() : each));
}

/** The items of an array without its brackets, ready to be joined with others. */
export function encodeItems(items: readonly unknown[]): Buffer {
  return Buffer.from(stringify(items)).subarray(1, -1);
}

/** The system prompt as the first message of either OpenAI API. Not every server takes `instructions`. */
export function encodeSystemMessage(system: string | undefined): Buffer {
  return encodeItems(system ? [{ role: "system", content: system }] : []);
}

/** An object of `fields`, then one array under `key` that is made of items already encoded. */
export function encodeBody(fields: object, key: string, items: readonly Buffer[]): Buffer {
  const joined = items.filter((item) => item.length > 0).flatMap((item) => [COMMA, item]);
  const head = Buffer.from(`${stringify(fields).slice(0, -1)},"${key}":[`);
  return Buffer.concat([head, ...joined.slice(1), Buffer.from("]}")]);
}
