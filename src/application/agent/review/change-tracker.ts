import { isGenerated } from "../../../domain/akan/conventions";
import { type ChangeSet, combine, type FileChange } from "../../../domain/change/change-set";
import { attempt, Failure } from "../../../domain/failure";
import { LIMITS } from "../../../domain/limits";
import { childPath } from "../../../domain/project/paths";
import type { Project } from "../../../domain/project/project";
import { isDenied } from "../../../domain/secrets/denied-paths";
import type { FileReader, Version } from "../../ports/files";
import type { Projects } from "../../project/projects";

const NEVER_WATCHED = ["node_modules", ".git", ".akan"];
const ASSET = /\.(png|jpe?g|gif|webp|avif|ico|ttf|otf|woff2?|mp[34]|mov|zip|gz|pdf|db|sqlite|wasm|lockb)$/i;
/** Build output lies near a scope's root, and asking git's rules of every module folder would be slow. */
const IGNORED_FOLDER_DEPTH = 3;

/** A text, or for any other file a way to tell that it has changed. */
type FileState = string | { version?: Version; bytes?: unknown };

export interface PromptChangeSet {
  /** Every changed text, with what it was before the run. */
  texts: FileChange[];
  paths: string[];
  /** Changed outside the journal, so undo cannot restore them. */
  shellPaths: string[];
}

/** Knows what one run changed, by content. Journalled changes are free; a program's cost two looks at every file. */
export class ChangeTracker {
  private readonly steps: FileChange[] = [];
  private readonly byHand = new Set<string>();
  private readonly byPrograms = new Set<string>();
  /** Changed files that are not text. */
  private readonly opaque = new Set<string>();
  /** The last look, kept while a program may be writing in the background. */
  private watched?: Map<string, FileState>;
  /** Goes up with each change. */
  revision = 0;

  constructor(
    private readonly projects: Projects,
    private readonly files: FileReader,
  ) {}

  record(changes: ChangeSet, isByHand = false): void {
    for (const change of changes) {
      const { path, after } = change;
      this.steps.push(change);
      this.revision++;
      if (isByHand) this.byHand.add(path);
      if (after === undefined) this.watched?.delete(path);
      else this.watched?.set(path, after);
    }
  }

  /** For work that writes where no journal sees it. What the user edits before or after it is not laid at its door. */
  async watch<T>(work: () => Promise<T>, goesOnAfterwards = false): Promise<T> {
    const before = this.watched ?? (await this.look());
    try {
      return await work();
    } finally {
      const after = await this.changesSince(before);
      if (this.watched || goesOnAfterwards) this.watched = after;
    }
  }

  async changes(): Promise<PromptChangeSet> {
    if (this.watched) this.watched = await this.changesSince(this.watched);
    if (this.revision === 0) return { texts: [], paths: [], shellPaths: [] };
    const view = this.projects.layout();
    const workspace = view;
    const isHandWritten = (path: string): boolean =>
      this.byHand.has(path) || !isGenerated(path, workspace.scopeAt(path));
    const current = this.steps.map(({ path }) => ({ path, after: view.text(path) }));
    const all = combine([...this.steps, ...current]);
    // Generated files follow from their sources, so they are news only where no source has changed.
    const sources = all.filter(({ path }) => isHandWritten(path));
    const texts = sources.length > 0 ? sources : all;
    const paths = [...new Set([...texts.map(({ path }) => path), ...this.opaque])].sort();
    return { texts, paths, shellPaths: paths.filter((path) => this.byPrograms.has(path)) };
  }

  /** Records how the files differ from an earlier look, and gives the new one. */
  private async changesSince(earlier: Map<string, FileState>): Promise<Map<string, FileState>> {
    const now = await this.look();
    const textOf = (state?: FileState): string | undefined => (typeof state === "string" ? state : undefined);
    for (const path of new Set([...earlier.keys(), ...now.keys()])) {
      // A file that a tool wrote may lie where no look goes.
      const isUnseen = !now.has(path) && this.files.kindOf(path) === "file";
      if (isUnseen || !this.differs(path, earlier.get(path), now.get(path))) continue;
      const [before, after] = [textOf(earlier.get(path)), textOf(now.get(path))];
      if (before === after) this.opaque.add(path);
      else this.steps.push({ path, before, after });
      this.byPrograms.add(path);
      this.revision++;
    }
    return now;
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
    const view: Project = await this.projects.open();
    const states = new Map<string, FileState>();
    const visit = (folder: string, depth: number): void => {
      for (const { name, kind, isLink } of view.list(folder)) {
        const path = childPath(folder, name);
        if (NEVER_WATCHED.includes(name) || isDenied(path)) continue;
        if (kind === "folder") {
          if (!isLink && (depth > IGNORED_FOLDER_DEPTH || !view.isIgnored(path))) visit(path, depth + 1);
        } else if (kind === "file" && !isLink) {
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
