// Tells a text that still waits for its translation from one that is the same in every language.

/** The script that a language's words are written in, where that is not Latin. */
const SCRIPTS: Readonly<Record<string, RegExp>> = {
  ko: /\p{Script=Hangul}/u,
  ja: /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u,
  zh: /\p{Script=Han}/u,
  th: /\p{Script=Thai}/u,
  ru: /\p{Script=Cyrillic}/u,
  uk: /\p{Script=Cyrillic}/u,
  ar: /\p{Script=Arabic}/u,
  he: /\p{Script=Hebrew}/u,
  hi: /\p{Script=Devanagari}/u,
  el: /\p{Script=Greek}/u,
};
const LATIN = /\p{Script=Latin}/u;

/** Names and abbreviations that look like ordinary words. */
const NAMES = new Set(
  `akan amazon android apple azure bitcoin chrome discord docker ethereum excel facebook figma firebase firefox github
  gmail google instagram jira kakao kakaotalk line linkedin linux markdown mastercard meta microsoft naver notion outlook
  paypal redis safari slack stripe telegram threads toss twitter visa wi-fi windows youtube zoom
  api app csv gif http https id ids ip jpeg jpg json jwt mime oauth ok otp pdf png sms sso svg ttl uri url urls uuid webp
  kg cm mm km ml px ms english 한국어 日本語 中文 简体中文 繁體中文`.split(/\s+/),
);
/** In words. Languages with the same script may have short texts in common, such as "Menu". */
const SHORTEST_SHARED_SENTENCE = 3;

function scriptOf(language: string): RegExp {
  const base = language.slice(0, 2).toLowerCase();
  return (/^[a-z]{2}(?![a-z])/.test(language) && SCRIPTS[base]) || LATIN;
}

/** The words of a text that a translation would change: no placeholder, address, code, acronym or name. */
function ordinaryWords(text: string): string[] {
  return text
    .replace(/\{[^}]*\}/g, " ")
    .split(/[\s,()]+/)
    .map((word) => word.replace(/^\P{L}+|[.!?:;…"']+$/gu, ""))
    .filter((word) => /^\p{L}[\p{Ll}\p{Lo}'’-]+$|^\p{Lo}$/u.test(word) && !NAMES.has(word.toLowerCase()));
}

/**
 * If the text at `at` is an untranslated copy, the language that it comes from. `context` is other text in the language
 * at `at`: if that is translated and still holds the text unchanged, the text is a name.
 */
export function standIn(
  languages: readonly string[],
  texts: readonly (string | undefined)[],
  at: number,
  context: () => string | undefined,
): string | undefined {
  const own = texts[at]?.normalize();
  const language = languages[at];
  if (!own || !language) return undefined;
  const script = scriptOf(language);
  const isSame = (other: number): boolean =>
    other !== at && texts[other]?.normalize().toLowerCase() === own.toLowerCase();
  if (script.test(own.replace(/\{[^}]*\}/g, ""))) {
    const source = languages.find(
      (other, index) =>
        index < at && isSame(index) && scriptOf(other) === script && other.slice(0, 2) !== language.slice(0, 2),
    );
    return source && ordinaryWords(own).length >= SHORTEST_SHARED_SENTENCE ? source : undefined;
  }
  const words = ordinaryWords(own);
  const native = (other: string): boolean => words.some((word) => scriptOf(other).test(word));
  const source =
    languages.find((other, index) => isSame(index) && native(other)) ??
    (script !== LATIN && words.length < SHORTEST_SHARED_SENTENCE ? undefined : languages.find(native));
  if (!source) return undefined;
  const around = context()?.normalize() ?? "";
  return script.test(around) && around !== own && around.includes(own) ? undefined : source;
}
