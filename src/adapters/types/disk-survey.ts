// Finds out what has changed for a program far more quickly than the compiler, which would resolve every import again.
import { type Dirent, readdirSync, statSync } from "node:fs";
import { posix } from "node:path";
import { folderRole } from "../../domain/project/folder-roles";

/** A coarse clock can give two writes within this span one time. */
const TICK_MS = 2000;
/** Files that affect how imports resolve, or that change when packages are installed. */
const MANIFEST = /^(package\.json|bun\.lockb?|package-lock\.json|pnpm-lock\.yaml|yarn\.lock)$/;

function changedAt(path: string): number | undefined {
  try {
    return statSync(path).ctimeMs;
  } catch {
    return undefined;
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const namesOf = (entries: readonly Dirent[]): string => entries.map(({ name }) => name).join("/");

/** The change times of a program's files, and a listing of each folder where a new file could redirect an import. */
export class DiskSurvey {
  private readonly listings = new Map<string, string>();
  private readonly manifests = new Set<string>();
  private readonly times = new Map<string, number | undefined>();
  private takenAt = Date.now();
  /** Something changed while the compiler was reading, so it is not known what the compiler saw. */
  private readonly isLate: boolean;

  constructor(root: string, fileNames: readonly string[], readSince: number) {
    const own = new Set([root]);
    const folders = new Set([root, ...fileNames.map((name) => posix.dirname(name))]);
    // Both sets grow while they are walked.
    for (const folder of folders) if (folder !== root) folders.add(posix.dirname(folder));
    for (const folder of own) {
      folders.delete(folder);
      for (const entry of this.list(folder))
        if (entry.isDirectory() && folderRole(entry.name, "inner") === "source") own.add(`${folder}/${entry.name}`);
    }
    // Folders above the workspace change often, and only their `node_modules` matter.
    for (const folder of folders) if (folder.includes("/node_modules") || folder.startsWith(root)) this.list(folder);
    for (const name of [...fileNames, ...this.manifests]) this.times.set(name, changedAt(name));
    this.isLate = [...this.times.values()].some((time = 0) => time > readSince);
  }

  get manifestTimes(): (number | undefined)[] {
    return [...this.manifests].sort().map((path) => this.times.get(path));
  }

  /** The files whose text may have changed since the last call. Undefined where more than texts may have changed. */
  changedFiles(): string[] | undefined {
    if (this.isLate) return undefined;
    const settledBefore = this.takenAt - TICK_MS;
    this.takenAt = Date.now();
    const changed: string[] = [];
    for (const [path, earlier] of this.times) {
      const time = changedAt(path);
      if (time === earlier && (time ?? 0) < settledBefore) continue;
      const listing = this.listings.get(path);
      if (time === undefined || this.manifests.has(path)) return undefined;
      if (listing === undefined) changed.push(path);
      else if (listing !== namesOf(entriesOf(path))) return undefined;
      this.times.set(path, time);
    }
    return changed;
  }

  private list(folder: string): Dirent[] {
    this.times.set(folder, changedAt(folder));
    const entries = entriesOf(folder);
    this.listings.set(folder, namesOf(entries));
    for (const { name } of entries) if (MANIFEST.test(name)) this.manifests.add(`${folder}/${name}`);
    return entries;
  }
}
