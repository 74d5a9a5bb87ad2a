// The panel beside the board.

import type { GraphEdge, GraphNode } from "../../../domain/symbols/graph/graph";
import type { Atlas, ViewState } from "./atlas";
import { accessChip, markChip, rowsOf } from "./cards";
import type { Child } from "./dom";
import { button, element, named } from "./dom";

const MOST_LINKS = 200;

function linkList(
  atlas: Atlas,
  title: string,
  edges: GraphEdge[],
  end: "from" | "to",
  open: (node: GraphNode) => void,
): Child {
  const ends = new Map(edges.map((edge) => [edge[end], edge.change]));
  const links = atlas
    .nodes(ends.keys())
    .slice(0, MOST_LINKS)
    .map((node) =>
      button(
        `link ${node.kind}`,
        () => open(node),
        element("span", "kind-word", atlas.words[node.kind]),
        element("span", "text", node.label),
        markChip(atlas, ends.get(node.id)),
      ),
    );
  const rest = ends.size > links.length && element("p", "counts", `${atlas.words.leftOut} ${ends.size - links.length}`);
  return links.length > 0 && element("section", "", element("h3", "", `${title} ${ends.size}`), ...links, rest);
}

export interface PanelActions {
  go(place: ViewState): void;
  open(node: GraphNode): void;
  close(): void;
}

export function detailsOf(
  atlas: Atlas,
  node: GraphNode,
  place: ViewState,
  { go, open, close }: PanelActions,
): HTMLElement {
  const { words } = atlas;
  const { id, kind, at, owner, module, detail, access } = node;
  const rows = rowsOf(atlas, node);
  const texts = [atlas.label(id), atlas.label(`${id}?`)].filter(Boolean).join(" — ");
  const signature = access ? detail[0] : detail.join(", ");
  const isElsewhere = owner && module && (place.view !== "module" || place.module !== module || place.owner !== owner);
  return element(
    "aside",
    `details ${kind}`,
    named(button("close", close, "×"), words.close),
    element("div", "sub", element("span", "kind-word", words[kind]), markChip(atlas, node.change), accessChip(node)),
    element("h2", "", node.label),
    texts && element("p", "", texts),
    signature && element("code", "signature", signature),
    at && element("code", "place", `${at.file}:${at.line}`),
    element(
      "div",
      "buttons",
      place.node !== id && button("plain", () => go({ view: "paths", node: id, selected: id }), words.paths),
      isElsewhere && button("plain", () => go(atlas.placeOf(node)), words.openModule),
    ),
    rows.length > 0 && element("section", "rows", ...rows),
    linkList(atlas, words.uses, atlas.from(id), "to", open),
    linkList(atlas, words.usedBy, atlas.into(id), "from", open),
  );
}

/** A short line that opens to a list. */
export function notice(title: string, lines: readonly Child[][]): Child {
  const items = lines.map((line) => element("li", "", ...line));
  return (
    lines.length > 0 &&
    element("details", "notice", element("summary", "", `${title} ${lines.length}`), element("ul", "", ...items))
  );
}
