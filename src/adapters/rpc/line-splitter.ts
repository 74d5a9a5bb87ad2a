const NEWLINE = 0x0a;

/** Splits bytes at `\n` alone, and drops a line that is past the limit without holding it. */
export class LineSplitter {
  private parts: Buffer[] = [];
  private length = 0;

  constructor(
    private readonly limit: number,
    private readonly onLine: (line: string) => void,
    private readonly onTooLong: () => void,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.keep(chunk.subarray(start, end));
      this.flush();
      start = end + 1;
    }
    this.keep(chunk.subarray(start));
  }

  flush(): void {
    const line = Buffer.concat(this.parts).toString().trim();
    this.parts = [];
    this.length = 0;
    if (line !== "") this.onLine(line);
  }

  private keep(part: Buffer): void {
    const wasWithin = this.length <= this.limit;
    this.length += part.length;
    if (this.length <= this.limit) this.parts.push(part);
    else if (wasWithin) {
      this.parts = [];
      this.onTooLong();
    }
  }
}
