import { svgElement } from "./dom";
import type { Box, Point, Wire } from "./scene";
import { HEAD_HEIGHT, ROW_HEIGHT } from "./scene";

const LOOP = 44;

/** A relation starts at its field's row, and every wire ends at a card's head. */
function heightOn({ node, y, height }: Box, field?: string | null): number {
  const row = node.fields?.findIndex(({ name }) => name === field) ?? -1;
  return y + (row === -1 ? Math.min(height, HEAD_HEIGHT) / 2 : HEAD_HEIGHT + 6 + (row + 0.5) * ROW_HEIGHT);
}

function curveThrough([first, ...rest]: [Point, ...Point[]]): string {
  let last = first;
  const curves = rest.map((point) => {
    const middle = (last.x + point.x) / 2;
    const curve = `C${middle} ${last.y} ${middle} ${point.y} ${point.x} ${point.y}`;
    last = point;
    return curve;
  });
  return `M${first.x} ${first.y}${curves.join("")}`;
}

export function wireOf({ edge, via, isQuiet }: Wire, from: Box, to: Box): SVGElement {
  const [startY, endY] = [heightOn(from, edge.kind === "field" ? edge.label : undefined), heightOn(to)];
  const [fromRight, toRight] = [from.x + from.width, to.x + to.width];
  const isForward = to.x >= fromRight;
  const isBackward = toRight <= from.x;
  const start = { x: isBackward ? from.x : fromRight, y: startY };
  const end = { x: isForward ? to.x : toRight, y: endY };
  const turn = Math.max(fromRight, toRight) + LOOP;
  const line =
    isForward || isBackward
      ? curveThrough([start, ...via, { x: end.x + (isForward ? -6 : 6), y: endY }])
      : `M${start.x} ${startY}C${turn} ${startY} ${turn} ${endY} ${end.x + 6} ${endY}`;
  const back = isForward ? -7 : 7;
  const classes = [
    "wire",
    to.node.kind,
    edge.label === "extends" && edge.kind === "uses" && "extends",
    edge.change,
    isQuiet && "quiet",
  ];
  return svgElement(
    "g",
    { class: classes.filter(Boolean).join(" ") },
    svgElement("path", { class: "line", d: line }),
    svgElement("path", { class: "tip", d: `M${end.x} ${endY}l${back} -3.5v7z` }),
  );
}
