import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { describeError, Failure } from "../../../domain/failure";

const HOST = "127.0.0.1";
const HEADERS = { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store", connection: "close" };

/** Sends the browser to the authorisation server, and takes the answer that it brings back (RFC 8252). */
export class LoopbackCallback {
  readonly state = randomBytes(24).toString("base64url");
  /** Where `startUrl` leads. */
  destination?: URL;
  private readonly startPath = `/${randomBytes(6).toString("hex")}`;
  private readonly server = createServer((request, response) => this.serve(request, response));
  private origin = "";

  get redirectUrl(): string {
    return `${this.origin}/callback`;
  }

  /** The real address runs over many lines of a terminal, and could hold a value that is masked. This one is short. */
  get startUrl(): string {
    return this.origin + this.startPath;
  }

  async listen(port = 0): Promise<this> {
    await once(this.server.listen(port, HOST), "listening").catch((error: unknown) => {
      throw new Failure("mcp-login-failed", `Could not wait for the browser: ${describeError(error)}`);
    });
    this.origin = `http://${HOST}:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  /** The parameters of the first answer that carries our state. */
  async answer(signal: AbortSignal): Promise<URLSearchParams> {
    const [parameters] = await once(this.server, "answer", { signal });
    return parameters;
  }

  close(): void {
    // Browsers open spare connections, which would keep the process alive.
    this.server.close().closeAllConnections();
  }

  private serve({ url = "" }: IncomingMessage, response: ServerResponse): void {
    const [path, ...query] = url.split("?");
    const parameters = new URLSearchParams(query.join("?"));
    if (path === this.startPath && this.destination) {
      response.writeHead(302, { ...HEADERS, location: this.destination.href }).end();
    } else if (path === "/callback" && parameters.get("state") === this.state) {
      response.on("close", () => this.server.emit("answer", parameters));
      response.writeHead(200, HEADERS).end("You can close this page and return to akan code.\n");
    } else {
      // A stale tab or another site must not end the login that is waiting.
      response.writeHead(400, HEADERS).end("This is not the login that akan code is waiting for.\n");
    }
  }
}
