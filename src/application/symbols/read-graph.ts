import { moduleChoice } from "../../domain/akan/module";
import { Failure } from "../../domain/failure";
import type { JsonObject } from "../../domain/json";
import { LIMITS } from "../../domain/limits";
import { requireModules, requireScope } from "../../domain/project/name-lookup";
import type { Asked, Project } from "../../domain/project/project";
import { sourceFolders } from "../../domain/project/source-files";
import { buildGraph } from "../../domain/symbols/graph/build-graph";
import { changeMap } from "../../domain/symbols/graph/change-map";
import { folderLinks } from "../../domain/symbols/graph/folder-links";
import type { Graph, GraphNode } from "../../domain/symbols/graph/graph";
import { neighbourhood, subgraph } from "../../domain/symbols/graph/graph";
import type { GraphOverview } from "../../domain/symbols/graph/overview";
import { folderCounts, graphOverview } from "../../domain/symbols/graph/overview";
import { pageData } from "../../domain/symbols/graph/page-data";
import type { PageData } from "../../domain/symbols/graph/page-format";
import type { UsagesReport } from "../../domain/symbols/graph/usages";
import { findUsages } from "../../domain/symbols/graph/usages";
import type { Lazy } from "../lazy";
import type { MemoCache } from "../project/memo-cache";
import type { ForkPoints } from "./fork-points";

export interface GraphRequest {
  app?: string;
  module?: string;
  /** A git ref. The graph then holds what has changed since its fork point with HEAD, and the neighbours. */
  since?: string;
}

export interface UsagesRequest {
  /** Such as `plant`, `plant.price` or `nursery:plant.ripen`. */
  name: string;
  app?: string;
}

/** Undefined where the request names no scope. */
function scopeTest(project: Project, request: GraphRequest): ((node: GraphNode) => boolean) | undefined {
  const { app, module } = moduleChoice(request);
  const scope = app === undefined ? undefined : requireScope(project, app);
  if (module === undefined) return scope && (({ owner }) => owner === scope.path);
  const modules = requireModules(project, module, scope && [scope]);
  return (node) => modules.some(({ name, scope }) => node.module === name && node.owner === scope.path);
}

function changedPart(graph: Graph, isInside: (node: GraphNode) => boolean): Graph {
  // A node also counts as changed if only an edge from it has, as when a new layout wraps an unchanged page.
  const rewired = new Set(graph.edges.flatMap(({ from, change }) => (change ? [from] : [])));
  const isChanged = (node: GraphNode): boolean => isInside(node) && (node.change !== undefined || rewired.has(node.id));
  return neighbourhood(graph, isChanged);
}

/** The graph and the usages of a name, which are views of the same links. */
export class ReadGraph {
  constructor(
    private readonly cache: MemoCache,
    private readonly forkPoints: Lazy<ForkPoints>,
    private readonly repoName: Lazy<string>,
  ) {}

  async graph(request: GraphRequest = {}): Promise<Graph> {
    const { graph, isInside } = await this.whole(request);
    if (graph.since !== undefined) return changedPart(graph, isInside ?? (() => true));
    return isInside ? neighbourhood(graph, isInside) : graph;
  }

  /** What each module holds, in place of a graph that is too large to read. Undefined for a smaller one. */
  async overviewIfLarge(app?: string): Promise<GraphOverview | undefined> {
    const project = await this.open(folderCounts);
    const overview = graphOverview(project, app === undefined ? project.scopes : [requireScope(project, app)]);
    if (overview.nodes <= LIMITS.graphNodes) return undefined;
    await this.cache.save("graph", project);
    return overview;
  }

  /** For a model, which cannot take in a large graph. */
  async boundedGraph(request: GraphRequest): Promise<Graph | JsonObject> {
    const refusal = (code: string, message: string): JsonObject => ({
      diagnostics: [{ severity: "error", code, message }],
    });
    let graph: Graph;
    try {
      graph = await this.graph(request);
    } catch (error) {
      if (!(error instanceof Failure) || !["git-ref-unknown", "git-unavailable"].includes(error.code)) throw error;
      return refusal("graph-since-unknown", error.message);
    }
    const isScoped = [request.app, request.module, request.since].some((given) => given !== undefined);
    if (isScoped || graph.nodes.length <= LIMITS.graphNodes) return graph;
    const withoutPages = subgraph(graph, ({ kind }) => kind !== "route" && kind !== "layout");
    if (withoutPages.nodes.length <= LIMITS.graphNodes) return withoutPages;
    const owners: Record<string, number> = {};
    for (const { owner } of graph.nodes) if (owner) owners[owner] = (owners[owner] ?? 0) + 1;
    return {
      ...refusal("graph-scope-required", `The graph has ${graph.nodes.length} nodes. Pass "app" or "module".`),
      owners,
    };
  }

  /** What the HTML page shows. It keeps what has not changed too, since a reader goes on from a change. */
  async page(request: GraphRequest = {}): Promise<PageData> {
    const { project, graph, isInside } = await this.whole(request);
    return pageData(project, graph, await this.repoName(), isInside, request.module !== undefined);
  }

  async usages({ name, app }: UsagesRequest): Promise<UsagesReport> {
    const project = await this.open();
    const choice = moduleChoice({ app, module: name });
    const scope = choice.app === undefined ? undefined : requireScope(project, choice.app);
    try {
      return findUsages(project, choice.module ?? name, scope);
    } finally {
      await this.cache.save("graph", project);
    }
  }

  private async whole(
    request: GraphRequest,
  ): Promise<{ project: Project; graph: Graph; isInside: ReturnType<typeof scopeTest> }> {
    const forkPoints = request.since === undefined ? undefined : await this.forkPoints();
    const forkPoint = await forkPoints?.find(request.since ?? "");
    const project = await this.open();
    const isInside = scopeTest(project, request);
    const past = forkPoint && forkPoints?.pastOf(project, forkPoint);
    const graph = past
      ? { ...changeMap(past.project, project, past.changed), since: forkPoint.commit }
      : buildGraph(project).graph;
    await this.cache.save("graph", project);
    return { project, graph, isInside };
  }

  private async open(ofFolder: Asked<unknown> = folderLinks): Promise<Project> {
    const project = await this.cache.open("graph");
    const folders = project.strictly(() => project.searchScopes()).flatMap(({ path }) => sourceFolders(project, path));
    await this.cache.prepare("graph", project, ofFolder, folders);
    return project;
  }
}
