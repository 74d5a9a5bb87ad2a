import type { FSWatcher } from "node:fs";
import { join } from "node:path";
import type { DiskChange, FolderWatcher } from "../../application/ports/folder-watcher";
import { childPath, isWithin } from "../../domain/project/paths";
import { isAbsence } from "./fs-errors";
import type { Fs } from "./fs-reader";

/** One watch for each folder: a recursive one would also enter node_modules, which takes seconds on Linux. */
export class FsFolderWatcher implements FolderWatcher {
  private readonly watchers = new Map<string, FSWatcher>();

  constructor(
    private readonly fs: Fs,
    private readonly root: string,
  ) {}

  watch(folders: readonly string[], onChange: (change: DiskChange) => void): { hasNew: boolean; isComplete: boolean } {
    const wanted = new Set(folders);
    this.drop((folder) => !wanted.has(folder));
    let hasNew = false;
    for (const folder of folders.filter((each) => !this.watchers.has(each))) {
      try {
        this.watchers.set(folder, this.start(folder, onChange));
        hasNew = true;
      } catch (error) {
        if (!isAbsence(error)) return { hasNew, isComplete: false };
      }
    }
    return { hasNew, isComplete: true };
  }

  private start(folder: string, onChange: (change: DiskChange) => void): FSWatcher {
    const report = (path: string, isNewOrGone: boolean): void => {
      // A watcher stays attached to a removed folder, and would miss a new folder of the same name.
      if (isNewOrGone && this.watchers.has(path)) this.drop((each) => isWithin(path, each));
      onChange({ path, isNewOrGone });
    };
    return this.fs
      .watch(join(this.root, folder), { persistent: false }, (event, name) =>
        report(name ? childPath(folder, name) : folder, event === "rename" || !name),
      )
      .on("error", () => report(folder, true));
  }

  private drop(isDropped: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.watchers) {
      if (!isDropped(folder)) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }
}
