import type { SessionInfo } from "../../../domain/agent/events";
import { type Diagnostic, locationOf } from "../../../domain/doctor/diagnostic";
import { count } from "../../../domain/text/words";
import { visibleWidth } from "../pi-tui";
import { bold, cyan, dim, green, italic, PROMPT, plain, red, type Style, yellow } from "../style";
import { fitEnd, fitParts, foldNote, hang, pad, safe, safeLine } from "../text";
import type { Block } from "../transcript";

const MESSAGE_LINES = 12;
const ASIDE_LINES = 4;
const SHOWN_FINDINGS = 8;
const WIDEST_NAME = 26;
const NARROWEST_DESCRIPTION = 30;
const LEVELS = {
  info: { mark: "  ", style: dim },
  success: { mark: green("✓ "), style: plain },
  warning: { mark: yellow("! "), style: plain },
  error: { mark: red("✗ "), style: red },
};

export type Level = keyof typeof LEVELS;

function folded(mark: string, text: string, limit: number, style: Style): Block {
  return (width, { isExpanded }) => {
    const whole = safe(text.trim());
    if (isExpanded) return hang(mark, whole, width, style);
    // Of a long paste only the start is wrapped, and the rest is counted.
    const start = whole.slice(0, 2 * (limit + 2) * width);
    const lines = hang(mark, start, width, style);
    const rest = whole.slice(start.length).split("\n");
    const hidden = lines.length - limit + rest.reduce((rows, line) => rows + 1 + Math.floor(line.length / width), -1);
    return hidden > 1 ? [...lines.slice(0, limit), `  ${foldNote(hidden)}`] : lines;
  };
}

export function welcomeBlock({ cwd }: SessionInfo, home?: string): Block {
  const folder = home && cwd.startsWith(`${home}/`) ? `~${cwd.slice(home.length)}` : cwd;
  return (width) => [
    `  ${bold("akan code")}  ${dim(fitEnd(safeLine(folder), width - 13))}`,
    `  ${dim(fitParts(["/help", "@ file or module", "! shell", "Ctrl+J new line", "Ctrl+C quit"], width - 2))}`,
  ];
}

export function userBlock(text: string, images = 0): Block {
  const words = folded(PROMPT, text, MESSAGE_LINES, bold);
  const note = images > 0 ? [dim(`  ↳ ${count(images, "image")} attached`)] : [];
  return (width, detail) => [...words(width, detail), ...note];
}

/** What the model was told without the user typing it. */
export function asideBlock(text: string): Block {
  return folded("  ", text, ASIDE_LINES, dim);
}

export function thinkingBlock(text: string): Block {
  return (width, { showsThinking }) =>
    showsThinking && text.trim() ? hang("  ", safe(text.trim()), width, (line) => dim(italic(line))) : [];
}

export function answersBlock(text: string): Block {
  return (width) => hang(cyan("? "), safe(text), width);
}

export function noticeBlock(level: Level, message: string): Block {
  const { mark, style } = LEVELS[level];
  return (width) => hang(mark, safe(message), width, style);
}

export function findingsBlock(level: Level, title: string, findings: readonly Diagnostic[]): Block {
  return (width, detail) => {
    const shown = detail.isExpanded ? findings : findings.slice(0, SHOWN_FINDINGS);
    const hidden = findings.length - shown.length;
    return [
      ...noticeBlock(level, title)(width, detail),
      ...shown.flatMap((finding) => [
        ...hang(`  ${LEVELS[finding.severity].mark}`, safe(finding.message), width),
        ...hang("    ", safeLine([locationOf(finding), finding.code].filter(Boolean).join(" · ")), width, dim),
      ]),
      ...(hidden > 0 ? [`  ${foldNote(hidden, "more finding")}`] : []),
    ];
  };
}

/** Names beside their descriptions, or above them on a narrow screen. */
export function listBlock(title: string, items: readonly (readonly [name: string, description: string])[]): Block {
  const rows = items.map(([name, description]) => [safeLine(name), safe(description)] as const);
  const column = Math.min(WIDEST_NAME, Math.max(0, ...rows.map(([name]) => visibleWidth(name)))) + 2;
  return (width) => [
    `  ${bold(title)}`,
    ...rows.flatMap(([name, description]) =>
      width - column < NARROWEST_DESCRIPTION || visibleWidth(name) >= column
        ? [...hang("  ", name, width, cyan), ...hang("    ", description, width)]
        : hang(`  ${cyan(pad(name, column))}`, description, width),
    ),
  ];
}
