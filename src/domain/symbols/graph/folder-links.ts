// The nodes that one folder declares, and what each of them uses.

import { isTestFile } from "../../akan/conventions";
import type { Module } from "../../akan/module";
import { baseName, parentPath } from "../../project/paths";
import type { Project } from "../../project/project";
import { storedQuery } from "../../project/project";
import { keyOf } from "../../project/query-keys";
import { sourceFilesIn, sourceFolders } from "../../project/source-files";
import { capitalise } from "../../text/words";
import { valueSymbols } from "../enums";
import type { Exported } from "../exports";
import { findExport, resolveName } from "../exports";
import { resolveImport } from "../imports";
import type { Link } from "../links";
import { spell } from "../links";
import { Resolver } from "../resolver";
import type { Use } from "../uses";
import { resolveWords } from "../uses";
import type { EdgeKind, NodeKind } from "./graph";
import { nodeId } from "./graph";
import type { Holder } from "./identity";
import { declarationId, helperId, holderAt, holdersIn, identityOf } from "./identity";
import { folderMark, symbolMark, wordMark } from "./use-marks";

/** An edge to something that is used `count` times, with the position of the first use. */
export type StoredLink = [to: string, kind: EdgeKind, count: number, line: number, column: number];

export interface StoredHolder {
  id: string;
  /** Absent for a helper. */
  node?: [kind: NodeKind, name: string, line: number, column: number, start: number, end: number];
  /** The kind of a job, or the values of an enum. */
  words?: string[];
  links: StoredLink[];
}

export interface FolderLinks {
  module?: string;
  /** By file name. */
  files: Record<string, StoredHolder[]>;
  /** Short digests of what the folder uses, separated by spaces. See `use-marks.ts`. */
  marks: string;
  unreadable: string[];
}

const EDGE_TO: Partial<Record<NodeKind, EdgeKind>> = {
  endpoint: "fetches",
  slice: "fetches",
  method: "calls",
  query: "calls",
  action: "calls",
  internal: "calls",
};

const LOADS_LIST = /^(init|refresh|setPageOf|addPageOf|loadMoreOf|setLimitOf|setQueryArgsOf|setSortOf|watchLive)/;
const CALLS_BY_VERB: Readonly<Record<string, readonly string[]>> = {
  create: ["create"],
  update: ["update"],
  modify: ["update"],
  merge: ["update"],
  submit: ["create", "update"],
  remove: ["remove"],
  light: ["light"],
  view: [""],
  edit: [""],
};

/** The generated endpoints, or the root slice, that a name of `fetch` or of the store's actions calls. */
function generatedCalledBy({ scope, name }: Module, link: Link, table: string): string[] {
  const word = spell(link);
  const endpoint = (verb: string): string =>
    nodeId("endpoint", scope.path, `${name}.${verb ? verb + capitalise(name) : name}`);
  if (Object.hasOwn(CALLS_BY_VERB, link.before)) return (CALLS_BY_VERB[link.before] ?? []).map(endpoint);
  if (table === "fetch" && (word === name || link.before === "get")) return [endpoint("")];
  const isList = table === "action" ? LOADS_LIST.test(word) : link.before !== "add";
  return isList ? [nodeId("slice", scope.path, `${name}.(root)`)] : [];
}

function targetsOf(project: Project, { namespace }: Use, link: Link): [to: string, kind: EdgeKind][] {
  const table = namespace?.kind ?? "";
  if (table === "label-key" || table === "error-key") return [];
  const module = link.symbol.kind === "module" ? project.moduleHolding(link.symbol.path) : undefined;
  const called = module && ["fetch", "action", "slice"].includes(table) ? generatedCalledBy(module, link, table) : [];
  if (called.length > 0) return called.map((id) => [id, "fetches"]);
  // `Plant` of `Plant.Unit.Card` only leads to the component.
  if (module && namespace === undefined) return [];
  const target = identityOf(project, link.symbol);
  if (!target) return [];
  const isBound = table === "state" || (table === "action" && target.kind === "model");
  return [[target.id, isBound ? "binds" : (EDGE_TO[target.kind] ?? "uses")]];
}

class FileLinks {
  private readonly holders: Holder[];
  private readonly links = new Map<string, Map<string, StoredLink>>();
  private readonly declared = new Map<string, string | undefined>();

  constructor(
    private readonly project: Project,
    private readonly path: string,
  ) {
    this.holders = holdersIn(project, path);
  }

  addUse(use: Use): void {
    const { project, path } = this;
    const { kind, name, start, form } = use.reference;
    if (use.isListing) return;
    for (const link of use.links) for (const [to, edge] of targetsOf(project, use, link)) this.add(start, to, edge);
    if (use.links.length > 0 || form === "type") return;
    if (kind === "variable") {
      if (!this.declared.has(name)) this.declared.set(name, this.idOf(resolveName(project, path, name)));
      const to = this.declared.get(name);
      if (to) this.add(start, to, to.startsWith("adaptor:") ? "plugs" : "uses");
    } else if (kind === "member" && use.namespace?.kind === "method") {
      const injected = helperId(path, `this.${name}`);
      if (this.holders.some(({ id }) => id === injected)) this.add(start, injected, "uses");
    }
  }

