// The graph as a tree: apps and libs, their modules, and each node with what it uses.

import { addTo } from "../../../domain/groups";
import type { Graph, GraphEdge, GraphField, GraphNode, Mark } from "../../../domain/symbols/graph/graph";
import { isDataNode, NODE_KINDS } from "../../../domain/symbols/graph/graph";
import type { GraphOverview } from "../../../domain/symbols/graph/overview";
import { onOneLine } from "../../../domain/text/markdown";
import { widthOf } from "../../../domain/text/width";
import { count } from "../../../domain/text/words";
import type { Colour, Paint } from "../terminal";
import { gapLines } from "./api";

interface Tree {
  kind?: string;
  title: string;
  change?: Mark;
  /** Printed after the title. A long line wraps between items. */
  items?: string[];
  children?: Tree[];
}

export interface GraphOutline {
  trees: Tree[];
  footer: string[];
  notChecked: string[];
}

const SIGNS: Record<Mark, [string, Colour]> = {
  added: ["+", "green"],
  removed: ["-", "red"],
  changed: ["~", "yellow"],
};

function groupedBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

function signed(text: string, change: Mark | undefined): string {
  return change ? SIGNS[change][0] + text : text;
}

function listed(items: readonly string[], opening = ""): string[] {
  return items.map((item, at) => `${at === 0 ? opening : ""}${item}${at < items.length - 1 ? "," : ""}`);
}

function fieldItem({ name, type, array, optional, ref, change }: GraphField): string {
  return signed(`${name}${optional ? "?" : ""}${ref ? `: ${array ? `[${type}]` : type}` : ""}`, change);
}

/** An action, an endpoint and a method often share a name, so such a label is prefixed with its kind. */
function referenceTo(node: GraphNode | undefined): string {
  const { kind, label = "" } = node ?? {};
  return node && (isDataNode(node) || kind === "component") ? label : `${kind} ${label}`;
}

function nodeTree(node: GraphNode, edges: readonly GraphEdge[], byId: ReadonlyMap<string, GraphNode>): Tree {
  const { kind, module, label, change, fields, values, detail, access } = node;
  const title = module && label.startsWith(`${module}.`) ? label.slice(module.length + 1) : label;
  if (fields || values) return { kind, title, change, items: listed(values ?? fields?.map(fieldItem) ?? []) };
  const used = edges.flatMap(({ to, kind, change }) =>
    kind === "guard" ? [] : [signed(referenceTo(byId.get(to)), change)],
  );
  return {
    kind,
    title,
    change,
    items: [...(access ? [`[${detail.at(-1)}]`] : []), ...listed([...new Set(used)], "→ ")],
  };
}

/** The generated endpoints share one line, unless they have changed. */
function groupTrees(nodes: readonly GraphNode[], treeOf: (node: GraphNode) => Tree): Tree[] {
  const generated = nodes.filter((node) => node.generated && !node.change);
  const verbOf = ({ name, module }: GraphNode): string =>
    name === module ? "get" : (/^[a-z]+/.exec(name)?.[0] ?? "list");
  const items = [...groupedBy(generated, ({ detail }) => detail.at(-1) ?? "")].map(
    ([guards, alike]) => `${alike.map(verbOf).join(" ")} [${guards}]`,
  );
  const rest = nodes
    .filter((node) => !generated.includes(node))
    .sort((a, b) => NODE_KINDS.indexOf(a.kind) - NODE_KINDS.indexOf(b.kind));
  return [...rest.map(treeOf), ...(items.length > 0 ? [{ kind: "generated", title: "", items: listed(items) }] : [])];
}

function inOrder(trees: Tree[]): Tree[] {
  return trees.sort((a, b) => (a.title < b.title ? -1 : 1));
}

const COUNTED = ["field", "route", "component", "action", "slice", "endpoint", "method"] as const;

/** One line for each module. */
export function outlineOfOverview({ nodes, groups, notChecked }: GraphOverview): GraphOutline {
  const trees = [...groupedBy(groups, ({ owner }) => owner)].map(([title, owned]): Tree => {
    const children = owned.map(({ module, counts }) => ({
      title: module ?? "(shared)",
      items: listed(COUNTED.flatMap((kind) => (counts[kind] ? [count(counts[kind], kind)] : []))),
    }));
    return { title, children: inOrder(children) };
  });
  return { trees, footer: [`${count(nodes, "node")}. For those of one module: --module <name>`], notChecked };
}

export function outlineOf({ nodes, edges, summary, since, unmapped = [], notChecked = [] }: Graph): GraphOutline {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const outgoing = groupedBy(edges, ({ from }) => from);
  const treeOf = (node: GraphNode): Tree => nodeTree(node, outgoing.get(node.id) ?? [], byId);
  const groupOf = ({ module, kind }: GraphNode): string =>
    module ?? (kind === "route" || kind === "layout" ? "(pages)" : "(shared)");
  const owners = groupedBy(
    nodes.filter(({ owner }) => owner),
    ({ owner }) => owner ?? "",
  );
  const trees = [...owners].map(([owner, owned]): Tree => {
    const groups = [...groupedBy(owned, groupOf)].map(([title, members]) => ({
      title,
      children: groupTrees(members, treeOf),
    }));
    return { title: owner, children: inOrder(groups) };
  });
  if (unmapped.length > 0)
    trees.push({
      title: "Changed files without a changed node",
      children: unmapped.map(({ file, change }) => ({ title: file, change })),
    });
  const footer = summary
    ? `Since ${since}: ${summary.added} added, ${summary.removed} removed, ${summary.changed} changed.`
    : `${count(nodes.length, "node")}, ${count(edges.length, "edge")}.`;
  return { trees, footer: [footer], notChecked };
}

export function graphView({ trees, footer, notChecked }: GraphOutline, paint: Paint, columns: number): string {
  const lines: string[] = [];
  const draw = ({ kind, title, change, items = [], children = [] }: Tree, branch: string, stem: string): void => {
    const [sign, colour] = change ? SIGNS[change] : [];
    const head: [string | undefined, Colour | undefined][] = [
      [sign, colour],
      [kind, "dim"],
      [onOneLine(title), colour ?? (kind ? "cyan" : "bold")],
    ];
    const shown = head.filter(([text]) => text);
    let line = branch + shown.map(([text = "", hue]) => paint(text, hue)).join(" ");
    let width = widthOf(branch + shown.map(([text]) => text).join(" "));
    for (const item of items.map(onOneLine)) {
      if (width + 1 + widthOf(item) > columns) {
        lines.push(line);
        line = `${stem} `;
        width = line.length;
      }
      line += ` ${paint(item)}`;
      width += 1 + widthOf(item);
    }
    lines.push(line);
    for (const [at, child] of children.entries()) {
      const isLast = at === children.length - 1;
      draw(child, stem + (isLast ? "└─ " : "├─ "), stem + (isLast ? "   " : "│  "));
    }
  };
  for (const tree of trees) {
    draw(tree, "", "");
    lines.push("");
  }
  return [...lines, ...gapLines(notChecked, paint), ...footer].join("\n");
}
