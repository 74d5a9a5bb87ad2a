import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { EditorWorkspace } from "../../application/editor/editor-workspace";
import type { DiskChange } from "../../application/ports/folder-watcher";
import { pathWithin, ServedWorkspace } from "./served-workspace";

/** The workspace that a folder lies in. The real paths have their links resolved. */
export interface FoundWorkspace {
  /** The root as reached from the folder's own path, which may go through a link. */
  root: string;
  realRoot: string;
  realFolder: string;
}

export interface WorkspaceSource {
  find(folder: string): FoundWorkspace | undefined;
  open(root: string): Promise<EditorWorkspace>;
}

export interface WorkspaceFile {
  served: ServedWorkspace;
  path: string;
}

/** Undefined for what is no file on this machine, such as an untitled buffer or git's copy in a diff. */
function fileOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/** Links can give a workspace several roots, so the file's path is taken from the root that it was opened through. */
function fileIn(
  served: ServedWorkspace,
  { root, realRoot, realFolder }: FoundWorkspace,
  file: string,
): WorkspaceFile | undefined {
  const path = pathWithin(root, file) ?? pathWithin(realRoot, join(realFolder, basename(file)));
  return path ? { served, path: served.workspace.spelledAsOnDisk(path) } : undefined;
}

/** Finds the workspace of each of the editor's folders and documents, and keeps it open while one of them needs it. */
export class Workspaces {
  private readonly byRealRoot = new Map<string, ServedWorkspace>();
  private readonly byUri = new Map<string, WorkspaceFile>();
  /** Each of the editor's folders, with the workspace that it lies in. */
  private readonly folders = new Map<string, ServedWorkspace | undefined>();
  /** Opening a workspace takes a while, and what the editor sends meanwhile must keep its order. */
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly source: WorkspaceSource,
    private readonly started: (served: ServedWorkspace) => void,
    private readonly failed: (error: unknown) => void,
  ) {}

  /** Whether the whole workspace lies in one of the editor's folders. */
  isCovered({ root }: ServedWorkspace): boolean {
    return [...this.folders.keys()].some((folder) => pathWithin(folder, root) !== undefined);
  }

  changeFolders(added: readonly string[], removed: readonly string[]): void {
    this.inTurn(async () => {
      for (const uri of removed) this.folders.delete(fileOf(uri) ?? "");
      for (const folder of added.flatMap((uri) => fileOf(uri) ?? [])) {
        const found = this.source.find(folder);
        this.folders.set(folder, found && (await this.serve(found)));
      }
      this.closeUnused();
    });
  }

  open(document: TextDocument): void {
    this.inTurn(async () => {
      const file = fileOf(document.uri);
      const found = file === undefined ? undefined : this.source.find(dirname(file));
      const opened = file && found && fileIn(await this.serve(found), found, file);
      if (!opened) return;
      this.byUri.set(document.uri, opened);
      opened.served.documents.set(opened.path, document);
    });
  }

  edit(document: TextDocument): void {
    const text = document.getText();
    this.withFile(document.uri, ({ served, path }) => served.workspace.edit(path, text));
  }

  save(uri: string): void {
    this.withFile(uri, ({ served, path }) => served.workspace.diskChanged([{ path, isNewOrGone: true }]));
  }

  close(uri: string): void {
    this.withFile(uri, ({ served, path }) => {
      this.byUri.delete(uri);
      served.documents.delete(path);
      served.workspace.close(path);
      this.closeUnused();
    });
  }

  diskChanged(events: readonly { uri: string; isNewOrGone: boolean }[]): void {
    this.inTurn(() => {
      for (const served of this.byRealRoot.values()) {
        const changes = events.flatMap(({ uri, isNewOrGone }): DiskChange[] => {
          const path = served.pathOf(fileOf(uri) ?? dirname(served.root));
          return path === undefined ? [] : [{ path, isNewOrGone }];
        });
        served.workspace.diskChanged(changes);
      }
    });
  }

  /** A request may name a file that is closed. Undefined outside the workspaces that are being served. */
  async file(uri: string): Promise<WorkspaceFile | undefined> {
    await this.last;
    const known = this.byUri.get(uri);
    const file = fileOf(uri);
    if (known || file === undefined) return known;
    const found = this.source.find(dirname(file));
    const served = found && this.byRealRoot.get(found.realRoot);
    return served && fileIn(served, found, file);
  }

  private inTurn(work: () => unknown): void {
    this.last = this.last.then(work).catch(this.failed);
  }

  private withFile(uri: string, work: (file: WorkspaceFile) => void): void {
    this.inTurn(() => {
      const file = this.byUri.get(uri);
      if (file) work(file);
    });
  }

  private async serve(found: FoundWorkspace): Promise<ServedWorkspace> {
    const known = this.byRealRoot.get(found.realRoot);
    if (known) return known;
    const served = new ServedWorkspace(found.root, await this.source.open(found.realRoot));
    this.byRealRoot.set(found.realRoot, served);
    this.started(served);
    return served;
  }

  private closeUnused(): void {
    for (const [realRoot, served] of this.byRealRoot) {
      if (served.documents.size > 0 || this.isCovered(served) || [...this.folders.values()].includes(served)) continue;
      served.workspace.stop();
      this.byRealRoot.delete(realRoot);
    }
  }
}
