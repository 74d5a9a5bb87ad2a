import type { GraphEdge, GraphNode } from "../../../domain/symbols/graph/graph";
import { isDataNode } from "../../../domain/symbols/graph/graph";
import type { PhraseKey } from "./words";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {
  node: GraphNode;
  /** The card is shown only because it is connected to a node that the user asked for. */
  isNeighbour?: boolean;
}

export interface Wire {
  edge: GraphEdge;
  /** Points that route the wire around other cards. */
  via: Point[];
  /** The wire is shown only while the card at one of its ends is traced: selected, hovered or focused. */
  isQuiet?: boolean;
}

/** Cards with their places, and the wires between them. */
export interface Scene extends Size {
  boxes: Box[];
  wires: Wire[];
  lanes: { title: PhraseKey; x: number; width: number }[];
  leftOut?: number;
}

// The styles give cards these same measures.
export const HEAD_HEIGHT = 52;
export const ROW_HEIGHT = 24;
export const DATA_WIDTH = 272;

export function sizeOf(node: GraphNode): Size {
  if (!isDataNode(node)) return { width: node.access || node.kind === "internal" ? 232 : 196, height: 48 };
  const rows = (node.fields ?? node.values ?? []).length;
  return { width: DATA_WIDTH, height: HEAD_HEIGHT + (rows > 0 ? rows * ROW_HEIGHT + 12 : 0) };
}
