// A chain from the pages on the left to the data on the right, with one lane for each kind of node.

import type { GraphEdge, GraphNode, NodeKind } from "../../../domain/symbols/graph/graph";
import { isDataNode } from "../../../domain/symbols/graph/graph";
import type { Atlas } from "./atlas";
import { arrange } from "./columns";
import type { Box, Scene, Wire } from "./scene";
import { sizeOf } from "./scene";
import type { PhraseKey } from "./words";

/** A lane has several columns where its nodes use one another. */
const LANES: readonly [title: PhraseKey, kinds: NodeKind[], columns: number][] = [
  ["pages", ["route", "layout"], 2],
  ["components", ["component"], 3],
  ["actions", ["action"], 1],
  ["endpoints", ["slice", "endpoint", "internal"], 1],
  ["guards", ["guard"], 1],
  ["server", ["method", "adaptor", "query"], 3],
  ["data", ["model", "scalar", "enum"], 2],
];
const MOST_CARDS = 700;
/** A lane whose cards total less than this height stays one column, since a narrow picture is shown larger. */
const LOW_LANE = 720;
const [COLUMN_GAP, LANE_TOP] = [60, 44];

/** A node stands to the right of those that use it within the lane. */
function columnsOf(boxes: readonly Box[], edges: readonly GraphEdge[], most: number): Box[][] {
  if (boxes.reduce((sum, { height }) => sum + height, 0) < LOW_LANE) return boxes.length > 0 ? [[...boxes]] : [];
  const depths = new Map(boxes.map(({ node }) => [node.id, 0]));
  const inner = edges.filter(({ from, to }) => from !== to && depths.has(from) && depths.has(to));
  for (let depth = 1; depth < most; depth++)
    for (const { to } of inner.filter(({ from }) => depths.get(from) === depth - 1)) depths.set(to, depth);
  const columns = Array.from({ length: most }, (_, depth) => boxes.filter(({ node }) => depths.get(node.id) === depth));
  return columns.filter((column) => column.length > 0);
}

/** Whether to hide a wire until it is traced. Nearly everything uses its model, so those wires would hide the rest. */
function isQuiet(atlas: Atlas, { from, to, change }: GraphEdge): boolean {
  const [user, used] = [atlas.byId.get(from), atlas.byId.get(to)];
  if (!user || !used || change || !isDataNode(used) || isDataNode(user)) return false;
  return used.kind === "enum" || !(user.kind === "method" || user.kind === "query");
}

/** The endpoints' cards name their guards, so a guard has a card only where it was asked for. */
function laneScene(atlas: Atlas, own: readonly string[], around: Iterable<string>): Scene {
  const isOwn = new Set(own);
  const all = atlas.nodes(new Set([...own, ...around])).filter(({ id, kind }) => kind !== "guard" || isOwn.has(id));
  const boxes = all
    .slice(0, MOST_CARDS)
    .map((node): Box => ({ node, x: 0, y: 0, ...sizeOf(node), isNeighbour: !isOwn.has(node.id) }));
  const shown = new Set(boxes.map(({ node }) => node.id));
  const edges = [...shown].flatMap((id) => atlas.from(id)).filter(({ to }) => shown.has(to));
  const lanes: Scene["lanes"] = [];
  const columns: Box[][] = [];
  let x = 0;
  for (const [title, kinds, most] of LANES) {
    const start = x;
    for (const column of columnsOf(
      boxes.filter(({ node }) => kinds.includes(node.kind)),
      edges,
      most,
    )) {
      for (const box of column) box.x = x;
      x += Math.max(...column.map(({ width }) => width)) + COLUMN_GAP;
      columns.push(column);
    }
    if (x > start) lanes.push({ title, x: start, width: x - start - COLUMN_GAP });
  }
  const wires = edges.map((edge): Wire => ({ edge, via: [], isQuiet: isQuiet(atlas, edge) }));
  const height = arrange(columns, wires, LANE_TOP);
  return { boxes, wires, lanes, width: Math.max(0, x - COLUMN_GAP), height, leftOut: all.length - boxes.length };
}

function idsOf(nodes: readonly GraphNode[]): string[] {
  return nodes.map(({ id }) => id);
}

/** A module, what it uses directly, and everything that leads into it. */
export function moduleScene(atlas: Atlas, owner?: string, module?: string): Scene {
  const own = atlas.data.graph.nodes.filter((node) => node.owner === owner && node.module === module);
  const used = own.flatMap(({ id }) => atlas.from(id).map(({ to }) => to));
  const users = atlas.reach(idsOf(own.filter((node) => !isDataNode(node))), "users");
  return laneScene(atlas, idsOf(own), [...used, ...users]);
}

export function pathScene(atlas: Atlas, id: string): Scene {
  const scene = laneScene(atlas, [id], [...atlas.reach([id], "used"), ...atlas.reach([id], "users")]);
  for (const box of scene.boxes) box.isNeighbour = false;
  return scene;
}

export function changeScene(atlas: Atlas): Scene {
  const { nodes, edges } = atlas.data.graph;
  const rewired = edges.flatMap(({ from, change }) => (change ? [from] : []));
  const changed = [...new Set([...idsOf(nodes.filter(({ change }) => change)), ...rewired])];
  const neighbours = changed
    .flatMap((id) => [...atlas.from(id), ...atlas.into(id)])
    .flatMap(({ from, to }) => [from, to]);
  return laneScene(atlas, changed, neighbours);
}
