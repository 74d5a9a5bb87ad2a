import type { Stats } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { outerIgnoreFiles } from "../../../application/project/repository";
import { isGenerated, SCOPE_CONFIG } from "../../../domain/akan/conventions";
import { attempt, Failure } from "../../../domain/failure";
import type { FolderEntry } from "../../../domain/project/file-tree";
import { type IgnoreRules, isIgnoredBy } from "../../../domain/project/ignore-rules";
import { childPath, isWithin, parentPath } from "../../../domain/project/paths";
import { walk } from "../../../domain/project/walk";
import { isDenied } from "../../../domain/secrets/denied-paths";
import { isAbsence } from "../fs-errors";
import type { FsKeptFiles } from "./fs-kept-files";
import { emptySnapshot, type SeenFile, type Snapshot } from "./snapshot";

/**
 * Packages, git's own folder and what akan stores, whether or not a rule ignores them.
 * No other folder is skipped for its role, since undo must also restore a `public` or a `venv` that git does not ignore.
 */
const NEVER_WATCHED = /(^|\/)(node_modules|\.git)(\/|$)|.\/\.akan(\/|$)|^\.akan\/(?!code(\/(?!sessions)|$))/i;
/** Copying yields to the event loop this often, so that the screen does not freeze. */
const SLICE_MS = 30;

/** A link is kept as the link that it is, so it counts as a file and is not followed. */
interface Child extends FolderEntry {
  path: string;
  location: string;
}

interface Listing {
  ino: number;
  ctimeMs: number;
  children: Child[];
  hasIgnoreFile: boolean;
  isScope: boolean;
  /** The children that are watched, and the ignore rules that decided it. */
  watched?: { rules: string; children: Child[] };
}

/** What a folder hands down to those in it. */
interface Inherited {
  rules: string;
  scope?: string;
}

function isSettled({ ctimeMs }: Stats, now: number): boolean {
  // Some file systems round times to one or two seconds. The clocks of the rest tick at least every 20 ms.
  return now - ctimeMs > (ctimeMs % 1000 === 0 ? 2000 : 50);
}

function isWatchable(path: string): boolean {
  return !NEVER_WATCHED.test(path) && !isDenied(path);
}

/** Takes snapshots. Unchanged files cost one `lstat` each, and unchanged folders are not listed again. */
export class Scanner {
  private listings = new Map<string, Listing>();

  constructor(
    private readonly kept: FsKeptFiles,
    private readonly ignore: IgnoreRules,
    private readonly mostBytes: number,
  ) {}

  /**
   * With `isComparison`, it covers the same ground as `earlier`, whatever has become of the ignore rules:
   * a file that a new rule hides is not taken for deleted, nor one that is no longer hidden for new.
   */
  async scan(earlier: Snapshot, alsoWatched: readonly string[], isComparison: boolean): Promise<Snapshot> {
    const now = Date.now();
    const outer = attempt(() => outerIgnoreFiles(this.kept.files));
    const snapshot = { ...emptySnapshot(), outerIgnoreFiles: outer instanceof Failure ? [] : outer };
    const changed = new Map<string, Stats>();
    let bytes = 0;
    const wasHidden = (child: Pick<Child, "path" | "kind">, scope?: string): boolean =>
      isComparison &&
      (this.isIgnored(earlier, child, scope) || earlier.unlisted.some((folder) => isWithin(folder, child.path)));
    const see = (path: string, stats: Stats, known?: SeenFile): void => {
      if (known?.isSettled && known.ctimeMs === stats.ctimeMs && known.ino === stats.ino && known.size === stats.size) {
        snapshot.files.set(path, known);
        if (known.size <= this.kept.mostFileBytes) bytes += known.size;
      } else changed.set(path, stats);
    };
    const listings = new Map<string, Listing>();
    const outermost: Inherited = { rules: JSON.stringify(snapshot.outerIgnoreFiles) };
    const inherited = new Map<string, Inherited>();
    const listWatched = (folder: string): Child[] => {
      const listing = this.list(folder, now, listings);
      if (!listing) {
        snapshot.unlisted.push(folder);
        return [];
      }
      const above = inherited.get(parentPath(folder)) ?? outermost;
      const scope = listing.isScope ? folder : above.scope;
      const ownRules = listing.hasIgnoreFile ? this.readRules(folder, snapshot) : "";
      const rules =
        ownRules || listing.isScope ? [above.rules, folder, listing.isScope, ownRules].join("\0") : above.rules;
      inherited.set(folder, { rules, scope });
      if (listing.watched?.rules !== rules) {
        const isWatched = (child: Child): boolean => isWatchable(child.path) && !this.isIgnored(snapshot, child, scope);
        listing.watched = { rules, children: listing.children.filter(isWatched) };
      }
      return listing.watched.children;
    };
    const enters = (path: string): boolean =>
      earlier.folders.has(path) || !wasHidden({ path, kind: "folder" }, inherited.get(parentPath(path))?.scope);
    for (const { path: folder, entries } of walk({ list: listWatched }, "", enters)) {
      if (folder !== "") snapshot.folders.add(folder);
      for (const child of entries as Child[]) {
        if (child.kind === "folder") continue;
        const known = earlier.files.get(child.path);
        const isCovered = known || !wasHidden(child, inherited.get(folder)?.scope);
        const stats = isCovered ? this.lstat(child.location) : undefined;
        if (stats && stats !== "unknown") see(child.path, stats, known);
      }
    }
    this.listings = listings;

    for (const paths of [alsoWatched, isComparison ? earlier.files.keys() : []]) {
      for (const path of paths) {
        if (snapshot.files.has(path) || changed.has(path) || !isWatchable(path) || isWithin("..", path)) continue;
        const known = earlier.files.get(path);
        const stats = this.kept.isReachable(path) ? this.lstat(this.kept.files.absolute(path)) : undefined;
        if (stats === "unknown" && known) snapshot.files.set(path, known);
        else if (stats && stats !== "unknown") see(path, stats, known);
      }
    }
    await this.copy(changed, snapshot, this.mostBytes - bytes, now);
    return snapshot;
  }

