import { printable } from "../../domain/text/printable";
import { count } from "../../domain/text/words";
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "./pi-tui";
import { dim, plain, type Style } from "./style";

/** The narrowest column that holds a Hangul syllable. */
const NARROWEST = 2;
/** The time to wrap a line grows with the square of its length, so a very long one is cut first. */
const PIECES = /.{1,2000}/gsu;

/** Every text that is not our own passes here before it is styled. */
export function safe(text: string): string {
  return printable(text).replaceAll("\t", "  ").normalize();
}

export function safeLine(text: string): string {
  return safe(text).replace(/\s+/g, " ").trim();
}

export function fit(line: string, width: number): string {
  return visibleWidth(line) <= width ? line : truncateToWidth(line, width, "…");
}

/** Cuts from the start, since the end of a path matters most. The text has no styles. */
export function fitEnd(text: string, width: number): string {
  if (visibleWidth(text) <= width) return text;
  const kept = [...text].slice(-Math.max(1, width));
  while (kept.length > 0 && visibleWidth(kept.join("")) >= width) kept.shift();
  return `…${kept.join("")}`;
}

export function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - visibleWidth(text)));
}

export function widthWithin(width: number, margin: number): number {
  return Math.max(NARROWEST, width - margin);
}

/** Wraps the text to the right of a mark. */
export function hang(mark: string, text: string, width: number, style: Style = plain): string[] {
  const margin = visibleWidth(mark);
  return text
    .split("\n")
    .flatMap((line) => line.match(PIECES) ?? "")
    .flatMap((line) => wrapTextWithAnsi(line, widthWithin(width, margin)))
    .map((line, at) => (at === 0 ? mark : " ".repeat(margin)) + style(line));
}

/** As many of the parts as fit on one line, from the first. */
export function fitParts(parts: readonly string[], width: number): string {
  const kept = [...parts];
  while (kept.length > 1 && visibleWidth(kept.join(" · ")) > width) kept.pop();
  return fit(kept.join(" · "), width);
}

export function foldNote(hidden: number, noun = "more line"): string {
  return dim(`… ${count(hidden, noun)} (Ctrl+O)`);
}

export function shortNumber(amount: number): string {
  const [unit, size] = amount >= 999_950 ? ["M", 1e6] : amount >= 1000 ? ["k", 1e3] : ["", 1];
  return `${Number((amount / size).toFixed(1))}${unit}`;
}

export function duration(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
}

export function age(ms: number): string {
  const minutes = Math.max(0, Math.floor(ms / 60_000));
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 1440)}d ago`;
}
