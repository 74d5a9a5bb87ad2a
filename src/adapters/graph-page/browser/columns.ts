// Sets the vertical position of the cards in each column, and routes wires through the gaps between cards.

import type { Box, Point, Size, Wire } from "./scene";

/** A card, or a gap that wires pass through. */
type Slot = Point & Size;

const [ROW_GAP, SWEEPS] = [12, 8];
/** Pulls each slot towards the vertical middle, which keeps the picture from growing tall. */
const GRAVITY = 0.92;

/** Puts each slot as near to its wanted `y` as it can without overlap. Slots that collide move as one group. */
function stack(column: Slot[], wanted: (slot: Slot) => number): void {
  const ordered = column.map((slot) => ({ slot, top: wanted(slot) - slot.height / 2 }));
  ordered.sort((a, b) => a.top + a.slot.height / 2 - (b.top + b.slot.height / 2));
  const runs: { slots: Slot[]; top: number; height: number }[] = [];
  for (const { slot, top } of ordered) {
    let run = { slots: [slot], top, height: slot.height + ROW_GAP };
    for (let above = runs.at(-1); above && above.top + above.height > run.top; above = runs.at(-1)) {
      const slots = [...above.slots, ...run.slots];
      const sum = above.top * above.slots.length + (run.top - above.height) * run.slots.length;
      run = { slots, top: sum / slots.length, height: above.height + run.height };
      runs.pop();
    }
    runs.push(run);
  }
  for (let { slots, top } of runs)
    for (const slot of slots) {
      slot.y = top;
      top += slot.height + ROW_GAP;
    }
}

function middle({ y, height }: Slot): number {
  return y + height / 2;
}

/** Sets each card's `y`, starting at `top`, and each wire's `via`. Returns where the lowest slot ends. */
export function arrange(cards: readonly Box[][], wires: readonly Wire[], top: number): number {
  const columns: Slot[][] = cards.map((column) => [...column]);
  const places = new Map(cards.flatMap((column, at) => column.map((box) => [box.node.id, { box, at }] as const)));
  const neighbours = new Map<Slot, Set<Slot>>();
  const gaps = new Map<string, Slot>();
  const routes = wires.map(({ edge, isQuiet }) => {
    const [from, to] = [places.get(edge.from), places.get(edge.to)];
    if (!from || !to || isQuiet || to.at <= from.at) return [];
    // Wires to one card share their gaps, and so run as one.
    const passed = cards.slice(from.at + 1, to.at).map((column, step) => {
      const at = from.at + 1 + step;
      const gap = gaps.get(`${at} ${edge.to}`) ?? {
        x: column[0]?.x ?? 0,
        y: 0,
        width: Math.max(...column.map(({ width }) => width)),
        height: 0,
      };
      if (!gaps.has(`${at} ${edge.to}`)) columns[at]?.push(gap);
      gaps.set(`${at} ${edge.to}`, gap);
      return gap;
    });
    let last: Slot = from.box;
    for (const slot of [...passed, to.box]) {
      neighbours.set(last, (neighbours.get(last) ?? new Set<Slot>()).add(slot));
      neighbours.set(slot, (neighbours.get(slot) ?? new Set<Slot>()).add(last));
      last = slot;
    }
    return passed;
  });
  // Cards that no wire joins to another column stay together, below the others.
  const loose = columns.map((column) => column.filter((slot) => !neighbours.has(slot)));
  for (const [at, column] of columns.entries()) columns[at] = column.filter((slot) => neighbours.has(slot));
  for (const column of columns) stack(column, () => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    for (const column of sweep % 2 === 0 ? columns : columns.toReversed())
      stack(column, (slot) => {
        const others = [...(neighbours.get(slot) ?? [slot])];
        return (GRAVITY * others.reduce((sum, other) => sum + middle(other), 0)) / others.length;
      });
  for (const [at, column] of columns.entries()) {
    const rest = loose[at] ?? [];
    const bottom = Math.max(-Infinity, ...column.map(({ y, height }) => y + height));
    stack([...column, ...rest], (slot) => (neighbours.has(slot) ? middle(slot) : column.length > 0 ? bottom : 0));
  }
  const slots = [...columns, ...loose].flat();
  const highest = Math.min(...slots.map(({ y }) => y));
  for (const slot of slots) slot.y = Math.round(slot.y - highest + top);
  for (const [at, wire] of wires.entries())
    wire.via = (routes[at] ?? []).flatMap(({ x, y, width }) => [
      { x, y },
      { x: x + width, y },
    ]);
  return Math.max(0, ...slots.map(({ y, height }) => y + height));
}
