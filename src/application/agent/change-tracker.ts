import { type ChangeSet, combine, type FileChange } from "../../domain/change/change-set";
import { attempt, Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { isDenied } from "../../domain/secrets/denied-paths";
import type { SourceView } from "../../domain/workspace/file-view";
import { isGenerated } from "../../domain/workspace/layout";
import { childPath } from "../../domain/workspace/paths";
import { tolerant } from "../../domain/workspace/tolerant-view";
import { Workspace } from "../../domain/workspace/workspace";
import type { FileReader, Version } from "../ports/files";
import type { WorkspaceReader } from "../workspace/workspace-reader";

const NEVER_WATCHED = ["node_modules", ".git", ".akan"];
const ASSET = /\.(png|jpe?g|gif|webp|avif|ico|ttf|otf|woff2?|mp[34]|mov|zip|gz|pdf|db|sqlite|wasm|lockb)$/i;
/** Build output lies near a scope's root, and asking git's rules of every module folder would be slow. */
const IGNORED_FOLDER_DEPTH = 3;

/** A text, or for any other file a way to tell that it has changed. */
type FileState = string | { version?: Version; bytes?: unknown };

export interface RunChanges {
  /** Every changed text, with what it was before the run. */
  texts: FileChange[];
  paths: string[];
  /** Changed outside the journal, so undo cannot restore them. */
  shellPaths: string[];
}

/** Knows what one run changed, by content. Journalled changes are free; a shell's cost a look at every file. */
export class ChangeTracker {
  private readonly journalled: FileChange[] = [];
  private baseline?: Map<string, FileState>;
  private journalledBeforeBaseline = 0;
  /** The secret files that the last look passed. */
  secretFiles: string[] = [];
  /** Goes up with each call that may have changed something. */
  revision = 0;

  constructor(
    private readonly reader: WorkspaceReader,
    private readonly files: FileReader,
  ) {}

  record(changes: ChangeSet): void {
    this.journalled.push(...changes);
    this.revision++;
  }

  /** Call before anything that writes where no journal sees it. */
  async watchEverything(): Promise<void> {
    this.revision++;
    if (this.baseline) return;
    this.journalledBeforeBaseline = this.journalled.length;
    this.baseline = await this.look();
  }

  async changes(): Promise<RunChanges> {
    const { baseline, journalled } = this;
    if (!baseline && journalled.length === 0) return { texts: [], paths: [], shellPaths: [] };
    const now = baseline ? await this.look() : new Map<string, FileState>();
    const textOf = (state?: FileState): string | undefined => (typeof state === "string" ? state : undefined);
    const seen = [...new Set([...(baseline?.keys() ?? []), ...now.keys()])].filter((path) =>
      this.differs(path, baseline?.get(path), now.get(path)),
    );
    const watched = seen.map((path) => ({ path, before: textOf(baseline?.get(path)), after: textOf(now.get(path)) }));
    const { view } = tolerant(this.reader.fileView());
    const workspace = new Workspace(view);
    const isHandWritten = (path: string): boolean => {
      const scope = workspace.scopeAt(path);
      return !scope || !isGenerated(path.slice(scope.path.length + 1), scope.type);
    };
    const at = this.journalledBeforeBaseline;
    const current = journalled.map(({ path }) => ({ path, after: view.text(path) }));
    const texts = combine([...journalled.slice(0, at), ...watched, ...journalled.slice(at), ...current]).filter(
      ({ path }) => isHandWritten(path),
    );
    const opaque = watched.filter(({ before, after }) => before === after).map(({ path }) => path);
    const written = new Map(journalled.map(({ path, after }) => [path, after]));
    const shellPaths = [
      ...texts.filter(({ path, after }) => !written.has(path) || written.get(path) !== after).map(({ path }) => path),
      ...opaque,
    ];
    return { texts, paths: [...texts.map(({ path }) => path), ...opaque].sort(), shellPaths };
  }

  private differs(path: string, before?: FileState, after?: FileState): boolean {
    if (typeof before !== "object" || typeof after !== "object") return before !== after;
    return before.version ? !this.files.isUnchanged(path, before.version) : before.bytes !== this.bytesOf(path);
  }

  private bytesOf(path: string): unknown {
    const bytes = attempt(() => this.files.readBase64(path, LIMITS.fileBytes));
    return bytes instanceof Failure ? bytes.message : bytes;
  }

  private async look(): Promise<Map<string, FileState>> {
    const view: SourceView = tolerant(await this.reader.sourceView()).view;
    const states = new Map<string, FileState>();
    this.secretFiles = [];
    const visit = (folder: string, depth: number): void => {
      for (const { name, kind, isLink } of view.list(folder)) {
        const path = childPath(folder, name);
        if (NEVER_WATCHED.includes(name)) continue;
        if (kind === "folder") {
          if (!isLink && (depth > IGNORED_FOLDER_DEPTH || isDenied(path) || !view.isIgnored(path)))
            visit(path, depth + 1);
        } else if (isDenied(path)) this.secretFiles.push(path);
        else if (kind === "file" && !isLink) {
          const text = ASSET.test(name) ? undefined : view.text(path);
          const version = text === undefined ? this.files.versionOf(path) : undefined;
          states.set(path, text ?? (version ? { version } : { bytes: this.bytesOf(path) }));
        }
      }
    };
    visit("", 1);
    return states;
  }
}
