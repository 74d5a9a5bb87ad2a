import type { ModelSettings } from "../model-settings";
import { type Account, findBaseUrl, findKey, isUsable } from "./credentials";
import { deepseek } from "./deepseek";

export interface SearchService {
  name: "brave" | "tavily" | "deepseek";
  baseUrl: string;
  apiKey: string;
}

/** The first that has a key is used. */
export const SEARCH_ACCOUNTS: readonly (Account & { id: SearchService["name"] })[] = [
  { id: "brave", baseUrl: "https://api.search.brave.com", variablePrefixes: ["BRAVE"] },
  { id: "tavily", baseUrl: "https://api.tavily.com", variablePrefixes: ["TAVILY"] },
  { ...deepseek, id: "deepseek" },
];

export function resolveSearchService(settings: ModelSettings): SearchService | undefined {
  for (const account of SEARCH_ACCOUNTS) {
    const apiKey = findKey(account, settings);
    if (apiKey && isUsable(apiKey)) return { name: account.id, baseUrl: findBaseUrl(account, settings), apiKey };
  }
  return undefined;
}
