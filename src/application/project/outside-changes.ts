import { isLinked } from "../../domain/project/file-tree";
import { folderRole } from "../../domain/project/folder-roles";
import { FILE, FOLDER } from "../../domain/project/inputs";
import { parentPath } from "../../domain/project/paths";
import type { Project } from "../../domain/project/project";
import { isDenied } from "../../domain/secrets/denied-paths";
import type { DiskChange, FolderWatcher } from "../ports/folder-watcher";
import type { Host } from "../ports/host";
import type { Projects } from "./projects";

/** A checkout changes many files, so wait this long and handle them together. */
const SETTLING_MS = 40;
const POLLING_MS = 5000;

/** Packages, git's folder and build output change often, and hold no source. */
function isInSource(path: string): boolean {
  const names = path.split("/");
  return names.every((name, at) => folderRole(name, names[at - 1] === "lib" ? "modules" : "inner") === "source");
}

/** Notices the changes on the disk that concern what has been read of a workspace. */
export class OutsideChanges {
  private isWaiting = false;
  private isStopped = false;
  private followed?: { project: Project; revision: number; editorWatches: boolean };

  constructor(
    private readonly projects: Pick<Projects, "memo">,
    private readonly watcher: FolderWatcher,
    private readonly host: Pick<Host, "sleep">,
  ) {}

  matters({ path, isNewOrGone }: DiskChange): boolean {
    const { memo } = this.projects;
    return (
      memo.knows(FILE, path) ||
      (isNewOrGone && isInSource(path)) ||
      (isDenied(path) && memo.knows(FOLDER, parentPath(path)))
    );
  }

  /**
   * Watches the folders read so far.
   * With `editorWatches`, only those behind links, which an editor does not follow.
   */
  follow(project: Project, editorWatches: boolean, onChange: () => void): void {
    if (this.isStopped || !this.mayHaveNewFolders(project, editorWatches)) return;
    const folders = [...this.projects.memo.knownKeys(FOLDER)].filter(
      (folder) =>
        (!editorWatches || isLinked(project, folder)) &&
        (folder === "" || (project.entry(folder)?.kind === "folder" && isInSource(folder))),
    );
    const tellAfter = async (ms: number): Promise<void> => {
      if (this.isWaiting) return;
      this.isWaiting = true;
      await this.host.sleep(ms);
      this.isWaiting = false;
      if (!this.isStopped) onChange();
    };
    const { hasNew, isComplete } = this.watcher.watch(folders, (change) => {
      if (this.matters(change)) void tellAfter(SETTLING_MS);
    });
    // A folder may have changed between being read and being watched.
    if (hasNew || !isComplete) void tellAfter(hasNew ? SETTLING_MS : POLLING_MS);
  }

  stop(): void {
    this.isStopped = true;
    this.watcher.watch([], () => undefined);
  }

  /** Most keystrokes read nothing new, and going through every folder would hold up the next request. */
  private mayHaveNewFolders(project: Project, editorWatches: boolean): boolean {
    const { followed } = this;
    const { revision } = this.projects.memo;
    this.followed = { project, revision, editorWatches };
    return followed?.project !== project || followed.revision !== revision || followed.editorWatches !== editorWatches;
  }
}
