// The graph as its readers get it. An edge leads from the user to the thing used.

import type { At } from "../location";

/** From the pages down to the data. */
export const NODE_KINDS = [
  "route",
  "layout",
  "component",
  "action",
  "slice",
  "endpoint",
  "internal",
  "guard",
  "method",
  "adaptor",
  "query",
  "model",
  "scalar",
  "enum",
] as const;
export type NodeKind = (typeof NODE_KINDS)[number];
export type EdgeKind = "field" | "guard" | "calls" | "fetches" | "uses" | "plugs" | "binds" | "wraps";
export type Mark = "added" | "removed" | "changed";

export interface GraphField {
  name: string;
  type: string | null;
  array: boolean;
  optional: boolean;
  /** The id of the model, the scalar or the enum that it holds. */
  ref: string | null;
  declaredIn: string;
  at: At;
  /** `hidden`, `secret`, `visual`, `resolve`, `light` and `map`. */
  flags?: string[];
  change?: Mark;
}

export interface GraphNode {
  id: string;
  kind: NodeKind;
  name: string;
  /** The name with what tells it from its namesakes, such as `plant.ripen`. */
  label: string;
  /** The folder of its app or lib; null for the framework's guards. */
  owner: string | null;
  module: string | null;
  /** Short lines about it, such as an endpoint's arguments. */
  detail: string[];
  at: At | null;
  fields?: GraphField[];
  values?: string[];
  /** Who may call an endpoint or a slice. */
  access?: "public" | "guarded" | "closed" | "unknown";
  /** The framework generates it. */
  generated?: true;
  digest?: string;
  change?: Mark;
}

export interface GraphEdge {
  from: string;
  to: string;
  kind: EdgeKind;
  label: string | null;
  count: number;
  at: At | null;
  change?: Mark;
}

export interface Graph {
  version: 1;
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** The files that could not be read, and whose nodes are missing. */
  notChecked?: string[];
  /** The fork point that the `change` marks refer to. */
  since?: string;
  summary?: Record<Mark, number>;
  /** Changed files that changed no node. */
  unmapped?: { file: string; change: Mark }[];
}

export function nodeId(kind: NodeKind, owner: string | null, label: string): string {
  return `${kind}:${owner ?? "akanjs"}:${label}`;
}

export function isDataNode({ kind }: GraphNode): boolean {
  return kind === "model" || kind === "scalar" || kind === "enum";
}

/** The same graph with some of its nodes, and the edges between those. */
export function subgraph(graph: Graph, isKept: (node: GraphNode) => boolean): Graph {
  const nodes = graph.nodes.filter(isKept);
  const ids = new Set(nodes.map(({ id }) => id));
  return { ...graph, nodes, edges: graph.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}

/** Some nodes, and their neighbours through the edges that touch them. */
export function neighbourhood(graph: Graph, isInside: (node: GraphNode) => boolean): Graph {
  const inside = new Set(graph.nodes.filter(isInside).map(({ id }) => id));
  const edges = graph.edges.filter(({ from, to }) => inside.has(from) || inside.has(to));
  const touched = new Set(edges.flatMap(({ from, to }) => [from, to]));
  return { ...graph, nodes: graph.nodes.filter(({ id }) => inside.has(id) || touched.has(id)), edges };
}
