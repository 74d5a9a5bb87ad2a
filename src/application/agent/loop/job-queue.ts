interface Job {
  /** The text of a prompt that waits, and can be taken back. */
  prompt?: string;
  isAborted?: boolean;
  run(signal: AbortSignal): Promise<void>;
}

/** Runs the agent's jobs one at a time, in order. */
export class JobQueue {
  private waiting: Job[] = [];
  private current?: AbortController;
  private drained: Promise<void> = Promise.resolve();

  constructor(
    private readonly onPromptsChanged: () => void,
    private readonly onIdle: () => void,
  ) {}

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  get prompts(): string[] {
    return this.waiting.flatMap(({ prompt }) => prompt ?? []);
  }

  /** A prompt that is taken back never settles. */
  add<T>(work: (signal: AbortSignal) => Promise<T>, prompt?: string, isUrgent = false): Promise<T> {
    return new Promise((resolve, reject) => {
      const { isBusy } = this;
      this.waiting[isUrgent ? "unshift" : "push"]({
        prompt: isBusy ? prompt : undefined,
        run: (signal) => work(signal).then(resolve, reject),
      });
      if (!isBusy) this.drained = this.drain();
      else if (prompt !== undefined) this.onPromptsChanged();
    });
  }

  takePrompts(): string[] {
    const { prompts } = this;
    this.waiting = this.waiting.filter(({ prompt }) => prompt === undefined);
    return prompts;
  }

  /** Stops the running job, and those that were asked for before now and have not begun. */
  abort(): void {
    this.current?.abort();
    for (const job of this.waiting) job.isAborted = true;
  }

  async idle(): Promise<void> {
    while (this.isBusy) await this.drained;
  }

  private async drain(): Promise<void> {
    for (let job = this.waiting.shift(); job; job = this.waiting.shift()) {
      this.current = new AbortController();
      if (job.isAborted) this.current.abort();
      if (job.prompt !== undefined) this.onPromptsChanged();
      await job.run(this.current.signal);
    }
    this.current = undefined;
    this.onIdle();
  }
}
