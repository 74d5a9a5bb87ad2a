import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { jest } from "@jest/globals";
import { createFetch } from "../../../src/adapters/http/node-fetch";
import { HttpWeb } from "../../../src/adapters/web/http-web";
import { LIMITS } from "../../../src/domain/limits";
import { closeServers, listen } from "../http/loopback";

const web = new HttpWeb(createFetch({}));
const { signal } = new AbortController();
const HANGUL_IN_EUC_KR = Buffer.of(0xc7, 0xd1, 0xb1, 0xdb);

afterEach(() => {
  jest.useRealTimers();
  closeServers();
});

async function serving(headers: Record<string, string>, body: string | Buffer, status = 200): Promise<string> {
  return (await listen((_, response) => response.writeHead(status, headers).end(body))).url;
}

describe("fetching a page", () => {
  const afterTag = (tag: string) => Buffer.concat([Buffer.from(tag), HANGUL_IN_EUC_KR]);

  test.each([
    ["text/html", "<h1>한글</h1>", "# 한글"],
    ["application/json", '{"a":"<b>"}', '{"a":"<b>"}'],
    ["application/octet-stream", "plain", "plain"],
    ['text/plain; charset="EUC-KR"', HANGUL_IN_EUC_KR, "한글"],
    ["text/html", afterTag("<meta charset=euc-kr>"), "한글"],
    [
      "text/html; charset=none",
      afterTag('<meta http-equiv="Content-Type" content="text/html; charset=ks_c_5601-1987">'),
      "한글",
    ],
    ["text/plain; charset=euc-kr", Buffer.of(0x8c, 0x63), "똠"],
    ["text/markdown", "<meta charset=euc-kr>한글", "<meta charset=euc-kr>한글"],
    ["text/html; charset=utf-8", "<meta charset=euc-kr>한글", "한글"],
    ["text/plain; charset=euc-kr", Buffer.from("\ufeff한글", "utf16le"), "한글"],
  ])("%s, case %#", async (type, body, expected) => {
    expect((await web.fetchPage(await serving({ "content-type": type }, body), signal)).text).toBe(expected);
  });

  test.each([
    [{ "content-type": "application/pdf" }, "%PDF", 200, /holds application\/pdf/],
    [{}, Buffer.of(0x89, 0, 1), 200, /binary data/],
    [{}, "gone", 404, /answered 404 Not Found/],
    [{}, Buffer.alloc(LIMITS.pageBytes + 1, "a"), 200, /limit of 5 MiB/],
    [{ "content-encoding": "gzip" }, gzipSync(Buffer.alloc(4 * LIMITS.pageBytes, "a")), 200, /limit of 5 MiB/],
    [{ "content-encoding": "gzip" }, "not gzip", 200, /Could not read from/],
    [{ location: "file:///pots.txt" }, "", 302, /not an http or https URL/],
  ])("%j is refused, case %#", async (headers, body, status, message) => {
    await expect(web.fetchPage(await serving(headers, body, status), signal)).rejects.toThrow(message);
  });

  test.each(["file:///pots.txt", "pots", "data:text/plain,a"])("%s is not fetched", async (address) => {
    await expect(web.fetchPage(address, signal)).rejects.toMatchObject({ code: "web-url-invalid" });
  });

  test("five redirects are followed, and six are not", async () => {
    const { url } = await listen((request, response) => {
      const left = Number(request.url?.slice(1));
      response.writeHead(left ? 302 : 200, { location: `/${left - 1}` }).end("here");
    });
    expect(await web.fetchPage(`${url}/5`, signal)).toEqual({ url: `${url}/0`, text: "here" });
    await expect(web.fetchPage(`${url}/6`, signal)).rejects.toThrow(/limit of 5/);
  });

  test.each(["http://127.0.0.1/", "http://inside.example/"])(
    "a public page may not redirect to %s",
    async (location) => {
      const fetch = jest.fn(async () => new Response(null, { status: 302, headers: { location } }));
      const addressesOf = async (host: string) => [host === "inside.example" ? "10.0.0.1" : "203.0.113.7"];
      await expect(new HttpWeb(fetch, addressesOf).fetchPage("https://docs.example/", signal)).rejects.toThrow(
        /private address/,
      );
      expect(fetch).toHaveBeenCalledTimes(1);
    },
  );

  test("a page that never ends meets the time limit", async () => {
    const { url } = await listen((_, response) =>
      response.write("start", () => jest.advanceTimersByTime(LIMITS.pageMs)),
    );
    jest.useFakeTimers({ doNotFake: ["nextTick", "setImmediate", "queueMicrotask"] });
    await expect(web.fetchPage(url, signal)).rejects.toThrow(/limit of 30 s/);
  });

  test("an abort ends the wait", async () => {
    const controller = new AbortController();
    const { url } = await listen(() => controller.abort("enough"));
    await expect(web.fetchPage(url, controller.signal)).rejects.toBe("enough");
  });
});

describe("searching", () => {
  const hit = { title: "Pots", url: "https://docs.example/pots" };

  test.each([
    [
      "brave",
      { web: { results: [{ ...hit, description: "Clay." }, hit] } },
      "GET /res/v1/web/search?q=%ED%99%94%EB%B6%84&count=1&text_decorations=false key ",
    ],
    ["tavily", { results: [{ ...hit, content: "Clay." }] }, 'POST /search Bearer key {"query":"화분","max_results":1}'],
    [
      "deepseek",
      { results: [{}, { ...hit, snippet: "", summary: "Clay." }] },
      'POST /v1/tools/search Bearer key {"query":"화분","count":1}',
    ],
  ] as const)("%s", async (name, answer, expected) => {
    let seen = "";
    const { url } = await listen(async (request, response) => {
      const { authorization, "x-subscription-token": token } = request.headers;
      seen = [request.method, request.url, authorization ?? token, await text(request)].join(" ");
      response.end(JSON.stringify(answer));
    });
    expect(await web.search({ name, baseUrl: url, apiKey: "key" }, "화분", 1, signal)).toEqual([
      { ...hit, snippet: "Clay." },
    ]);
    expect(seen).toBe(expected);
  });

  test("Brave gets at most 50 words, and its reply without `web` is an empty list", async () => {
    let query: string | null = null;
    const { url } = await listen((request, response) => {
      query = new URL(request.url ?? "", url).searchParams.get("q");
      response.end('{"type":"search"}');
    });
    const service = { name: "brave", baseUrl: url, apiKey: "key" } as const;
    expect(await web.search(service, " pot\n".repeat(51), 5, signal)).toEqual([]);
    expect(query).toBe(Array(50).fill("pot").join(" "));
  });

  test.each([
    [
      401,
      '{"detail":"Bad key"}',
      { message: 'brave answered 401: {"detail":"Bad key"}', next: expect.stringContaining("BRAVE_API_KEY") },
    ],
    [422, '{"error":{"code":"SUBSCRIPTION_TOKEN_INVALID"}}', { next: expect.stringContaining("BRAVE_API_KEY") }],
    [422, '{"error":{"code":"VALIDATION"}}', { code: "search-failed", next: undefined }],
    [200, "<html>Sign in</html>", { code: "search-failed" }],
  ])("%i with %s is a failure, not an empty list", async (status, body, failure) => {
    const service = { name: "brave", baseUrl: await serving({}, body, status), apiKey: "key" } as const;
    await expect(web.search(service, "pots", 5, signal)).rejects.toMatchObject(failure);
  });
});
