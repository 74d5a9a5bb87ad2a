/** A string or number as the compiler prints its type. It cuts a long one short with three dots. */
const LITERAL = /(?<=")(?:[^"\\]|\\.)+?(?="|\.\.\.)|\b\d{3,}\b/g;

/**
 * A compiler message quotes the values of constants, even those from a secret file.
 * This masks each value that occurs in a secret file and not in the file that has the error.
 */
export function withoutHiddenLiterals(message: string, hiddenTexts: readonly string[], ownText: string): string {
  // An escape is printed otherwise than it was written, so only the part before it is looked for.
  const isHidden = (literal: string): boolean => {
    const [start = ""] = literal.split("\\");
    return /[\p{L}\d]/u.test(start) && !ownText.includes(start) && hiddenTexts.some((text) => text.includes(start));
  };
  return message.replace(LITERAL, (literal) => (isHidden(literal) ? "…" : literal));
}
