// The diagram of the models. Dagre lays out each connected group, and the groups are packed into rows.

import { Graph, layout } from "@dagrejs/dagre";
import type { GraphEdge, GraphNode } from "../../../domain/symbols/graph/graph";
import type { Atlas } from "./atlas";
import type { Point, Scene } from "./scene";
import { DATA_WIDTH, sizeOf } from "./scene";

/** Dagre's time grows much faster than the number of nodes. */
export const MOST_MODELS = 160;
/** A diagram with more nodes than this has no cards for enums. They then appear only as the types of fields. */
const ROOM_FOR_ENUMS = 20;
const GAP = 56;

function connectedGroups(nodes: readonly GraphNode[], edges: readonly GraphEdge[]): GraphNode[][] {
  const left = new Set(nodes.map(({ id }) => id));
  return nodes.flatMap(({ id }) => {
    if (!left.has(id)) return [];
    const group = new Set([id]);
    for (const member of group) {
      left.delete(member);
      for (const { from, to } of edges) if (from === member || to === member) group.add(from).add(to);
    }
    return [nodes.filter((node) => group.has(node.id))];
  });
}

function layOut(nodes: readonly GraphNode[], all: readonly GraphEdge[]): Scene {
  // Dagre uses node names as keys of plain objects, where some names are unsafe, so it gets numbers instead.
  const keys = new Map(nodes.map(({ id }, at) => [id, String(at)]));
  const key = (id: string): string => keys.get(id) ?? "";
  const edges = all.filter(({ from }) => keys.has(from));
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 28, ranksep: 88, edgesep: 12 });
  // Dagre stacks what it gets from the bottom up, and the targets should follow the order of the fields.
  for (const node of nodes) graph.setNode(key(node.id), sizeOf(node));
  for (const { from, to } of edges.toReversed()) if (from !== to) graph.setEdge(key(from), key(to), {});
  layout(graph);
  const boxes = nodes.map((node) => {
    const { x, y, width, height } = graph.node(key(node.id));
    return { node, x: x - width / 2, y: y - height / 2, width, height };
  });
  const wires = edges.map((edge) => {
    const points: Point[] = edge.from === edge.to ? [] : graph.edge(key(edge.from), key(edge.to)).points;
    // Every second point lies in a column of cards, which the wire crosses horizontally.
    const crossed = points.slice(2, -2).filter((_, at) => at % 2 === 0);
    const half = (Math.sign((points.at(-1)?.x ?? 0) - (points[0]?.x ?? 0)) * DATA_WIDTH) / 2;
    return {
      edge,
      via: crossed.flatMap(({ x, y }) => [
        { x: x - half, y },
        { x: x + half, y },
      ]),
    };
  });
  return { boxes, wires, lanes: [], width: graph.graph().width, height: graph.graph().height };
}

/** The models of one app or lib, with those that they hold; or all of them. */
export function modelsOf(atlas: Atlas, owner?: string): GraphNode[] {
  const own = atlas.dataNodes.filter((node) => (owner ?? node.owner) === node.owner).map(({ id }) => id);
  const nodes = atlas.nodes(new Set([...own, ...own.flatMap((id) => atlas.from(id).map(({ to }) => to))]));
  return nodes.length > ROOM_FOR_ENUMS ? nodes.filter(({ kind }) => kind !== "enum") : nodes;
}

export function modelScene(atlas: Atlas, owner: string | undefined, aspect: number): Scene {
  const all = modelsOf(atlas, owner);
  const nodes = all.slice(0, MOST_MODELS);
  const ids = new Set(nodes.map(({ id }) => id));
  const edges = nodes.flatMap(({ id }) => atlas.from(id)).filter(({ to }) => ids.has(to));
  const groups = connectedGroups(nodes, edges).map((group) => layOut(group, edges));
  groups.sort((a, b) => b.height - a.height);
  const area = groups.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0);
  const widest = Math.max(
    Math.sqrt(area * aspect),
    (groups[0]?.height ?? 0) * aspect,
    ...groups.map(({ width }) => width),
  );
  const scene: Scene = { boxes: [], wires: [], lanes: [], width: 0, height: 0, leftOut: all.length - nodes.length };
  const corners: Point[] = [{ x: 0, y: 0 }];
  const taken: (Point & { right: number; bottom: number })[] = [];
  for (const { boxes, wires, width, height } of groups) {
    const isFree = ({ x, y }: Point): boolean =>
      x + width <= widest &&
      taken.every(
        (other) => x >= other.right || y >= other.bottom || x + width + GAP <= other.x || y + height + GAP <= other.y,
      );
    const { x, y } = corners.sort((a, b) => a.y - b.y || a.x - b.x).find(isFree) ?? { x: 0, y: scene.height + GAP };
    const [right, bottom] = [x + width + GAP, y + height + GAP];
    taken.push({ x, y, right, bottom });
    corners.push({ x: right, y }, { x, y: bottom });
    const moved = <T extends Point>(point: T): T => ({ ...point, x: point.x + x, y: point.y + y });
    for (const box of boxes)
      scene.boxes.push({ ...moved(box), isNeighbour: owner !== undefined && box.node.owner !== owner });
    for (const { edge, via } of wires) scene.wires.push({ edge, via: via.map(moved) });
    scene.width = Math.max(scene.width, x + width);
    scene.height = Math.max(scene.height, y + height);
  }
  return scene;
}
