import type { PageData } from "../../domain/symbols/graph/page-format";

export interface GraphPage {
  /** One HTML file that needs no network. */
  render(data: PageData): string;
}
