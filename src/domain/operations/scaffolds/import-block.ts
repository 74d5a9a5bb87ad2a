import type { CodeStyle } from "../../editing/code-style";
import { compareNames, compareSources } from "../../editing/import-edits";

/** A source with its names, where `type X` marks a type and `* as x` a namespace. */
export type ImportLine = [source: string, ...names: string[]];

/** Sorted and merged, with packages apart from paths, as the framework's linter wants them. */
export function importBlock(style: CodeStyle, lines: readonly ImportLine[]): string {
  const bySource = new Map<string, string[]>();
  for (const [source, ...names] of lines)
    bySource.set(source, [...new Set([...(bySource.get(source) ?? []), ...names])]);
  const bare = (name: string): string => name.replace(/^type /, "");
  const statement = ([source, names]: [string, string[]]): string => {
    const allTypes = names.every((name) => name !== bare(name));
    const listed = names.sort((a, b) => compareNames(bare(a), bare(b))).map((name) => (allTypes ? bare(name) : name));
    const clause = listed[0]?.startsWith("*") ? listed[0] : `{ ${listed.join(", ")} }`;
    return style.code`import ${allTypes ? "type " : ""}${clause} from ${style.string(source)};\n`;
  };
  const sorted = [...bySource].filter(([, names]) => names.length > 0).sort(([a], [b]) => compareSources(a, b));
  const groups = [
    sorted.filter(([source]) => !source.startsWith(".")),
    sorted.filter(([source]) => source.startsWith(".")),
  ];
  return groups
    .filter((group) => group.length > 0)
    .map((group) => group.map(statement).join(""))
    .join("\n");
}
