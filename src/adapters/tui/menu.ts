import { visibleWidth } from "./pi-tui";
import { bold, cyan, dim } from "./style";
import { fit, fitEnd, fitParts, pad, safeLine } from "./text";

const NARROWEST_DETAIL = 12;
const WIDE_SCREEN = 60;

export interface MenuChoice {
  label: string;
  detail?: string;
}

/** The index after an arrow key, wrapping at both ends. Undefined for any other key. */
export function stepped(key: string | undefined, selected: number, length: number): number | undefined {
  const step = key === "up" || key === "ctrl+p" ? -1 : key === "down" || key === "ctrl+n" ? 1 : 0;
  return step === 0 || length === 0 ? undefined : (selected + step + length) % length;
}

/** Drops the last part of a detail where only a few of its characters would fit. */
function fitDetail(detail: string, width: number): string {
  const whole = fitParts(detail.split(" · "), width);
  return width - visibleWidth(whole) < NARROWEST_DETAIL ? whole : fit(detail, width);
}

/** A window of at most `height` rows on a list, around the selected one. */
export function menuLines(choices: readonly MenuChoice[], selected: number, width: number, height: number): string[] {
  const room = choices.length > height ? Math.max(1, height - 1) : height;
  const first = Math.max(0, Math.min(selected - Math.floor(room / 2), choices.length - room));
  const rows = choices.slice(first, first + room).map(({ label, detail = "" }) => {
    const shorten = /^\S+\/\S+$/.test(label) ? fitEnd : fit;
    // On a wide screen, one long label must not push every detail out.
    const reserved = detail && width >= WIDE_SCREEN ? NARROWEST_DETAIL + 2 : 0;
    return { label: shorten(safeLine(label), width - 2 - reserved), detail: safeLine(detail) };
  });
  const column = Math.max(0, ...rows.map(({ label, detail }) => (detail ? visibleWidth(label) : 0))) + 2;
  const lines = rows.map(({ label, detail }, at) => {
    const detailRoom = width - 2 - column;
    const name = first + at === selected ? cyan(`❯ ${bold(label)}`) : `  ${label}`;
    return detail && detailRoom >= NARROWEST_DETAIL ? pad(name, column + 2) + dim(fitDetail(detail, detailRoom)) : name;
  });
  return choices.length > room ? [...lines, dim(`  ${selected + 1} of ${choices.length}`)] : lines;
}