  /** A component that is loaded with `lazy(() => import("./Shelf"))` is that file's default export. */
  addLazyImports(): void {
    const { project, path } = this;
    for (const { 1: source = "", index } of project.text(path)?.matchAll(/\bimport\(\s*["']([^"'\n]+)["']/g) ?? []) {
      if (project.details(path, "comments")?.some(({ start, end }) => start < index && index < end)) continue;
      const to = this.idOf(findExport(project, resolveImport(project, path, source), "default"));
      if (to) this.add(index, to, "uses");
    }
  }

  /** `export default function Shop() {}` is a page and a component at once, and `export default Shop` names one. */
  addPage(): void {
    const page = this.holders.find(({ node }) => node?.kind === "route" || node?.kind === "layout");
    const local = this.project.outline(this.path)?.exports.find(({ name }) => name === "default")?.local;
    if (page && local) this.addFrom(page, page.start, declarationId(this.project, this.path, local), "uses");
  }

  get stored(): StoredHolder[] {
    const { project, path } = this;
    const byId = new Map<string, StoredHolder>();
    for (const { id, node, nameStart, start, end } of this.holders.toReversed()) {
      const links = [...(this.links.get(id)?.values() ?? [])];
      if (byId.has(id) || (!node && links.length === 0)) continue;
      const { line = 1, column = 1 } = project.positionAt(path, nameStart) ?? {};
      const words = node && this.wordsOf(node.kind, start);
      byId.set(id, { id, node: node && [node.kind, node.name, line, column, start, end], words, links });
    }
    return [...byId.values()];
  }

  private wordsOf(kind: NodeKind, start: number): string[] | undefined {
    const { project, path } = this;
    const outline = project.outline(path);
    if (kind === "internal")
      return outline?.signals
        .flatMap(({ builder }) => builder?.object.items ?? [])
        .flatMap((job) => (job.start === start ? [job.kind] : []));
    const enumClass =
      kind === "enum"
        ? outline?.enums.find((known) => holderAt(this.holders, known.start)?.start === start)
        : undefined;
    return enumClass && valueSymbols(project, { path, enumClass }).symbols.map(({ name }) => name);
  }

  private idOf(found: Exported): string | undefined {
    return found.kind === "declaration" ? declarationId(this.project, found.path, found.name) : undefined;
  }

  private add(offset: number, to: string, kind: EdgeKind): void {
    const holder = holderAt(this.holders, offset);
    if (holder) this.addFrom(holder, offset, to, kind);
  }

  private addFrom({ id }: Holder, offset: number, to: string, kind: EdgeKind): void {
    if (to === id) return;
    const links = this.links.get(id) ?? new Map<string, StoredLink>();
    this.links.set(id, links);
    const known = links.get(keyOf(to, kind));
    if (known) known[2]++;
    else {
      const { line = 1, column = 1 } = this.project.positionAt(this.path, offset) ?? {};
      links.set(keyOf(to, kind), [to, kind, 1, line, column]);
    }
  }
}

function readFolder(project: Project, folder: string): Omit<FolderLinks, "unreadable"> {
  const scope = project.scopeAt(folder);
  const files: FolderLinks["files"] = {};
  const [symbols, words] = [new Set<Link["symbol"]>(), new Set<string>()];
  const resolver = new Resolver(project);
  for (const path of scope ? sourceFilesIn(project, scope, folder) : []) {
    const links = isTestFile(baseName(path)) ? undefined : new FileLinks(project, path);
    for (const use of resolveWords(resolver, path)) {
      links?.addUse(use);
      for (const { symbol } of use.links) symbols.add(symbol);
      const { name } = use.reference;
      if (use.verdict === "unknown" && /^\$?[\p{ID_Continue}$.-]+$/u.test(name))
        for (const word of name.replace(/^\$/, "").split(".")) words.add(word);
    }
    links?.addLazyImports();
    links?.addPage();
    const stored = links?.stored ?? [];
    if (stored.length > 0) files[baseName(path)] = stored;
  }
  const marks = [...symbols].flatMap((symbol) => [symbolMark(symbol), folderMark(parentPath(symbol.path))]);
  return {
    module: project.moduleHolding(folder)?.name,
    files,
    marks: [...new Set([...marks, ...[...words].map(wordMark)])].join(" "),
  };
}

export const folderLinks = storedQuery("folder-links", (project, folder): FolderLinks => {
  const { value, failures } = project.catchingFailures(() => readFolder(project, folder));
  // Only this folder's unreadable files are listed, since each other folder reports its own.
  return {
    ...value,
    unreadable: [...failures.keys()].filter((path) => path === folder || parentPath(path) === folder),
  };
});

export interface LinkedFolder extends FolderLinks {
  path: string;
  owner: string;
}

export function linkedFolders(project: Project): LinkedFolder[] {
  return project.scopes.flatMap(({ path: owner }) =>
    sourceFolders(project, owner).map((path) => {
      project.dropIfLarge();
      const { module, files, marks, unreadable } = folderLinks(project, path);
      return { path, owner, module, files, marks, unreadable };
    }),
  );
}

/** Each layout that wraps a page or another layout directly, by the id of what it wraps. */
export function layoutsAround(folders: readonly LinkedFolder[]): Map<string, string> {
  const layouts = new Map<string, string>();
  const around = new Map<string, string>();
  const pages = folders.filter(({ path, owner }) => `${path}/`.startsWith(`${owner}/page/`));
  const holders = pages.flatMap(({ path, files }) =>
    Object.values(files)
      .flat()
      .map((holder) => ({ path, ...holder })),
  );
  for (const { path, id, node } of holders) if (node?.[0] === "layout") layouts.set(path, id);
  for (const { path, id, node } of holders) {
    if (node?.[0] !== "route" && node?.[0] !== "layout") continue;
    let folder = node[0] === "layout" ? parentPath(path) : path;
    while (folder !== "" && !layouts.has(folder)) folder = parentPath(folder);
    const layout = layouts.get(folder);
    if (layout) around.set(id, layout);
  }
  return around;
}
