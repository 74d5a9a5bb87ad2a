// Hosts render our text as Markdown, so output, paths and findings are quoted to stay text.

export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** A line that is only a web address becomes a link, since escapes inside it would change where it leads. */
export function escaped(text: string): string {
  return text
    .split("\n")
    .map((line) =>
      /^https?:\/\/[^\s<>]+$/.test(line) ? `<${line}>` : line.replace(/[\\`*_[\]<>|~&]|^[#=+-]/g, "\\$&"),
    )
    .join("  \n");
}
