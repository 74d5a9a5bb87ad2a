import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { LIMITS } from "../../domain/limits";

const LOG_LENGTH = 8000;
const GRACE_MS = 200;

export interface Program {
  child: ChildProcessWithoutNullStreams;
  kill(): void;
}

/**
 * The SDK's framing over a child's streams. Its own stdio client ends only the program that it started, which leaves
 * behind a server that runs under `npx` or a shell.
 */
export class ChildTransport extends StdioServerTransport {
  private log = "";
  private closing?: Promise<void>;
  private readonly gone: Promise<unknown>;

  constructor(private readonly program: Program) {
    const { child } = program;
    super(child.stdout, child.stdin, { maxBufferSize: LIMITS.frameBytes });
    const keep = (text: string): void => {
      this.log = (this.log + text).slice(-LOG_LENGTH);
    };
    child.stderr.setEncoding("utf8").on("data", keep);
    child.stdin.on("error", () => undefined);
    this.gone = once(child, "close").catch(({ message }: Error) => keep(message));
    void this.gone.then(() => this.close());
  }

  /** Never a line whose start was cut off: it could hold half a secret, which would not be masked. */
  get lastLogLine(): string | undefined {
    return this.log
      .trim()
      .split("\n")
      .slice(this.log.length < LOG_LENGTH ? 0 : 1)
      .at(-1);
  }

  override close(): Promise<void> {
    this.closing ??= this.end();
    return this.closing;
  }

  private async end(): Promise<void> {
    this.program.child.stdin.end();
    await Promise.race([this.gone, once(AbortSignal.timeout(GRACE_MS), "abort")]);
    this.program.kill();
    await super.close();
  }
}
