// The data inside the HTML page. The page's own script imports these types.

import type { Graph } from "./graph";

/** By language, then by a node's id. A field's or a value's key is `<id>#<name>`, and a description's is `<id>?`. */
export type Labels = Map<string, Map<string, string>>;

export interface PageModule {
  owner: string;
  name: string;
}

export interface PageData {
  title: string;
  graph: Graph;
  labels: { language: string; texts: [key: string, text: string][] }[];
  /** The module that the page opens on. */
  start?: PageModule;
}
