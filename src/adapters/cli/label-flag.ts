import { UsageFailure } from "../../domain/failure";
import type { JsonObject } from "../../domain/json";
import { jsonArgument } from "./command";

const LANGUAGE = "[a-z]{2}(?:[-_]?[A-Z][A-Za-z]+)?";
const PAIR = new RegExp(`^(${LANGUAGE})=(.*)$`, "s");
const BEFORE_PAIR = new RegExp(`,\\s*(?=${LANGUAGE}=)`);
/**
 * The start of a JSON object. It also matches `{ko:키}`, where a shell has removed the quotes, so that such a value
 * is refused instead of being taken for plain text.
 */
const OBJECT = new RegExp(`^\\{\\s*("|'?${LANGUAGE}'?\\s*:)`);
/** A mistyped `ko=키`: written with a colon, or in quotes that the shell has left in, such as curly ones. */
const MISTYPED_PAIR = new RegExp(`^(${LANGUAGE}\\s*:|[“”‘’']${LANGUAGE}=)`);

/** `--label en=Size --label ko=크기`, the same with a comma, one JSON object, or one plain text. */
export function readLabel(name: string, given: string[]): string | JsonObject {
  const items = given.flatMap((item) => (PAIR.test(item) ? item.split(BEFORE_PAIR) : item));
  const [first = ""] = items;
  if (items.length === 1 && OBJECT.test(first)) return jsonArgument(name, first, '{"ko":"키"}');
  if (items.length === 1 && !PAIR.test(first) && !MISTYPED_PAIR.test(first)) return first;
  const texts = new Map<string, string>();
  for (const item of items) {
    const [, language, text = ""] = PAIR.exec(item) ?? [];
    if (language === undefined)
      throw new UsageFailure(`${name} "${item}" is not language=text.`, `For example: ${name} en=Height ${name} ko=키`);
    if (texts.has(language)) throw new UsageFailure(`${name} has two texts for "${language}".`);
    texts.set(language, text);
  }
  return Object.fromEntries(texts);
}
