const FRAME_MS = 25;

/** Gathers many changes into one drawing of the screen. */
export class Redraw {
  private next?: { timer: NodeJS.Timeout; delayMs: number };
  private isStopped = false;

  constructor(private readonly draw: () => void) {}

  soon(delayMs = FRAME_MS): void {
    if (this.isStopped || (this.next && this.next.delayMs <= delayMs)) return;
    clearTimeout(this.next?.timer);
    this.next = { timer: setTimeout(() => this.now(), delayMs), delayMs };
  }

  now(): void {
    clearTimeout(this.next?.timer);
    this.next = undefined;
    if (!this.isStopped) this.draw();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.next?.timer);
  }
}
