import type { SearchService } from "../../domain/agent/providers/search-service";

export interface WebPage {
  /** The address after redirects. */
  url: string;
  /** HTML arrives as Markdown, other text as it is. */
  text: string;
}

export interface SearchResult {
  title: string;
  url: string;
  snippet: string;
}

/** Both calls throw a `Failure` that a model can act on. */
export interface Web {
  /** HTML passes `mask` before it is converted, which changes spaces and could hide a secret from a later mask. */
  fetchPage(url: string, signal: AbortSignal, mask: (html: string) => string): Promise<WebPage>;
  search(service: SearchService, query: string, count: number, signal: AbortSignal): Promise<SearchResult[]>;
}
