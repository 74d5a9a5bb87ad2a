import { Option } from "clipanion";
import { isDataNode, subgraph } from "../../../domain/symbols/graph/graph";
import { AkanCommand, choice, injected, single } from "../command";
import type { Paint } from "../terminal";
import type { GraphOutline } from "../views/graph";
import { graphView, outlineOf, outlineOfOverview } from "../views/graph";
import { mermaidView } from "../views/graph-mermaid";
import { usagesView } from "../views/usages";

class GraphCommand extends AkanCommand {
  static override paths = [["graph"]];
  static override usage = AkanCommand.Usage({
    category: "Reading",
    description: "Show what uses what, from the pages down to the models",
    examples: [
      ["Make a page to open in a browser", "$0 graph --format html > graph.html"],
      ["See one module with its neighbours", "$0 graph --module plant"],
      ["Draw the changed models for a pull request", "$0 graph --since origin/main --format mermaid"],
    ],
  });

  private readonly graph = injected("graph");
  private readonly graphPage = injected("graphPage");

  app = single("-a,--app", "Only this app or lib, and its neighbours");
  module = single("-m,--module", "Only this module, and its neighbours");
  since = single("--since", "Mark what has changed since the fork point with this git ref");
  format = choice("-o,--format", ["text", "json", "mermaid", "html"], "Output format");

  async execute(): Promise<void> {
    const { app, module, since, format, terminal } = this;
    const reader = await this.graph();
    if (format === "html") {
      const data = await this.masked(await reader.page({ app, module, since }));
      terminal.out((await this.graphPage()).render(data));
      return;
    }
    const draw = (outline: GraphOutline, paint: Paint): string => graphView(outline, paint, terminal.columns);
    const isWhole = format === "text" && module === undefined && since === undefined;
    const overview = isWhole ? await reader.overviewIfLarge(app) : undefined;
    if (overview) return this.show(format, outlineOfOverview(overview), draw);
    const graph = await reader.graph({ app, module, since });
    if (format === "text") await this.show(format, outlineOf(graph), draw);
    else await this.show(format, format === "json" ? graph : subgraph(graph, isDataNode), mermaidView);
    if (format === "mermaid")
      for (const gap of await this.masked(graph.notChecked ?? [])) terminal.err(`Not checked: ${gap}`);
  }
}

class UsagesCommand extends AkanCommand {
  static override paths = [["usages"]];
  static override usage = AkanCommand.Usage({
    category: "Reading",
    description: "List each use of a module or of something in it, and the pages that it reaches",
    examples: [
      ["A field, also as setPriceOnPlant", "$0 usages plant.price"],
      ["An endpoint, a method and an action of one name", "$0 usages plant.ripen"],
      ["A value of an enum", "$0 usages plantStage.ready"],
    ],
  });

  private readonly graph = injected("graph");

  name = Option.String();
  app = single("-a,--app", "Only this app or lib, and the libs");
  format = choice("-o,--format", ["text", "json"], "Output format");

  async execute(): Promise<void> {
    await this.show(this.format, await (await this.graph()).usages({ name: this.name, app: this.app }), usagesView);
  }
}

export const commands = [GraphCommand, UsagesCommand];
