// The parts of an AGENTS.md that tools write and read.
import type { Span } from "../syntax/outline";

export const BLOCK_START = "<!-- akan:agent:start -->";
export const BLOCK_END = "<!-- akan:agent:end -->";
export const SCOPE_INDEX_HEADING = "## Recipes In Scope";
export const ROOT_INDEX_HEADING = "## Recipes";

export function stampLine(version: string): string {
  return `<!-- akan:agent:version ${version} -->`;
}

export function findStamp(text: string): (Span & { version: string }) | undefined {
  const match = /<!--\s*akan:agent:version\s+(\S+?)\s*-->/.exec(text);
  return match?.[1] ? { version: match[1], start: match.index, end: match.index + match[0].length } : undefined;
}

export interface ListedRecipe extends Span {
  name: string;
  /** The import that its group names, such as `@apps/nursery/ui`. */
  source?: string;
}

export function readRecipeIndex(text: string, heading: string): (Span & { listed: ListedRecipe[] }) | undefined {
  let index: (Span & { listed: ListedRecipe[] }) | undefined;
  let source: string | undefined;
  for (const { 0: raw, index: start } of text.matchAll(/[^\r\n]+/g)) {
    const end = start + raw.length;
    // Formatters put blank lines around lists, so those end no group.
    const line = raw.replace(/\s+/g, " ").trim();
    if (line === "") continue;
    if (!index) {
      if (line === heading) index = { start, end, listed: [] };
      continue;
    }
    if (line.startsWith("## ") || line === BLOCK_END) break;
    const name = /^[-*+]\s+`([^`]+)`/.exec(line)?.[1];
    if (name) index.listed.push({ name: name.normalize(), source, start, end });
    else if (!/^\s/.test(raw)) source = /^Import from `([^`]+)`/.exec(line)?.[1]?.normalize();
  }
  return index;
}
