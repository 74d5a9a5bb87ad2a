export function capitalise(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function decapitalise(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

/** `potSize` and `in-stock` become `Pot Size` and `In Stock`. */
export function titleCase(name: string): string {
  const spaced = name.replace(/([a-z0-9])([A-Z])/g, "$1 $2").replace(/([A-Z]+)([A-Z][a-z])/g, "$1 $2");
  const words = spaced.split(/[\s_-]+/).filter(Boolean);
  return words.length > 0 ? words.map(capitalise).join(" ") : name;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** `a, b and 3 more`. */
export function listed(items: readonly string[], most = 40): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** One word of a shell command, quoted only where it needs to be. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function commandLine(...words: string[]): string {
  return words.map(shellWord).join(" ");
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** Lower-case words joined by dashes, for names of files and conversations. */
export function slugOf(text: string, length = 72): string {
  const words = text
    .slice(0, 1000)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-/, "");
  return words.slice(0, length).replace(/[-\uD800-\uDBFF]$/, "");
}
