// The graph with its indexes, and the texts of the chosen language.

import type { GraphEdge, GraphNode } from "../../../domain/symbols/graph/graph";
import { isDataNode } from "../../../domain/symbols/graph/graph";
import type { PageData } from "../../../domain/symbols/graph/page-format";
import type { PhraseKey } from "./words";
import { wordsIn } from "./words";

/** What the page shows. It is kept in the address, so the browser's Back button works. */
export interface ViewState {
  view: "overview" | "models" | "changes" | "module" | "paths";
  owner?: string;
  module?: string;
  /** The node whose paths are shown. */
  node?: string;
  selected?: string;
}

export class Atlas {
  readonly byId: Map<string, GraphNode>;
  readonly dataNodes: GraphNode[];
  readonly languages: string[];
  language: string;
  private readonly outgoing: Map<string, GraphEdge[]>;
  private readonly incoming: Map<string, GraphEdge[]>;
  private readonly labels: Map<string, Map<string, string>>;

  constructor(
    readonly data: PageData,
    preferred: string,
  ) {
    const { nodes, edges } = data.graph;
    this.byId = new Map(nodes.map((node) => [node.id, node]));
    this.dataNodes = nodes.filter(isDataNode);
    this.outgoing = Map.groupBy(edges, ({ from }) => from);
    this.incoming = Map.groupBy(edges, ({ to }) => to);
    this.labels = new Map(data.labels.map(({ language, texts }) => [language, new Map(texts)]));
    this.languages = [...new Set(["en", "ko", ...this.labels.keys()])];
    this.language = this.languages.find((known) => preferred.split("-")[0] === known.split("-")[0]) ?? "en";
  }

  get words(): Record<PhraseKey, string> {
    return wordsIn(this.language);
  }

  label(key: string): string | undefined {
    return this.labels.get(this.language)?.get(key);
  }

  /** For a search, which finds a label in any language. */
  everyLabel(key: string): string[] {
    return [...this.labels.values()].flatMap((texts) => texts.get(key) ?? []);
  }

  from(id: string): GraphEdge[] {
    return this.outgoing.get(id) ?? [];
  }

  into(id: string): GraphEdge[] {
    return this.incoming.get(id) ?? [];
  }

  nodes(ids: Iterable<string>): GraphNode[] {
    return [...ids].flatMap((id) => this.byId.get(id) ?? []);
  }

  /** The nodes that lead to `starts`, or that they lead to. The walk ends at any data node that is not a start. */
  reach(starts: readonly string[], direction: "users" | "used"): Set<string> {
    const [reached, first] = [new Set(starts), new Set(starts)];
    for (const id of reached) {
      const node = this.byId.get(id);
      if (node && isDataNode(node) && !first.has(id)) continue;
      if (direction === "users") for (const { from } of this.into(id)) reached.add(from);
      else for (const { to } of this.from(id)) reached.add(to);
    }
    return reached;
  }

  /** The best place to see a node in. */
  placeOf({ id, owner, module, kind }: GraphNode): ViewState {
    return owner && module && kind !== "guard"
      ? { view: "module", owner, module, selected: id }
      : { view: "paths", node: id, selected: id };
  }
}
