import type { SearchService } from "../../domain/agent/providers/search-service";
import { type JsonObject, objectAt } from "../../domain/json";
import { clip } from "../../domain/text/clip";

interface SearchApi {
  request(service: SearchService, query: string, count: number): { url: string; init: RequestInit };
  results(body: JsonObject): unknown;
  /** The first of these that a result has is its snippet. */
  snippetFields: readonly string[];
}

const BRAVE_WORDS = 50;

function post(url: string, apiKey: string, body: object): { url: string; init: RequestInit } {
  const headers = { authorization: `Bearer ${apiKey}`, "content-type": "application/json" };
  return { url, init: { method: "POST", headers, body: JSON.stringify(body) } };
}

// Each service refuses a query over its length.
export const SEARCH_APIS: Record<SearchService["name"], SearchApi> = {
  brave: {
    request({ baseUrl, apiKey }, query, count) {
      const words = query.trim().split(/\s+/, BRAVE_WORDS).join(" ");
      const parameters = new URLSearchParams({ q: clip(words, 400), count: String(count), text_decorations: "false" });
      const headers = { accept: "application/json", "x-subscription-token": apiKey };
      return { url: `${baseUrl}/res/v1/web/search?${parameters}`, init: { headers } };
    },
    // Brave leaves `web` out when nothing matched.
    results: (body) => objectAt(body, "web").results ?? [],
    snippetFields: ["description"],
  },
  tavily: {
    request: ({ baseUrl, apiKey }, query, count) =>
      post(`${baseUrl}/search`, apiKey, { query: clip(query, 400), max_results: count }),
    results: (body) => body.results,
    snippetFields: ["content"],
  },
  deepseek: {
    request: ({ baseUrl, apiKey }, query, count) =>
      post(`${baseUrl.replace(/\/v1$/, "")}/v1/tools/search`, apiKey, { query: clip(query, 128), count }),
    results: (body) => body.results,
    snippetFields: ["snippet", "summary"],
  },
};
