import { keepHead } from "../../../domain/agent/output-limits";
import { schema } from "../../../domain/input-schema";
import type { SearchService } from "../../ports/web";
import { type AgentTool, never } from "./agent-tool";

const { string, count, object } = schema;

const PAGE_LENGTH = 10_000;
const MOST_RESULTS = 10;

export function webFetch(): AgentTool {
  // Later pages come from the same copy, so their offsets hold.
  let last: { url: string; text: string } | undefined;
  return {
    name: "web_fetch",
    description: "Fetches a web page as Markdown, 10,000 characters at a time.",
    inputSchema: object({ url: string(), offset: count(undefined, 0) }, "url"),
    isExclusive: never,
    async run({ url, offset = 0 }: { url: string; offset?: number }, { services, signal }) {
      const page =
        offset > 0 && last?.url === url
          ? last
          : { url, text: services.secrets.known.text((await (await services.web()).fetchPage(url, signal)).text) };
      last = page;
      const part = keepHead(page.text.slice(offset, offset + PAGE_LENGTH)).text.replace(/[\uD800-\uDBFF]$/, "");
      const end = offset + part.length;
      return {
        text:
          end < page.text.length
            ? `${part}\n[${page.text.length - end} more characters. Use offset=${end}.]`
            : part || "(nothing there)",
      };
    },
  };
}

export function webSearch(service: SearchService): AgentTool {
  return {
    name: "web_search",
    description: "Searches the web.",
    inputSchema: object({ query: string(), count: count("At most 10.") }, "query"),
    isExclusive: never,
    async run({ query, count: wanted = 5 }: { query: string; count?: number }, { services, signal }) {
      const results = await (await services.web()).search(service, query, Math.min(wanted, MOST_RESULTS), signal);
      return {
        text:
          results.map(({ title, url, snippet }, at) => `${at + 1}. ${title}\n${url}\n${snippet}`).join("\n\n") ||
          "Nothing found.",
      };
    },
  };
}
