import { lookup } from "node:dns/promises";
import { once } from "node:events";
import type { SearchResult, Web, WebPage } from "../../application/ports/web";
import type { SearchService } from "../../domain/agent/providers/search-service";
import { describeError, Failure } from "../../domain/failure";
import { isObject, parseJson, stringAt } from "../../domain/json";
import { LIMITS } from "../../domain/limits";
import { type AddressKind, bareHost, narrowestReach, reachOf } from "./address-reach";
import { readLimited, readText } from "./page-body";
import { SEARCH_APIS } from "./search-apis";

const PAGE_HEADERS = {
  accept: "text/markdown, text/html;q=0.9, text/*;q=0.8, */*;q=0.5",
  "accept-encoding": "gzip, br",
  "user-agent": "Mozilla/5.0 (compatible; akan-kit)",
};
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

/** None for a name that does not resolve here: a proxy may still know it. */
async function addressesInDns(host: string): Promise<string[]> {
  const found = await lookup(host, { all: true }).catch(() => []);
  return found.map(({ address }) => address);
}

function webUrl(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new Failure("web-url-invalid", `"${address}" is not an http or https URL.`, {
      next: "Give a whole address, such as https://example.com/docs.",
    });
  }
  if (url.username || url.password)
    throw new Failure("web-url-invalid", "A URL with a user name or a password is not fetched.");
  return url;
}

/** Ends the work at the time limit or an abort, and closes whatever connection it left open. */
async function withinTimeLimit<T>(
  host: string,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const end = new AbortController();
  const seconds = LIMITS.pageMs / 1000;
  const timeout = new Failure("web-timeout", `${host} took longer than the limit of ${seconds} s.`, {
    next: "Try again, or try another source.",
  });
  const timer = setTimeout(() => end.abort(timeout), LIMITS.pageMs);
  const abort = (): void => end.abort(signal.reason);
  signal.addEventListener("abort", abort);
  // A DNS look-up cannot be aborted, only left behind.
  const ended = once(end.signal, "abort").then(() => Promise.reject(end.signal.reason));
  try {
    return await Promise.race([work(end.signal), ended]);
  } catch (error) {
    end.signal.throwIfAborted();
    throw error instanceof Failure
      ? error
      : new Failure("web-failed", `Could not read from ${host}: ${describeError(error)}`);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
    end.abort();
  }
}

export class HttpWeb implements Web {
  constructor(
    private readonly fetch: typeof globalThis.fetch,
    private readonly addressesOf: (host: string) => Promise<string[]> = addressesInDns,
  ) {}

  async fetchPage(address: string, callerSignal: AbortSignal, mask = (html: string) => html): Promise<WebPage> {
    const first = webUrl(address);
    return withinTimeLimit(first.host, callerSignal, async (signal) => {
      const { url, response } = await this.follow(first, signal);
      if (!response.ok)
        throw new Failure("web-status", `${url.href} answered ${`${response.status} ${response.statusText}`.trim()}.`);
      const { text, isHtml } = await readText(response);
      if (!isHtml) return { url: url.href, text };
      const { htmlToMarkdown } = await import("./html-to-markdown");
      return { url: url.href, text: await htmlToMarkdown(mask(text), url.href, signal) };
    });
  }

  search(service: SearchService, query: string, count: number, callerSignal: AbortSignal): Promise<SearchResult[]> {
    const api = SEARCH_APIS[service.name];
    return withinTimeLimit(service.name, callerSignal, async (signal) => {
      const { url, init } = api.request(service, query, count);
      const response = await this.fetch(url, { ...init, signal, redirect: "error" });
      const text = (await readLimited(response)).toString();
      const body = parseJson(text);
      const results = response.ok && isObject(body) ? api.results(body) : undefined;
      if (!Array.isArray(results)) {
        // Brave answers a wrong key with 422.
        const refused = [401, 403].includes(response.status) || text.includes("SUBSCRIPTION_TOKEN_INVALID");
        const next = refused ? `The user needs to check ${service.name.toUpperCase()}_API_KEY.` : undefined;
        throw new Failure("search-failed", `${service.name} answered ${response.status}: ${text}`, { next });
      }
      const found = results.map((result) => ({
        title: stringAt(result, "title") ?? "",
        url: stringAt(result, "url") ?? "",
        snippet: api.snippetFields.map((field) => stringAt(result, field)).find(Boolean) ?? "",
      }));
      return found.filter((result) => result.url).slice(0, count);
    });
  }

  /** Follows redirects by hand, so that every address is checked. */
  private async follow(first: URL, signal: AbortSignal): Promise<{ url: URL; response: Response }> {
    let url = first;
    let previous: AddressKind | undefined;
    for (let redirects = 0; redirects <= LIMITS.pageRedirects; redirects++) {
      const reach = await this.reach(bareHost(url));
      if (reach === "forbidden")
        throw new Failure(
          "web-refused",
          `${url.host} is a link-local or cloud metadata address, which is never fetched.`,
        );
      if (reach === "private" && previous === "public") {
        throw new Failure(
          "web-refused",
          `A public page redirected to the private address ${url.host}, which was not followed.`,
        );
      }
      const response = await this.fetch(url, { headers: PAGE_HEADERS, signal, redirect: "manual" });
      const location = response.headers.get("location");
      if (!REDIRECT_STATUSES.has(response.status) || !location) return { url, response };
      await response.body?.cancel();
      url = webUrl(location, url);
      previous = reach;
    }
    throw new Failure(
      "web-redirects",
      `${first.href} redirected more often than the limit of ${LIMITS.pageRedirects} times.`,
    );
  }

  private async reach(host: string): Promise<AddressKind> {
    return reachOf(host) === "forbidden" ? "forbidden" : narrowestReach([host, ...(await this.addressesOf(host))]);
  }
}
