// Shows a scene, traces the paths through a card, and moves among the cards by keyboard.

import type { GraphEdge, GraphNode } from "../../../domain/symbols/graph/graph";
import type { Atlas } from "./atlas";
import { Camera } from "./camera";
import { cardOf } from "./cards";
import { button, element, named, svgElement } from "./dom";
import type { Box, Point, Scene } from "./scene";
import { wireOf } from "./wires";

const DIRECTIONS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const [PAN_STEP, ZOOM_STEP] = [80, 1.25];

export class Board {
  readonly frame = element("div", "board");
  readonly camera: Camera;
  private readonly cards = new Map<string, { box: Box; card: HTMLElement }>();
  private readonly wires: { edge: GraphEdge; wire: SVGElement }[] = [];
  private selected?: string;

  constructor(
    private readonly atlas: Atlas,
    scene: Scene,
    isModule: boolean,
    private readonly onPick: (node: GraphNode | undefined) => void,
  ) {
    const drawing = svgElement("svg", { width: scene.width, height: scene.height, "aria-hidden": "true" });
    const world = element("div", "world");
    for (const { title, x, width } of scene.lanes) {
      const lane = element("div", "lane", element("span", "", atlas.words[title]));
      Object.assign(lane.style, { left: `${x - 14}px`, width: `${width + 28}px`, height: `${scene.height + 16}px` });
      world.append(lane);
    }
    world.append(drawing);
    for (const box of scene.boxes) {
      const card = cardOf(atlas, box.node, isModule, box.isNeighbour ?? false);
      Object.assign(card.style, {
        left: `${box.x}px`,
        top: `${box.y}px`,
        width: `${box.width}px`,
        height: `${box.height}px`,
      });
      this.cards.set(box.node.id, { box, card });
      world.append(card);
    }
    for (const wire of scene.wires) {
      const [from, to] = [this.cards.get(wire.edge.from), this.cards.get(wire.edge.to)];
      if (from && to) this.wires.push({ edge: wire.edge, wire: drawing.appendChild(wireOf(wire, from.box, to.box)) });
    }
    this.camera = new Camera(this.frame, world, scene);
    this.frame.append(world, this.controls());
    this.listen();
  }

  select(id: string | undefined, takesFocus = false): void {
    this.selected = id;
    for (const [own, { card }] of this.cards) card.classList.toggle("selected", own === id);
    this.trace(id);
    const found = this.cards.get(id ?? "");
    if (!found) return;
    this.camera.reveal(found.box, takesFocus);
    if (takesFocus) found.card.focus({ preventScroll: true });
  }

  /** Returns whether the board handled the key. */
  onKey({ key, shiftKey, target }: KeyboardEvent): boolean {
    const [focused, direction] = [this.boxAt(target), DIRECTIONS[key]];
    if (direction && shiftKey) this.camera.pan(-direction.x * PAN_STEP, -direction.y * PAN_STEP);
    else if (direction) this.nearest(focused, direction)?.focus({ preventScroll: true });
    else if (focused && (key === "Enter" || key === " ")) this.onPick(focused.node);
    else if (key === "+" || key === "=") this.camera.zoom(ZOOM_STEP);
    else if (key === "-") this.camera.zoom(1 / ZOOM_STEP);
    else if (key === "0") this.camera.fit();
    else return false;
    return true;
  }

  private controls(): HTMLElement {
    const { words } = this.atlas;
    return element(
      "div",
      "controls",
      named(
        button("", () => this.camera.zoom(ZOOM_STEP), "+"),
        words.zoomIn,
      ),
      named(
        button("", () => this.camera.zoom(1 / ZOOM_STEP), "−"),
        words.zoomOut,
      ),
      button("", () => this.camera.fit(), words.fit),
    );
  }

  private listen(): void {
    const { frame, camera } = this;
    frame.addEventListener("click", ({ target }) => {
      if (!camera.wasDragged && !(target as Element).closest(".controls")) this.onPick(this.boxAt(target)?.node);
    });
    frame.addEventListener("pointerover", ({ target }) => this.trace(this.selected ?? this.boxAt(target)?.node.id));
    frame.addEventListener("pointerleave", () => this.trace(this.selected));
    frame.addEventListener("focusin", ({ target }) => {
      const box = this.boxAt(target);
      // A card that is pressed must not move away from under the pointer.
      if (!box || !(target as Element).matches(":focus-visible")) return;
      camera.reveal(box);
      this.trace(this.selected ?? box.node.id);
    });
  }

  private boxAt(target: EventTarget | null): Box | undefined {
    const card = target instanceof Element ? target.closest<HTMLElement>(".card") : null;
    return this.cards.get(card?.dataset.id ?? "")?.box;
  }

  /** A step sideways counts double, so that the keys follow a row or a column. */
  private nearest(from: Box | undefined, direction: Point): HTMLElement | undefined {
    const all = [...this.cards.values()];
    if (!from) return all[0]?.card;
    const ahead = all.flatMap(({ box, card }) => {
      const [dx, dy] = [box.x - from.x, box.y - from.y];
      const [along, across] = [dx * direction.x + dy * direction.y, Math.abs(dx * direction.y + dy * direction.x)];
      return along > 0 ? [{ card, distance: along + 2 * across }] : [];
    });
    return ahead.sort((a, b) => a.distance - b.distance)[0]?.card;
  }

  private trace(id: string | undefined): void {
    if (this.frame.dataset.traced === (id ?? "")) return;
    this.frame.dataset.traced = id ?? "";
    const isShown = id !== undefined && this.cards.has(id);
    const sides = isShown ? [this.atlas.reach([id], "users"), this.atlas.reach([id], "used")] : [];
    this.frame.classList.toggle("tracing", isShown);
    for (const [own, { card }] of this.cards)
      card.classList.toggle(
        "lit",
        sides.some((side) => side.has(own)),
      );
    for (const { edge, wire } of this.wires) {
      const isOwn = edge.from === id || edge.to === id;
      const isOnPath =
        !wire.classList.contains("quiet") && sides.some((side) => side.has(edge.from) && side.has(edge.to));
      wire.classList.toggle("lit", isOwn || isOnPath);
    }
  }
}
