import type { IncomingMessage } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { HeaderMap } from "./header-map";
import { ResponseBody } from "./response-body";

const DECOMPRESSORS = new Map<string, "createUnzip" | "createBrotliDecompress">([
  ["gzip", "createUnzip"],
  ["x-gzip", "createUnzip"],
  ["deflate", "createUnzip"],
  ["br", "createBrotliDecompress"],
]);

export async function decompressed(message: IncomingMessage): Promise<Readable> {
  const create = DECOMPRESSORS.get(message.headers["content-encoding"]?.toLowerCase() ?? "");
  if (!create) return message;
  // A failure destroys the last stream, which is how the reader learns of it.
  return pipeline(message, (await import("node:zlib"))[create](), () => {});
}

/** The parts of the Fetch API's `Response` that read it once. Node's own class would load undici. */
export class NodeResponse {
  readonly status: number;
  readonly statusText: string;
  readonly ok: boolean;
  readonly headers = new HeaderMap();
  readonly body: ResponseBody;

  constructor(
    readonly url: string,
    readonly redirected: boolean,
    message: IncomingMessage,
    content: Readable,
    signal: AbortSignal | undefined,
  ) {
    this.status = message.statusCode ?? 0;
    this.statusText = message.statusMessage ?? "";
    this.ok = this.status >= 200 && this.status < 300;
    for (const [name, values = []] of Object.entries(message.headersDistinct)) {
      for (const value of values) this.headers.append(name, value);
    }
    this.body = new ResponseBody(content, signal);
  }

  async bytes(): Promise<Uint8Array> {
    const chunks: Uint8Array[] = [];
    for await (const chunk of this.body) chunks.push(chunk);
    return new Uint8Array(Buffer.concat(chunks));
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return (await this.bytes()).buffer;
  }

  async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}
