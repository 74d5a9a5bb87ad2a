// Pans and zooms one element inside another, by mouse, wheel, touch or calls.

import type { Point, Size } from "./scene";

const [SMALLEST, LARGEST, READABLE] = [0.08, 2.5, 0.55];
const MARGIN = 48;
/** A press that moves further than this is a drag, and no click. */
const CLICK_SLACK = 4;

export class Camera {
  private x = 0;
  private y = 0;
  private scale = 1;
  private readonly pointers = new Map<number, Point>();
  private travelled = 0;

  constructor(
    private readonly frame: HTMLElement,
    private readonly world: HTMLElement,
    private readonly size: Size,
  ) {
    frame.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.pointers.set(event.pointerId, this.pointOf(event));
      this.travelled = 0;
    });
    frame.addEventListener("pointermove", (event) => this.onMove(event));
    for (const name of ["pointerup", "pointercancel", "pointerleave"] as const)
      frame.addEventListener(name, ({ pointerId }) => this.pointers.delete(pointerId));
  }

  get wasDragged(): boolean {
    return this.travelled > CLICK_SLACK;
  }

  /** With `staysReadable`, a scene that is too large starts at its top, or its middle, and is not shrunk to fit. */
  fit(staysReadable = false): void {
    const { clientWidth, clientHeight } = this.frame;
    const { width, height } = this.size;
    const [across, down] = [(clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height];
    this.scale = Math.max(staysReadable ? Math.min(READABLE, across) : SMALLEST, Math.min(1.1, across, down), SMALLEST);
    this.x = (clientWidth - width * this.scale) / 2;
    this.y = (clientHeight - height * this.scale) / 2;
    this.pan(0, 0);
  }

  pan(dx: number, dy: number): void {
    this.x += dx;
    this.y += dy;
    this.world.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
    // The lanes' titles stay in sight, and readable.
    this.frame.style.setProperty("--lane-shift", `${Math.max(0, (12 - this.y) / this.scale)}px`);
  }

  zoom(factor: number, { x, y }: Point = { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 }): void {
    const applied = Math.min(LARGEST, Math.max(SMALLEST, this.scale * factor)) / this.scale;
    this.scale *= applied;
    this.pan((x - this.x) * (1 - applied), (y - this.y) * (1 - applied));
  }

  /** Moves as little as brings a box into sight. */
  reveal(box: Point & Size, isReadable = false): void {
    if (isReadable && this.scale < READABLE) this.zoom(READABLE / this.scale);
    const shift = (offset: number, start: number, length: number, room: number): number => {
      const near = offset + start * this.scale;
      return Math.max(MARGIN - near, Math.min(0, room - MARGIN - near - length * this.scale));
    };
    const { clientWidth, clientHeight } = this.frame;
    this.pan(shift(this.x, box.x, box.width, clientWidth), shift(this.y, box.y, box.height, clientHeight));
  }

  private pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** A pinch on a trackpad comes as a wheel with Ctrl, in much smaller steps. */
  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    if (!event.ctrlKey && Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(-event.deltaX, 0);
    else
      this.zoom(
        Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) * (event.ctrlKey ? 0.01 : 0.004)),
        this.pointOf(event),
      );
  }

  private onMove(event: PointerEvent): void {
    const [last, now] = [this.pointers.get(event.pointerId), this.pointOf(event)];
    if (!last) return;
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.pointers.set(event.pointerId, now);
    this.travelled += Math.hypot(now.x - last.x, now.y - last.y);
    if (this.wasDragged) this.frame.setPointerCapture(event.pointerId);
    const distance = ({ x, y }: Point, to: Point): number => Math.max(1, Math.hypot(x - to.x, y - to.y));
    if (other) this.zoom(distance(now, other) / distance(last, other), other);
    else this.pan(now.x - last.x, now.y - last.y);
  }
}
