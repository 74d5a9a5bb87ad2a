// What the HTML page is given: the graph, with the dictionaries' labels in each language.

import { dictionaryOf } from "../../akan/labels";
import type { Module } from "../../akan/module";
import type { Project } from "../../project/project";
import type { Translation } from "../../syntax/outline";
import { lineageOf } from "../scope-names";
import type { Graph, GraphNode, NodeKind } from "./graph";
import { nodeId, subgraph } from "./graph";
import type { Labels, PageData, PageModule } from "./page-format";

const LABELLED_BY_STAGE: Readonly<Record<string, NodeKind>> = { query: "query", slice: "slice", endpoint: "endpoint" };

function addLabels(project: Project, module: Module, labels: Labels): void {
  const owner = module.scope.path;
  const model = nodeId(module.kind === "scalar" ? "scalar" : "model", owner, module.name);
  // A module's own labels come last, and so replace those that it inherits.
  for (const member of lineageOf(project, module).toReversed()) {
    const { languages = [], stages = [] } = dictionaryOf(project, member) ?? {};
    const add = (key: string, translation: Translation | undefined): void => {
      for (const [at, language] of languages.entries()) {
        const text = translation?.texts[at]?.value;
        if (!text) continue;
        if (!labels.has(language)) labels.set(language, new Map());
        labels.get(language)?.set(key, text);
      }
    };
    for (const { name: stage, refName = "", builder, translations } of stages) {
      if (stage === "of") {
        add(model, translations[0]);
        add(`${model}?`, translations[1]);
      }
      const kind = Object.hasOwn(LABELLED_BY_STAGE, stage) ? LABELLED_BY_STAGE[stage] : undefined;
      for (const { name, translations: texts } of builder?.object.items ?? []) {
        if (stage === "model") add(`${model}#${name}`, texts[0]);
        else if (stage === "enum") add(`${nodeId("enum", owner, refName)}#${name}`, texts[0]);
        else if (kind) add(nodeId(kind, owner, `${module.name}.${name}`), texts[0]);
      }
    }
  }
}

/** The nodes of a scope, with everything that leads to them and everything that they lead to. */
function chainsThrough(graph: Graph, isInside: (node: GraphNode) => boolean): Graph {
  const inside = graph.nodes.filter(isInside).map(({ id }) => id);
  const reached = (["from", "to"] as const).map((end) => {
    const next = new Map<string, string[]>();
    for (const edge of graph.edges) {
      // Walking backwards skips field edges: using a model does not mean using the models in its fields.
      if (end === "to" && edge.kind === "field") continue;
      const known = next.get(edge[end]) ?? [];
      next.set(edge[end], known);
      known.push(end === "from" ? edge.to : edge.from);
    }
    const ids = new Set(inside);
    for (const id of ids) for (const other of next.get(id) ?? []) ids.add(other);
    return ids;
  });
  const own = new Set(inside);
  const holders = new Set(graph.edges.flatMap(({ from, to, kind }) => (kind === "field" && own.has(to) ? [from] : [])));
  return subgraph(graph, ({ id }) => holders.has(id) || reached.some((ids) => ids.has(id)));
}

export function pageData(
  project: Project,
  whole: Graph,
  title: string,
  isInside: ((node: GraphNode) => boolean) | undefined,
  opensModule: boolean,
): PageData {
  const graph = isInside ? chainsThrough(whole, isInside) : whole;
  const shown = new Set(graph.nodes.map(({ owner, module }) => `${owner}:${module}`));
  const labels: Labels = new Map();
  for (const module of project.modules) {
    project.dropIfLarge();
    if (shown.has(`${module.scope.path}:${module.name}`)) addLabels(project, module, labels);
  }
  const first = opensModule && isInside ? graph.nodes.find(isInside) : undefined;
  const start: PageModule | undefined = first && { owner: first.owner ?? "", name: first.module ?? "" };
  return {
    title,
    // The page shows no edge's place, and a large graph has many.
    graph: { ...graph, edges: graph.edges.map((edge) => ({ ...edge, at: null })) },
    labels: [...labels].map(([language, texts]) => ({ language, texts: [...texts] })),
    start,
  };
}
