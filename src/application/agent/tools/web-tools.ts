import { keepHead } from "../../../domain/agent/output-limits";
import type { Abilities } from "../../../domain/agent/profiles";
import type { SearchService } from "../../../domain/agent/providers/search-service";
import { schema } from "../../../domain/input-schema";
import type { Lazy } from "../../lazy";
import type { Web } from "../../ports/web";
import type { Secrets } from "../../secrets/secrets";
import { type AgentTool, never, type ToolContext, type ToolReply } from "./agent-tool";

const { string, count, object } = schema;

const PAGE_LENGTH = 10_000;
const SNIPPET_LENGTH = 600;
const MOST_RESULTS = 10;

const whereOnline = ({ profile }: Abilities): boolean => profile.web;

export class WebFetchTool implements AgentTool {
  readonly name = "web_fetch";
  readonly description = "Fetches a web page as Markdown.";
  readonly inputSchema = object({ url: string(), offset: count(undefined, 0) }, "url");
  readonly isOffered = whereOnline;
  readonly isExclusive = never;
  /** The last page fetched. A call with an `offset` reads this copy, so that the offsets stay valid. */
  private last?: { url: string; text: string };

  constructor(
    private readonly web: Lazy<Web>,
    private readonly secrets: Secrets,
  ) {}

  async run({ url, offset = 0 }: { url: string; offset?: number }, { signal }: ToolContext): Promise<ToolReply> {
    const mask = (text: string): string => this.secrets.known.text(text);
    const page =
      offset > 0 && this.last?.url === url
        ? this.last
        : { url, text: mask((await (await this.web()).fetchPage(url, signal, mask)).text) };
    this.last = page;
    const part = keepHead(page.text.slice(offset, offset + PAGE_LENGTH)).text.replace(/[\uD800-\uDBFF]$/, "");
    const end = offset + part.length;
    const rest = page.text.length - end;
    return { text: rest > 0 ? `${part}\n[${rest} more characters. Use offset=${end}.]` : part || "(nothing there)" };
  }
}

export class WebSearchTool implements AgentTool {
  readonly name = "web_search";
  readonly description = "Searches the web.";
  readonly inputSchema = object({ query: string(), count: count("At most 10.") }, "query");
  readonly isOffered = whereOnline;
  readonly isExclusive = never;

  constructor(
    private readonly web: Lazy<Web>,
    private readonly service: SearchService,
    private readonly secrets: Secrets,
  ) {}

  async run(
    { query, count: wanted = 5 }: { query: string; count?: number },
    { signal }: ToolContext,
  ): Promise<ToolReply> {
    const { known } = this.secrets;
    const results = await (await this.web())
      .search(this.service, query, Math.min(wanted, MOST_RESULTS), signal)
      .catch((error: unknown) => Promise.reject(known.shortened(error)));
    const items = results.map(
      ({ title, url, snippet }, at) => `${at + 1}. ${title}\n${url}\n${known.clipped(snippet, SNIPPET_LENGTH)}`,
    );
    return { text: items.join("\n\n") || "Nothing found." };
  }
}
