// Finds nodes, fields and enum values by name, or by their label in any language.

import type { GraphNode } from "../../../domain/symbols/graph/graph";
import { isDataNode } from "../../../domain/symbols/graph/graph";
import type { Atlas } from "./atlas";
import { element } from "./dom";

interface SearchEntry {
  node: GraphNode;
  /** The key of its label. */
  key: string;
  title: string;
  /** Folded for comparing. */
  names: string[];
  weight: number;
}

const SHOWN = 12;

/** Decomposes Hangul, so that a syllable that is still being typed matches the whole one: `하` finds `한`. */
function folded(text: string): string {
  return text.normalize("NFKD").toLowerCase();
}

function entriesOf(atlas: Atlas): SearchEntry[] {
  return atlas.data.graph.nodes.flatMap((node) => {
    const entry = (key: string, title: string, name: string, weight: number): SearchEntry => ({
      node,
      key,
      title,
      names: [name, title, ...atlas.everyLabel(key)].map(folded),
      weight,
    });
    const parts = node.values ?? node.fields?.map(({ name }) => name) ?? [];
    return [
      entry(node.id, node.label, node.name, isDataNode(node) ? 0 : node.generated ? 3 : 1),
      ...parts.map((name) => entry(`${node.id}#${name}`, `${node.label}.${name}`, name, 2)),
    ];
  });
}

function matches(entries: readonly SearchEntry[], query: string): SearchEntry[] {
  const wanted = folded(query.trim());
  const parts = wanted.split(/\s+/);
  const ranked: [number, SearchEntry][] = [];
  for (const entry of wanted ? entries : []) {
    const { names, weight } = entry;
    if (!parts.every((part) => names.some((name) => name.includes(part)))) continue;
    const closeness = names.includes(wanted) ? 0 : names.some((name) => name.startsWith(wanted)) ? 1 : 2;
    ranked.push([closeness * 4 + weight, entry]);
  }
  return ranked
    .sort(([a], [b]) => a - b)
    .slice(0, SHOWN)
    .map(([, entry]) => entry);
}

export class SearchBox {
  readonly input = element("input", "");
  readonly list = element("div", "results");
  readonly root = element("div", "search", this.input, element("kbd", "", "/"), this.list);
  private entries?: SearchEntry[];
  private found: SearchEntry[] = [];
  private current = 0;

  constructor(
    private readonly atlas: Atlas,
    private readonly onPick: (node: GraphNode) => void,
  ) {
    const { input, list } = this;
    list.id = "results";
    list.setAttribute("role", "listbox");
    input.setAttribute("role", "combobox");
    input.setAttribute("aria-controls", list.id);
    input.spellcheck = false;
    input.addEventListener("input", () => {
      this.entries ??= entriesOf(atlas);
      this.found = matches(this.entries, input.value);
      this.show(0);
    });
    input.addEventListener("keydown", (event) => this.onKey(event));
    input.addEventListener("blur", () => {
      input.value = "";
      this.found = [];
      this.show(0);
    });
  }

  private onKey(event: KeyboardEvent): void {
    // The Enter that ends a Hangul syllable chooses nothing.
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) this.show((this.current + step + this.found.length) % this.found.length || 0);
    else if (event.key === "Enter") this.pick(this.found[this.current]);
    else if (event.key === "Escape") this.input.blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private pick(entry: SearchEntry | undefined): void {
    if (!entry) return;
    this.input.blur();
    this.onPick(entry.node);
  }

  private show(current: number): void {
    const { atlas, input } = this;
    this.current = current;
    const options = this.found.map((entry, at) => {
      const { node, key, title } = entry;
      const parts = [
        element("span", "kind-word", atlas.words[node.kind]),
        element("span", "text", title),
        element("span", "label", atlas.label(key)),
        element("span", "counts", node.owner),
      ];
      const option = element("div", `link ${node.kind}`, ...parts);
      option.id = `result-${at}`;
      option.setAttribute("role", "option");
      option.setAttribute("aria-selected", String(at === current));
      option.addEventListener("mousedown", (event) => {
        event.preventDefault();
        this.pick(entry);
      });
      return option;
    });
    const isAsked = input.value.trim() !== "";
    this.list.replaceChildren(
      ...(options.length > 0 || !isAsked ? options : [element("p", "counts", atlas.words.noMatch)]),
    );
    input.setAttribute("aria-expanded", String(isAsked));
    input.setAttribute("aria-activedescendant", options[current]?.id ?? "");
  }
}
