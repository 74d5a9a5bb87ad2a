// Joins what each folder has stored into one graph.

import { childPath, isWithin, parentPath } from "../../project/paths";
import type { Project } from "../../project/project";
import type { Span } from "../../syntax/outline";
import type { ApiField, ApiType, DeclaredEndpoint, ModuleApi } from "../api/declared";
import { accessOf, endpointsOf, guardsLabel } from "../api/endpoints";
import { moduleApi } from "../api/module-api";
import { refusesUnguarded, unreadableProblem } from "../api/served";
import { typeLabel } from "../api/types";
import type { At } from "../location";
import type { StoredHolder } from "./folder-links";
import { layoutsAround, linkedFolders } from "./folder-links";
import type { EdgeKind, Graph, GraphEdge, GraphField, GraphNode, NodeKind } from "./graph";
import { nodeId } from "./graph";
import { isHelper } from "./identity";

export interface BuiltGraph {
  graph: Graph;
  /** Where each node that has code of its own stands in its file. */
  extents: Map<string, Span>;
}

function signature(endpoint: DeclaredEndpoint): string[] {
  const { kind, args, returns } = endpoint;
  const given = args.map(({ name, type, optional }) => `${name}${optional ? "?" : ""}: ${typeLabel(type)}`);
  return [`${kind}(${given.join(", ")})${returns ? `: ${typeLabel(returns)}` : ""}`, guardsLabel(endpoint)];
}

class GraphBuilder {
  readonly nodes = new Map<string, GraphNode>();
  readonly extents = new Map<string, Span>();
  readonly edges: GraphEdge[] = [];
  private readonly holders = new Map<string, { file: string; holder: StoredHolder }>();
  /** The targets of each node's edges that come from declarations, so that a use in its code adds no second edge. */
  private readonly stated = new Map<string, Set<string>>();
  private readonly owners = new Map<string, string | null>();
  private readonly isStrict: boolean;

  constructor(private readonly project: Project) {
    this.isStrict = refusesUnguarded(project);
  }

  addHolder(owner: string, module: string | null, file: string, holder: StoredHolder): void {
    const { id, node, words } = holder;
    this.holders.set(id, { file, holder });
    if (!node) return;
    const [kind, name, line, column, start, end] = node;
    const label = id.slice(kind.length + owner.length + 2);
    const made = this.add(kind, owner, module, name, label, { file, line, column });
    if (kind === "enum") made.values = words;
    else if (words) made.detail = words;
    this.extents.set(id, { start, end });
  }

  addModule(owner: string, module: ModuleApi): void {
    const model = module.kind === "service" ? undefined : this.addModel(owner, module);
    const addEntry = (kind: NodeKind, name: string, entry: DeclaredEndpoint, isGenerated = false): void => {
      if (!isGenerated && !isWithin(module.folder, entry.at.file)) return;
      const label = `${module.name}.${name}`;
      const node =
        this.nodes.get(nodeId(kind, owner, label)) ?? this.add(kind, owner, module.name, name, label, entry.at);
      node.detail = signature(entry);
      node.access = accessOf(entry, this.isStrict);
      if (isGenerated) node.generated = true;
      for (const guard of entry.guards) {
        if (guard.isUnread) continue;
        const guardOwner = guard.at ? this.ownerOf(guard.at.file) : null;
        const id = nodeId("guard", guardOwner, guard.name);
        if (!this.nodes.has(id)) this.add("guard", guardOwner, null, guard.name, guard.name, guard.at ?? null);
        this.state(node.id, id, "guard", null, entry.at);
      }
      if (model && (isGenerated || kind === "slice")) this.state(node.id, model.id, "uses", null, entry.at);
    };
    for (const endpoint of endpointsOf(module)) {
      if (endpoint.origin !== "generated") continue;
      if (endpoint.slice === undefined) addEntry("endpoint", endpoint.name, endpoint, true);
      else if (endpoint.returns?.depth) addEntry("slice", "(root)", endpoint, true);
    }
    for (const slice of module.slices) addEntry("slice", slice.name, slice);
    for (const endpoint of module.endpoints) addEntry("endpoint", endpoint.name, endpoint);
  }

  state(from: string, to: string, kind: EdgeKind, label: string | null, at: At | null): void {
    this.stated.set(from, (this.stated.get(from) ?? new Set<string>()).add(to));
    this.edges.push({ from, to, kind, label, count: 1, at });
  }

