// Marks what was added, removed and changed between two graphs. Moved or reformatted code is no change.

import type { Project } from "../../project/project";
import { keyOf } from "../../project/query-keys";
import { shortDigest } from "../../text/digest";
import { codeDigest } from "../code-digest";
import type { BuiltGraph } from "./build-graph";
import { buildGraph } from "./build-graph";
import type { Graph, GraphEdge, GraphField, GraphNode, Mark } from "./graph";

class Side {
  readonly built: BuiltGraph;
  readonly byId: Map<string, GraphNode>;

  constructor(readonly project: Project) {
    this.built = buildGraph(project);
    this.byId = new Map(this.built.graph.nodes.map((node) => [node.id, node]));
  }

  digest(node: GraphNode): string {
    const { project } = this;
    project.dropIfLarge();
    const extent = this.built.extents.get(node.id);
    const code = extent && node.at ? codeDigest(project, node.at.file, extent) : "";
    const fields = (node.fields ?? []).map((field) => keyOf(field.name, this.fieldDigest(field))).sort();
    return shortDigest(JSON.stringify([code, node.detail, node.values, fields]));
  }

  fieldDigest({ name, at, type, array, optional, declaredIn, flags }: GraphField): string {
    const owner = this.project.outline(at.file)?.models.find((model) => model.name === declaredIn);
    const spans = Object.entries(owner?.builder?.object.items.find((field) => field.name === name)?.optionSpans ?? {});
    const options = spans.map(([key, span]) => keyOf(key, codeDigest(this.project, at.file, span))).sort();
    return shortDigest(JSON.stringify([type, array, optional, declaredIn, flags, options]));
  }
}

function markFields(before: Side, after: Side, old: GraphNode, now: GraphNode): GraphField[] | undefined {
  const earlier = new Map(old.fields?.map((field) => [field.name, field]));
  const kept = now.fields?.map((field): GraphField => {
    const known = earlier.get(field.name);
    earlier.delete(field.name);
    if (!known) return { ...field, change: "added" };
    return before.fieldDigest(known) === after.fieldDigest(field) ? field : { ...field, change: "changed" };
  });
  return kept && [...kept, ...[...earlier.values()].map((field): GraphField => ({ ...field, change: "removed" }))];
}

/** Maps old id to new id, for each node that has moved to another file or app. */
function movedIds(before: Side, after: Side): Map<string, string> {
  const onlyIn = (side: Side, other: Side): GraphNode[] =>
    [...side.byId.values()].filter(({ id }) => !other.byId.has(id));
  const [gone, fresh] = [onlyIn(before, after), onlyIn(after, before)];
  const names = new Set(gone.map(({ kind, name }) => keyOf(kind, name)));
  const key = (side: Side, node: GraphNode): string => keyOf(node.kind, node.name, side.digest(node));
  const arrived = new Map(
    fresh.filter(({ kind, name }) => names.has(keyOf(kind, name))).map((node) => [key(after, node), node.id]),
  );
  const moved = new Map<string, string>();
  for (const node of arrived.size > 0 ? gone : []) {
    const found = key(before, node);
    const id = arrived.get(found);
    if (id) moved.set(node.id, id);
    arrived.delete(found);
  }
  return moved;
}

function edgeKey({ from, to, kind, label }: GraphEdge): string {
  return keyOf(from, to, kind, label ?? "");
}

function markEdges(
  earlier: readonly GraphEdge[],
  later: readonly GraphEdge[],
  moved: ReadonlyMap<string, string>,
): GraphEdge[] {
  const gone = new Map<string, GraphEdge>();
  for (const edge of earlier) {
    const renamed = { ...edge, from: moved.get(edge.from) ?? edge.from, to: moved.get(edge.to) ?? edge.to };
    gone.set(edgeKey(renamed), renamed);
  }
  const kept = later.map((edge): GraphEdge => (gone.delete(edgeKey(edge)) ? edge : { ...edge, change: "added" }));
  return [...kept, ...[...gone.values()].map((edge): GraphEdge => ({ ...edge, change: "removed" }))];
}

function filesOf({ at, fields = [] }: GraphNode): string[] {
  return [at, ...fields.map((field) => field.at)].flatMap((place) => (place ? [place.file] : []));
}

/** The whole graph, with what is gone put back in. `changed` has each file that differs. */
export function changeMap(earlier: Project, later: Project, changed: ReadonlyMap<string, Mark>): Graph {
  const [after, before] = [new Side(later), new Side(earlier)];
  const moved = movedIds(before, after);
  const arrived = new Set(moved.values());
  const nodes = after.built.graph.nodes.map((now): GraphNode => {
    const old = before.byId.get(now.id);
    if (!old) return arrived.has(now.id) ? now : { ...now, change: "added" };
    const isTouched = [...filesOf(old), ...filesOf(now)].some((file) => changed.has(file));
    if (!isTouched && keyOf(...old.detail, ...(old.values ?? [])) === keyOf(...now.detail, ...(now.values ?? [])))
      return now;
    const digest = after.digest(now);
    return digest === before.digest(old)
      ? now
      : { ...now, fields: markFields(before, after, old, now), digest, change: "changed" };
  });
  for (const old of before.byId.values()) {
    // The nodes of a file that does not parse are not known to be gone.
    const isUnknown = old.at && changed.get(old.at.file) === "changed" && !later.outline(old.at.file);
    if (!after.byId.has(old.id) && !moved.has(old.id))
      nodes.push(isUnknown ? old : { ...old, change: old.owner ? "removed" : undefined });
  }
  const marked = nodes.filter((node) => {
    // The framework's guards are there whether or not anything names them.
    if (node.owner === null) node.change = undefined;
    return node.change;
  });
  const mapped = new Set(
    marked.flatMap(({ at, fields = [] }) => [at?.file, ...fields.map((field) => field.change && field.at.file)]),
  );
  const counted = (mark: Mark): number => marked.filter(({ change }) => change === mark).length;
  return {
    ...after.built.graph,
    nodes,
    edges: markEdges(before.built.graph.edges, after.built.graph.edges, moved),
    summary: { added: counted("added"), removed: counted("removed"), changed: counted("changed") },
    unmapped: [...changed].flatMap(([file, change]) => (mapped.has(file) ? [] : [{ file, change }])),
  };
}
