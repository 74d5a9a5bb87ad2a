// The page: a bar, and below it the overview or a board with its panel.

import type { GraphNode } from "../../../domain/symbols/graph/graph";
import type { PageData } from "../../../domain/symbols/graph/page-format";
import type { ViewState } from "./atlas";
import { Atlas } from "./atlas";
import { Board } from "./board";
import { markChip } from "./cards";
import { changeScene, moduleScene, pathScene } from "./chain-scene";
import { detailsOf, notice } from "./details";
import { button, element, named } from "./dom";
import { MOST_MODELS, modelScene, modelsOf } from "./model-scene";
import { overview } from "./overview";
import type { Scene } from "./scene";
import { SearchBox } from "./search";

/** With more models and scalars than this, the page opens on the overview. */
const FEW_MODELS = 40;
const VIEWS: readonly ViewState["view"][] = ["overview", "models", "changes", "module", "paths"];

class Page {
  private readonly search: SearchBox;
  private readonly bar = element("header", "top");
  private readonly stage = element("main", "");
  private place: ViewState;
  private board?: Board;
  private scene?: Scene;
  private panel?: HTMLElement;

  constructor(private readonly atlas: Atlas) {
    this.search = new SearchBox(atlas, (node) => this.open(node));
    this.place = this.placeInAddress();
    document.title = `${atlas.data.title} · akan graph`;
    document.body.append(this.bar, this.stage);
    addEventListener("popstate", () => this.show(this.placeInAddress()));
    addEventListener("keydown", (event) => this.onKey(event));
    this.show(this.place);
  }

  private get firstPlace(): ViewState {
    const { data } = this.atlas;
    const models = modelsOf(this.atlas).length;
    if (data.graph.since) return { view: "changes" };
    if (data.start) return { view: "module", owner: data.start.owner, module: data.start.name };
    return { view: models > FEW_MODELS || models === 0 ? "overview" : "models" };
  }

  private placeInAddress(): ViewState {
    const { view, ...rest } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const known = VIEWS.find((name) => name === view);
    return known ? { ...rest, view: known } : this.firstPlace;
  }

  private keep(place: ViewState, how: "pushState" | "replaceState"): void {
    this.place = place;
    history[how](null, "", `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`);
  }

  private go(place: ViewState): void {
    this.keep(place, "pushState");
    this.show(place);
  }

  /** Selects the node if the board already shows it, and otherwise goes to a view that does. */
  private open(node: GraphNode): void {
    if (this.scene?.boxes.some((box) => box.node === node)) this.select(node.id, true);
    else this.go(this.atlas.placeOf(node));
  }

  private pick(node: GraphNode | undefined): void {
    if (this.place.view === "models" && node?.fields) this.go({ ...this.atlas.placeOf(node), selected: undefined });
    else this.select(node?.id);
  }

  private select(selected: string | undefined, takesFocus = false): void {
    this.keep({ ...this.place, selected }, "replaceState");
    this.showPanel();
    this.board?.select(selected, takesFocus);
  }

  private showPanel(): void {
    const node = this.atlas.byId.get(this.place.selected ?? "");
    const actions = {
      go: (place: ViewState) => this.go(place),
      open: (other: GraphNode) => this.open(other),
      close: () => this.select(undefined),
    };
    this.panel?.remove();
    this.panel = node && this.stage.appendChild(detailsOf(this.atlas, node, this.place, actions));
  }

  private sceneOf({ view, owner, module, node = "" }: ViewState): Scene | undefined {
    const { atlas, stage } = this;
    if (view === "models") return modelScene(atlas, owner, stage.clientWidth / Math.max(1, stage.clientHeight));
    if (view === "module") return moduleScene(atlas, owner, module);
    return view === "paths" ? pathScene(atlas, node) : view === "changes" ? changeScene(atlas) : undefined;
  }

  private show(place: ViewState): void {
    const { atlas } = this;
    this.place = place;
    document.documentElement.lang = atlas.language;
    this.drawBar();
    this.scene = this.sceneOf(place);
    this.board = this.scene?.boxes.length
      ? new Board(atlas, this.scene, place.view === "module", (node) => this.pick(node))
      : undefined;
    const empty = element("p", "empty", atlas.words[place.view === "changes" ? "noChange" : "empty"]);
    const content = this.board?.frame ?? (this.scene ? empty : overview(atlas, (next) => this.go(next)));
    this.stage.replaceChildren(content, this.notes());
    this.showPanel();
    this.board?.camera.fit(place.view !== "models");
    this.board?.select(place.selected, true);
  }

  private notes(): HTMLElement {
    const { atlas, place, scene } = this;
    const { words } = atlas;
    const { notChecked = [], unmapped = [] } = atlas.data.graph;
    const files = place.view === "changes" ? unmapped : [];
    return element(
      "div",
      "notes",
      notice(
        words.notChecked,
        notChecked.map((gap) => [gap]),
      ),
      notice(
        words.unmapped,
        files.map(({ file, change }) => [markChip(atlas, change), ` ${file}`]),
      ),
      Boolean(scene?.leftOut) && element("p", "notice", `${words.leftOut} ${scene?.leftOut}`),
      this.board && element("p", "hint", words[place.view === "models" ? "hintModels" : "hintChain"]),
    );
  }

  private drawBar(): void {
    const { atlas, place, search } = this;
    const { words, data } = atlas;
    const tab = (view: "overview" | "models" | "changes"): HTMLElement => {
      const made = button("tab", () => this.go({ view }), words[view]);
      made.setAttribute("aria-current", String(place.view === view && !place.owner));
      return made;
    };
    const here =
      place.view === "paths"
        ? atlas.byId.get(place.node ?? "")?.label
        : [place.owner, place.module].filter(Boolean).join(" / ");
    const { summary, since } = data.graph;
    const marks = (["added", "changed", "removed"] as const).map(
      (mark) => Boolean(summary?.[mark]) && markChip(atlas, mark, summary?.[mark]),
    );
    search.input.placeholder = words.search;
    search.input.setAttribute("aria-label", words.search);
    this.bar.replaceChildren(
      element("h1", "", data.title),
      element(
        "nav",
        "",
        tab("overview"),
        modelsOf(atlas).length <= MOST_MODELS && tab("models"),
        since && tab("changes"),
        here && element("span", "here", here),
      ),
      element("div", "summary", ...marks, since && element("code", "", since.slice(0, 7))),
      search.root,
      this.languageChoice(),
      named(button("plain theme", toggleTheme, "◐"), words.theme),
    );
  }

  private languageChoice(): HTMLElement {
    const { atlas } = this;
    const nameOf = (language: string): string => ({ en: "English", ko: "한국어" })[language as "en" | "ko"] ?? language;
    const options = atlas.languages.map(
      (language) => new Option(nameOf(language), language, false, language === atlas.language),
    );
    const choice = named(element("select", "plain", ...options), atlas.words.language);
    choice.addEventListener("change", () => {
      atlas.language = choice.value;
      this.show(this.place);
      this.bar.querySelector("select")?.focus();
    });
    return choice;
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).matches("input, select")) return;
    if (event.key === "/") this.search.input.focus();
    else if (event.key === "Escape" && this.place.selected) this.select(undefined);
    else if (!this.board?.onKey(event)) return;
    event.preventDefault();
  }
}

function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
new Page(new Atlas(data, navigator.language));