  /** Copies the smallest files first, so that sources are still kept where large assets would pass the size limit. */
  private async copy(changed: Map<string, Stats>, snapshot: Snapshot, room: number, now: number): Promise<void> {
    let left = room;
    let sliceStart = Date.now();
    for (const [path, stats] of [...changed].sort(([, a], [, b]) => a.size - b.size)) {
      const { size, ino, ctimeMs } = stats;
      const isCopied = size <= Math.min(left, this.kept.mostFileBytes);
      if (isCopied) left -= size;
      const file = this.kept.keepSeen(path, stats, isCopied);
      if (file) snapshot.files.set(path, { file, size, ino, ctimeMs, isSettled: isSettled(stats, now) });
      if (Date.now() - sliceStart > SLICE_MS) {
        await setImmediate();
        sliceStart = Date.now();
      }
    }
  }

  private list(folder: string, now: number, settled: Map<string, Listing>): Listing | undefined {
    const { root } = this.kept.files;
    const location = `${root}/${folder}`;
    try {
      const stats = this.kept.store.fs.lstatSync(location);
      let listing = this.listings.get(folder);
      if (listing?.ctimeMs !== stats.ctimeMs || listing.ino !== stats.ino) {
        const entries = this.kept.store.fs.readdirSync(location, { withFileTypes: true });
        const children = entries.map((entry): Child => {
          const path = childPath(folder, entry.name);
          const kind = entry.isDirectory() ? "folder" : "file";
          return { name: entry.name, kind, isLink: false, path, location: `${root}/${path}` };
        });
        const hasIgnoreFile = entries.some((entry) => entry.name === ".gitignore" && entry.isFile());
        const isScope = entries.some(({ name }) => name === SCOPE_CONFIG);
        listing = { ino: stats.ino, ctimeMs: stats.ctimeMs, children, hasIgnoreFile, isScope };
      }
      if (isSettled(stats, now)) settled.set(folder, listing);
      return listing;
    } catch {
      return undefined;
    }
  }

  private readRules(folder: string, snapshot: Snapshot): string {
    const path = childPath(folder, ".gitignore");
    const text = this.kept.store.readText(this.kept.files.absolute(path)) ?? "";
    snapshot.ignoreFiles.set(path, text);
    return text;
  }

  private isIgnored(snapshot: Snapshot, { path, kind }: Pick<Child, "path" | "kind">, scope?: string): boolean {
    const isFolder = kind === "folder";
    // Git ignores generated files, but undo must restore them along with their sources.
    const owner = scope ? ({ path: scope, type: scope.startsWith("libs/") ? "lib" : "app" } as const) : undefined;
    if (isGenerated(isFolder ? `${path}/` : path, owner)) return false;
    const files = { text: (file: string) => snapshot.ignoreFiles.get(file), outer: () => snapshot.outerIgnoreFiles };
    return isIgnoredBy(this.ignore, files, path, isFolder);
  }

  private lstat(location: string): Stats | undefined | "unknown" {
    try {
      return this.kept.store.fs.lstatSync(location, { throwIfNoEntry: false });
    } catch (error) {
      return isAbsence(error) ? undefined : "unknown";
    }
  }
}
