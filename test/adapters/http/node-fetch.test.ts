import { execFile } from "node:child_process";
import { once } from "node:events";
import type { RequestListener } from "node:http";
import { type AddressInfo, connect, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { createFetch } from "../../../src/adapters/http/node-fetch";
import { startModelServer } from "../../support/model-server";
import { closeServers, listen } from "./loopback";

afterEach(closeServers);

const echo: RequestListener = async (request, response) => {
  const { method, url, headers } = request;
  response.end(JSON.stringify({ method, url, headers, body: await text(request), port: request.socket.remotePort }));
};
const json = async (response: Promise<Response>) =>
  (await response).json() as Promise<{ port: number; headers: object }>;

test("requests carry their headers and body, and share a connection", async () => {
  const { url } = await listen(echo);
  const fetch = createFetch({});
  const first = await json(
    fetch(`${url}/a?b`, { method: "post", headers: new Headers({ "X-Pot": "12" }), body: "화분" }),
  );
  expect(first).toMatchObject({
    method: "POST",
    url: "/a?b",
    headers: { "x-pot": "12", "content-length": "6" },
    body: "화분",
  });
  expect((await json(fetch(url))).port).toBe(first.port);
});

test.each([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
])("a %s body is decompressed", async (encoding, compress) => {
  const { url } = await listen((_, response) =>
    response.writeHead(200, { "content-encoding": encoding }).end(compress("화분")),
  );
  expect(await (await createFetch({})(url)).text()).toBe("화분");
});

test("a redirect to another origin keeps the body and loses the keys", async () => {
  const target = await listen(echo);
  const { url } = await listen((_, response) => response.writeHead(307, { location: target.url }).end());
  const init = { method: "POST", body: "pot", headers: { authorization: "made-up", "x-key": "made-up" } };
  const seen = await json(createFetch({})(url, init));
  expect(seen).toMatchObject({ method: "POST", body: "pot" });
  expect(JSON.stringify(seen.headers)).not.toContain("made-up");
  expect((await createFetch({})(url, { redirect: "manual" })).status).toBe(307);
  await expect(createFetch({})(url, { redirect: "error" })).rejects.toThrow(/redirected/);
});

test("an abort fails the body with its reason, and closes the connection", async () => {
  const { url, server } = await listen((_, response) => response.write("start"));
  const closed = once(server, "connection").then(([socket]) => new Promise((resolve) => socket.on("close", resolve)));
  const controller = new AbortController();
  const response = await createFetch({})(url, { signal: controller.signal });
  controller.abort("enough");
  await expect(response.text()).rejects.toBe("enough");
  await closed;
});

test("a body that breaks off gives what arrived, and then fails", async () => {
  const { url } = await listen((_, response) => response.write("start", () => response.destroy()));
  const chunks = (await createFetch({})(url)).body[Symbol.asyncIterator]();
  expect(String((await chunks.next()).value)).toBe("start");
  await expect(chunks.next()).rejects.toMatchObject({ code: "ECONNRESET" });
});

test("cancelling a body's reader ends a waiting read, and closes the connection", async () => {
  const { url, server } = await listen((_, response) => response.flushHeaders());
  const closed = once(server, "connection").then(([socket]) => new Promise((resolve) => socket.on("close", resolve)));
  const reader = (await createFetch({})(url)).body.getReader();
  const waiting = reader.read();
  await reader.cancel();
  expect((await waiting).done).toBe(true);
  await closed;
});

test("http goes through HTTP_PROXY with its password, unless NO_PROXY says otherwise", async () => {
  const [target, proxy] = [await listen(echo), await listen(echo)];
  const env = { HTTP_PROXY: proxy.url.replace("//", "//user:pass@") };
  expect(await json(createFetch(env)(`${target.url}/a`, { method: "POST", body: Buffer.from("pot") }))).toMatchObject({
    url: `${target.url}/a`,
    body: "pot",
    headers: { "proxy-authorization": `Basic ${btoa("user:pass")}` },
  });
  expect(await json(createFetch({ ...env, no_proxy: "127.0.0.1" })(`${target.url}/a`))).toMatchObject({ url: "/a" });
});

test("https asks HTTPS_PROXY for a tunnel, and an abort ends the wait for it", async () => {
  const [target, proxy] = [await listen(echo), await listen(echo)];
  const controller = new AbortController();
  const response = createFetch({ HTTPS_PROXY: proxy.url })(target.url.replace("http", "https"), {
    signal: controller.signal,
  });
  const [request, socket] = await once(proxy.server, "connect");
  expect(`http://${request.url}`).toBe(target.url);
  controller.abort("enough");
  await expect(response).rejects.toBe("enough");
  socket.destroy();
});

test("ALL_PROXY may name a SOCKS proxy", async () => {
  const target = await listen(echo);
  const ports: number[] = [];
  const socks = createServer((client) =>
    client.once("data", (request: Buffer) => {
      ports.push(request.readUInt16BE(2));
      client.write(Buffer.of(0, 0x5a, 0, 0, 0, 0, 0, 0));
      client.pipe(connect(Number(new URL(target.url).port), "127.0.0.1")).pipe(client);
    }),
  ).listen(0, "127.0.0.1");
  await once(socks, "listening");
  const seen = await json(
    createFetch({ all_proxy: `socks4://127.0.0.1:${(socks.address() as AddressInfo).port}` })(target.url),
  );
  socks.close();
  expect([seen, ports]).toMatchObject([{ url: "/" }, [Number(new URL(target.url).port)]]);
});

test("with HeaderMap injected, all three APIs run without undici, and the process then ends", async () => {
  const server = await startModelServer([], { otherwise: "Done." });
  const contents = `
    import { ChatSession, ONE_PER_API } from "./test/adapters/models/chat-session";
    Promise.all(ONE_PER_API.map((name) => new ChatSession(process.env).say("Hello").step(name))).then((replies) =>
      console.log(replies.map((reply) => reply.content[0].text).join(" "), process.moduleLoadList.filter((name) => /undici/.test(name))));`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: process.cwd() },
    inject: ["src/adapters/http/header-map.ts"],
    bundle: true,
    platform: "node",
    write: false,
  });
  const run = promisify(execFile)(process.execPath, [], { env: server.env("deepseek", "openai", "anthropic") });
  run.child.stdin?.end(outputFiles[0]?.text);
  expect((await run.finally(server.close)).stdout).toBe("Done. Done. Done. []\n");
});
