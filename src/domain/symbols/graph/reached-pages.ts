// The pages that a piece of code ends up in, by walking the links backwards.

import type { Project } from "../../project/project";
import type { LinkedFolder } from "./folder-links";
import { layoutsAround } from "./folder-links";
import type { Holder } from "./identity";
import { holderAt, holdersIn } from "./identity";

export interface ReachedPage {
  route: string;
  path: string;
}

export class PageFinder {
  private readonly users = new Map<string, string[]>();
  private readonly pages = new Map<string, ReachedPage>();
  private readonly known = new Map<string, ReachedPage[]>();
  private lastFile?: { path: string; holders: Holder[] };

  constructor(
    private readonly project: Project,
    folders: readonly LinkedFolder[],
  ) {
    for (const { path, files } of folders)
      for (const [name, holders] of Object.entries(files))
        for (const { id, node, links } of holders) {
          if (node?.[0] === "route") this.pages.set(id, { route: node[1], path: `${path}/${name}` });
          // Skip links from models and scalars: through relations, nearly every model leads to nearly every page.
          if (node?.[0] !== "model" && node?.[0] !== "scalar") for (const [to] of links) this.addUser(to, id);
        }
    for (const [id, layout] of layoutsAround(folders)) this.addUser(layout, id);
  }

  /** The label of the node that holds a place, and the pages that use that node, however indirectly. */
  at(path: string, offset: number): { within?: string; pages: ReachedPage[] } {
    if (this.lastFile?.path !== path) this.lastFile = { path, holders: holdersIn(this.project, path) };
    const holder = holderAt(this.lastFile.holders, offset);
    if (!holder) return { pages: [] };
    return { within: holder.node && `${holder.node.kind} ${holder.node.label}`, pages: this.reaching(holder.id) };
  }

  private reaching(id: string): ReachedPage[] {
    let pages = this.known.get(id);
    if (!pages) {
      const reached = new Set([id]);
      for (const used of reached) for (const user of this.users.get(used) ?? []) reached.add(user);
      pages = [...reached].flatMap((user) => this.pages.get(user) ?? []);
      this.known.set(id, pages);
    }
    return pages;
  }

  private addUser(used: string, user: string): void {
    const users = this.users.get(used);
    if (users) users.push(user);
    else this.users.set(used, [user]);
  }
}
