import type { SymbolUsages, UsageSite, UsagesReport } from "../../../domain/symbols/graph/usages";
import { onOneLine } from "../../../domain/text/markdown";
import { count } from "../../../domain/text/words";
import type { Paint } from "../terminal";
import { gapLines } from "./api";

const PAGES_SHOWN = 3;

function useLine({ line, column, code, proven, pages }: UsageSite, paint: Paint): string {
  const more = pages.length > PAGES_SHOWN ? ` and ${pages.length - PAGES_SHOWN} more` : "";
  const reached =
    pages.length > 0 ? paint(onOneLine(`  → ${pages.slice(0, PAGES_SHOWN).join(" ")}${more}`), "cyan") : "";
  return `    ${paint(`${line}:${column}`.padEnd(7), "dim")} ${proven ? "" : paint("maybe ", "yellow")}${paint(code)}${reached}`;
}

function symbolLines({ kind, name, owner, at, uses }: SymbolUsages, paint: Paint): string[] {
  const title = `${kind} ${kind === "method" || kind === "enum-value" ? `${owner}.` : ""}${name}`;
  const possible = uses.filter(({ proven }) => !proven).length;
  const tally = count(uses.length - possible, "use") + (possible > 0 ? `, and ${possible} that may be` : "");
  return [
    `${paint(onOneLine(title), "bold")}  ${paint(onOneLine(`${at.file}:${at.line}`), "dim")}  ${tally}`,
    ...uses.flatMap((use, index) => [
      ...(use.file === uses[index - 1]?.file ? [] : [`  ${paint(onOneLine(use.file))}`]),
      useLine(use, paint),
    ]),
    "",
  ];
}

export function usagesView({ symbols, pages, notChecked }: UsagesReport, paint: Paint): string {
  return [
    ...symbols.flatMap((symbol) => symbolLines(symbol, paint)),
    paint(pages.length > 0 ? `Reaches ${count(pages.length, "page")}` : "Reaches no page.", "bold"),
    ...pages.map(({ route, path }) => `  ${paint(onOneLine(route), "cyan")}  ${paint(onOneLine(path), "dim")}`),
    ...gapLines(notChecked, paint),
  ].join("\n");
}
