// One tile for each module, by app and lib.

import type { GraphNode } from "../../../domain/symbols/graph/graph";
import type { Atlas, ViewState } from "./atlas";
import { markChip } from "./cards";
import { button, element } from "./dom";
import { MOST_MODELS, modelsOf } from "./model-scene";

const ACCESSES = ["public", "guarded", "unknown", "closed"] as const;
/** Tiles are made in batches, each when it comes near the screen. */
const BATCH = 120;

function accessBar(atlas: Atlas, nodes: readonly GraphNode[]): HTMLElement {
  const parts = ACCESSES.flatMap((access) => {
    const amount = nodes.filter((node) => node.access === access && node.change !== "removed").length;
    const part = element("i", access);
    part.style.flexGrow = String(amount);
    part.title = `${atlas.words[access]} ${amount}`;
    return amount > 0 ? [part] : [];
  });
  return element("span", "bar", ...parts);
}

function counts(atlas: Atlas, nodes: readonly GraphNode[]): string {
  const { words } = atlas;
  const amounts: [string, number][] = [
    [words.fields, nodes.reduce((sum, { fields = [] }) => sum + fields.length, 0)],
    [words.endpoints, nodes.filter(({ access }) => access).length],
    [words.components, nodes.filter(({ kind }) => kind === "component").length],
  ];
  return amounts
    .flatMap(([word, amount]) => (amount > 0 ? [`${word} ${amount.toLocaleString("en")}`] : []))
    .join(" · ");
}

function tile(
  atlas: Atlas,
  owner: string,
  module: string,
  nodes: GraphNode[],
  go: (place: ViewState) => void,
): HTMLElement {
  const model = nodes.find(({ fields }) => fields);
  const kind = model?.kind ?? "service";
  const change = model?.change ?? (nodes.some((node) => node.change) ? "changed" : undefined);
  return button(
    `tile ${kind}`,
    () => go({ view: "module", owner, module }),
    element(
      "span",
      "title",
      element("span", "text", (model && atlas.label(model.id)) ?? module),
      markChip(atlas, change),
    ),
    element("span", "sub", element("span", "kind-word", atlas.words[kind]), element("span", "text", module)),
    element("span", "counts", counts(atlas, nodes)),
    accessBar(atlas, nodes),
  );
}

function section(
  atlas: Atlas,
  owner: string,
  nodes: GraphNode[],
  go: (place: ViewState) => void,
  root: HTMLElement,
): HTMLElement {
  const { words } = atlas;
  const order = new Intl.Collator("en", { numeric: true });
  const modules = [...Map.groupBy(nodes, ({ module }) => module ?? "")]
    .filter(([name]) => name)
    .sort(([a], [b]) => order.compare(a, b));
  const models = modelsOf(atlas, owner).length;
  const [tiles, end] = [element("div", "tiles"), element("div", "")];
  const addBatch = (): void => {
    const batch = modules.slice(tiles.childElementCount, tiles.childElementCount + BATCH);
    tiles.append(...batch.map(([name, members]) => tile(atlas, owner, name, members, go)));
  };
  addBatch();
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting) || tiles.childElementCount === modules.length) return;
      addBatch();
      // On a large screen the end may still be in sight, and the observer reports that only if it observes anew.
      watcher.unobserve(end);
      watcher.observe(end);
    },
    { root, rootMargin: "600px" },
  );
  watcher.observe(end);
  const heading = element(
    "header",
    "",
    element("h2", "", owner),
    element("span", "counts", `${words.modules} ${modules.length.toLocaleString("en")} · ${counts(atlas, nodes)}`),
    models > 0 && models <= MOST_MODELS && button("plain", () => go({ view: "models", owner }), words.diagram),
  );
  const section = element("section", "", heading, tiles, end);
  section.dataset.owner = owner;
  return section;
}

export function overview(atlas: Atlas, go: (place: ViewState) => void): HTMLElement {
  const owners = [...Map.groupBy(atlas.data.graph.nodes, ({ owner }) => owner ?? "")].filter(([owner]) => owner);
  const root = element("div", "overview");
  const sections = owners.map(([owner, nodes]) => section(atlas, owner, nodes, go, root));
  const jumps = sections.map((target) => button("plain", () => target.scrollIntoView(), target.dataset.owner));
  const legend = ACCESSES.map((access) => element("span", `key ${access}`, atlas.words[access]));
  root.append(
    element(
      "div",
      "legend",
      ...(jumps.length > 1 ? jumps : []),
      element("span", "counts", atlas.words.endpoints),
      ...legend,
    ),
    ...sections,
  );
  return root;
}