  /** What a helper uses counts as used by each node that uses the helper. */
  addLinks(): void {
    for (const node of this.nodes.values()) {
      const own = this.holders.get(node.id);
      if (!own || node.fields) continue;
      if (node.kind === "query" && node.module)
        this.state(node.id, nodeId("model", node.owner, node.module), "uses", null, node.at);
      const found = new Map<string, GraphEdge>();
      const passed = new Set<string>();
      const follow = ({ links }: StoredHolder, from?: At): void => {
        for (const [to, kind, count, line, column] of links) {
          const at = from ?? { file: own.file, line, column };
          if (isHelper(to)) {
            const helper = passed.has(to) ? undefined : this.holders.get(to);
            passed.add(to);
            if (helper) follow(helper.holder, at);
          } else if (to !== node.id && !this.stated.get(node.id)?.has(to)) {
            const known = found.get(kind + to);
            if (known) known.count += count;
            else found.set(kind + to, { from: node.id, to, kind, label: null, count, at });
          }
        }
      };
      follow(own.holder);
      for (const edge of found.values()) this.edges.push(edge);
    }
  }

  private addModel(owner: string, module: ModuleApi): GraphNode {
    const kind = module.kind === "scalar" ? "scalar" : "model";
    const { name } = module;
    const node = this.nodes.get(nodeId(kind, owner, name)) ?? this.add(kind, owner, name, name, name, module.at);
    this.extents.delete(node.id);
    node.fields = module.fields.map((field) => this.fieldOf(field));
    for (const { name: label, ref, at } of node.fields) if (ref) this.state(node.id, ref, "field", label, at);
    for (const folder of module.extends)
      this.state(node.id, nodeId(kind, this.ownerOf(folder), name), "uses", "extends", node.at);
    return node;
  }

  private fieldOf({ name, type, kind, optional, declaredIn, isLight, at }: ApiField): GraphField {
    const flags = [kind !== "field" && kind, isLight && "light", type.isMap && "map"].filter(
      (flag) => typeof flag === "string",
    );
    return {
      name,
      type: type.name === "?" ? null : type.name,
      array: type.depth > 0,
      optional: optional ?? false,
      ref: this.nodeOfType(type),
      declaredIn,
      at,
      flags: flags.length > 0 ? flags : undefined,
    };
  }

  private nodeOfType({ model, ref, enum: values, name }: ApiType): string | null {
    const held = model ?? ref;
    if (held) return nodeId(model?.isScalar ? "scalar" : "model", this.ownerOf(held.folder), held.name);
    return values ? nodeId("enum", this.ownerOf(values.file), values.refName || name) : null;
  }

  private ownerOf(path: string): string | null {
    const folder = parentPath(path);
    if (!this.owners.has(folder)) this.owners.set(folder, this.project.scopeAt(folder)?.path ?? null);
    return this.owners.get(folder) ?? null;
  }

  private add(
    kind: NodeKind,
    owner: string | null,
    module: string | null,
    name: string,
    label: string,
    at: At | null,
  ): GraphNode {
    const node: GraphNode = { id: nodeId(kind, owner, label), kind, name, label, owner, module, detail: [], at };
    this.nodes.set(node.id, node);
    return node;
  }
}

export function buildGraph(project: Project): BuiltGraph {
  const folders = linkedFolders(project);
  const builder = new GraphBuilder(project);
  for (const { path, owner, module = null, files } of folders)
    for (const [name, holders] of Object.entries(files))
      for (const holder of holders) builder.addHolder(owner, module, childPath(path, name), holder);
  for (const { path, owner, module } of folders) {
    project.dropIfLarge();
    const api = module === undefined ? null : moduleApi(project, path);
    if (api) builder.addModule(owner, api);
  }
  for (const [id, layout] of layoutsAround(folders)) builder.state(id, layout, "wraps", null, null);
  builder.addLinks();
  const { nodes, edges, extents } = builder;
  const unreadable = folders.flatMap((folder) => folder.unreadable);
  const graph: Graph = {
    version: 1,
    nodes: [...nodes.values()],
    edges: edges.filter(({ to }) => nodes.has(to)),
    notChecked: unreadable.length > 0 ? unreadable.map(unreadableProblem) : undefined,
  };
  return { graph, extents };
}
