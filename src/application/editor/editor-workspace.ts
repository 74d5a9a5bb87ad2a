import { childPath } from "../../domain/project/paths";
import type { Redactor } from "../../domain/secrets/redactor";
import type { FileReader } from "../ports/files";
import type { DiskChange } from "../ports/folder-watcher";
import type { Buffers } from "../project/buffers";
import type { MemoCache } from "../project/memo-cache";
import type { OutsideChanges } from "../project/outside-changes";
import type { Secrets } from "../secrets/secrets";
import type { EditorChanges } from "./editor-changes";
import type { FindingsListener, LiveFindings } from "./live-findings";
import type { Lookups } from "./lookups";

export interface Editor extends Omit<FindingsListener, "finished"> {
  /** Whether the editor itself reports changes to this workspace's files. */
  watchesFiles(): boolean;
}

/** One workspace for as long as an editor has it open. It writes nothing into it. */
export class EditorWorkspace {
  private isCached = false;

  constructor(
    readonly lookups: Lookups,
    readonly changes: EditorChanges,
    private readonly findings: LiveFindings,
    private readonly buffers: Buffers,
    private readonly outside: OutsideChanges,
    private readonly cache: MemoCache,
    private readonly secrets: Secrets,
    private readonly files: FileReader,
  ) {}

  /** For every text that goes to the editor. */
  get redactor(): Redactor {
    return this.secrets.known;
  }

  start(editor: Editor): void {
    this.findings.start({
      ...editor,
      finished: async (project) => {
        this.outside.follow(project, editor.watchesFiles(), () => this.reread());
        if (this.isCached) return;
        // The cache is saved only after the first check, since saving holds up requests.
        this.isCached = true;
        await this.cache.save("findings", project);
      },
    });
  }

  stop(): void {
    this.findings.stop();
    this.outside.stop();
  }

  /** An editor may compose a Korean name that the disk holds decomposed. */
  spelledAsOnDisk(path: string): string {
    if (path.normalize() === path.normalize("NFD")) return path;
    return path.split("/").reduce((folder, name) => {
      const names = this.files.list(folder).map((entry) => entry.name);
      const found = names.includes(name) ? name : names.find((known) => known.normalize() === name.normalize());
      return childPath(folder, found ?? name);
    }, "");
  }

  /** Resolves once `shownText` has caught up with the disk. */
  async ready(): Promise<void> {
    await this.buffers.current();
  }

  shownText(path: string): string | undefined {
    return this.buffers.shownText(path);
  }

  edit(path: string, text: string): void {
    this.buffers.set(path, text);
    this.findings.recheck(path);
  }

  close(path: string): void {
    this.buffers.close(path);
    this.findings.recheck(path);
  }

  diskChanged(changes: readonly DiskChange[]): void {
    if (changes.some((change) => this.outside.matters(change))) this.reread();
  }

  private reread(): void {
    this.buffers.diskChanged();
    this.findings.recheck();
  }
}
