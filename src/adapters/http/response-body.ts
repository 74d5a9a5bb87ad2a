import type { Readable } from "node:stream";

const DONE = { done: true, value: undefined } as const;

/**
 * The parts of `ReadableStream` that the SDKs use. The model SDKs only iterate, and a real web stream would slow
 * each of their requests, so one is made only for `getReader` and `pipeThrough`.
 */
export class ResponseBody implements AsyncIterableIterator<Uint8Array> {
  private wake?: () => void;

  constructor(
    private readonly content: Readable,
    private readonly signal: AbortSignal | undefined,
  ) {
    for (const event of ["readable", "end", "error", "close"]) content.on(event, () => this.wake?.());
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<Uint8Array, undefined>> {
    const { content, signal } = this;
    for (;;) {
      if (signal?.aborted && !content.readableEnded) throw signal.reason;
      // What arrived before a connection broke is still handed over.
      const chunk: Buffer | null = content.read();
      if (chunk) return { done: false, value: chunk };
      if (content.errored) throw content.errored;
      if (content.readableEnded || content.destroyed) return DONE;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
  }

  async return(): Promise<typeof DONE> {
    await this.cancel();
    return DONE;
  }

  async cancel(): Promise<void> {
    this.content.destroy();
  }

  getReader(): ReadableStreamDefaultReader<Uint8Array> {
    return ReadableStream.from<Uint8Array>(this).getReader();
  }

  pipeThrough<T>(transform: TransformStream<Uint8Array, T>): ReadableStream<T> {
    return ReadableStream.from<Uint8Array>(this).pipeThrough(transform);
  }
}
