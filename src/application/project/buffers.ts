import { isSourceFile } from "../../domain/akan/conventions";
import type { TextEdit } from "../../domain/editing/text-edit";
import { movedOffset, movedSpan } from "../../domain/editor/half-typed";
import type { Place } from "../../domain/editor/word";
import { attempt, Failure } from "../../domain/failure";
import { formatBytes, LIMITS } from "../../domain/limits";
import type { EditableProject, Project } from "../../domain/project/project";
import { isDenied } from "../../domain/secrets/denied-paths";
import type { SourceParser } from "../../domain/syntax/source-parser";
import { cleanText } from "../../domain/text/lines";
import type { Unsaved } from "../change/change-maker";
import type { Differ, JsonReader } from "../ports/formats";
import type { Secrets } from "../secrets/secrets";
import type { MemoCache } from "./memo-cache";

interface Buffer {
  /** As the editor has it. */
  typed: string;
  /** The last text that parsed. Until there is one, the disk's text is used. */
  good?: string;
  /** Why `typed` cannot be used. */
  failure?: Failure;
  /** What turns the project's text into `typed`, once that has been asked for. */
  edits?: TextEdit[];
  /** The disk had this text when it was last looked at. */
  wasSaved: boolean;
}

/**
 * The workspace as an editor has it: one layer of open files over the disk. The layer lives until the disk changes, so
 * a keystroke computes again only what read that file. A file that does not parse keeps its last text that did.
 */
export class Buffers {
  private readonly open = new Map<string, Buffer>();
  /** Open files whose text the layer does not have yet. */
  private readonly pending = new Set<string>();
  private state?: { disk: Project; layer: EditableProject };
  private isStale = true;
  private opening?: Promise<void>;

  constructor(
    private readonly cache: MemoCache,
    private readonly secrets: Secrets,
    private readonly parser: SourceParser,
    private readonly json: JsonReader,
    private readonly differ: Differ,
  ) {}

  get paths(): string[] {
    return [...this.open.keys()];
  }

  /** The text of a secret file is not taken. */
  set(path: string, typed: string): void {
    if (isDenied(path)) return;
    this.open.set(path, { typed, good: this.open.get(path)?.good, wasSaved: false });
    this.pending.add(path);
  }

  close(path: string): void {
    const buffer = this.open.get(path);
    const saved = buffer && this.state?.disk.text(path);
    // An editor that discards changes reverts and closes at once, so the layer may still hold an earlier text.
    if (buffer && (buffer.failure || buffer.typed !== saved || this.state?.layer.text(path) !== saved))
      this.isStale = true;
    this.open.delete(path);
    this.pending.delete(path);
  }

  diskChanged(): void {
    this.isStale = true;
  }

  /**
   * The project with the open files' texts. The next keystroke changes it, so do not `await` while using it.
   * "The project" in the methods below is this one.
   */
  async current(): Promise<Project> {
    while (this.isStale || this.opening || !this.state) {
      this.opening ??= this.reopen().finally(() => {
        this.opening = undefined;
      });
      await this.opening;
    }
    const { disk, layer } = this.state;
    for (const path of this.pending) this.apply(disk, layer, path);
    this.pending.clear();
    return layer;
  }

  /** A project that later keystrokes leave alone. */
  async snapshot(): Promise<Unsaved> {
    const current = await this.current();
    const disk = this.state?.disk ?? current;
    const project = disk.fork();
    const texts = new Map<string, string>();
    for (const path of this.open.keys()) {
      const text = current.text(path);
      if (text === undefined || text === disk.text(path)) continue;
      texts.set(path, text);
      project.set(path, text);
    }
    return { project, texts };
  }

  typedText(path: string): string | undefined {
    return this.open.get(path)?.typed;
  }

  /** The text that the editor shows, or would if it opened the file. */
  shownText(path: string): string | undefined {
    return this.typedText(path) ?? this.state?.layer.text(path);
  }

  /** Why the editor's text cannot be used, such as a syntax error in a half-typed file. */
  failureOf(path: string): Failure | undefined {
    return this.open.get(path)?.failure;
  }

  /** Maps a place in the project's text to the text that the editor shows. */
  shown(place: Place): Place {
    return { path: place.path, ...movedSpan(place, this.editsTo(place.path)) };
  }

  /** Maps an editor's offset to the project's text. Undefined inside what was typed since the file last parsed. */
  offsetInProject(path: string, offset: number): number | undefined {
    const back = this.editsBack(path);
    const isInEdit = back.some(({ start, end }) => start <= offset && offset < end);
    return isInEdit ? undefined : movedOffset(offset, back, "start");
  }

  /** What turns a half-typed file back into the project's text. */
  editsBack(path: string): TextEdit[] {
    const known = this.state?.layer.text(path) ?? "";
    let shift = 0;
    return this.editsTo(path).map(({ start, end, text }) => {
      const at = start + shift;
      shift += text.length - (end - start);
      return { start: at, end: at + text.length, text: known.slice(start, end) };
    });
  }

  /** Why a text cannot be used for a file: it is too large, or does not parse. */
  failureIn(path: string, text: string): Failure | undefined {
    if (text.length > LIMITS.fileBytes)
      return new Failure("file-too-large", `${path} is past the limit of ${formatBytes(LIMITS.fileBytes)}.`, { path });
    const read = attempt(() =>
      isSourceFile(path) ? this.parser.outline(path, text) : path.endsWith(".json") && this.json.parse(path, text),
    );
    return read instanceof Failure ? read : undefined;
  }

  private editsTo(path: string): TextEdit[] {
    const buffer = this.open.get(path);
    if (!buffer?.failure) return [];
    buffer.edits ??= this.differ.edits(this.state?.layer.text(path) ?? "", buffer.typed);
    return buffer.edits;
  }

  private async reopen(): Promise<void> {
    this.isStale = false;
    try {
      const disk = await this.cache.open("findings");
      await this.secrets.searchEverywhere(disk);
      this.state = { disk, layer: disk.fork() };
    } catch (error) {
      this.isStale = true;
      throw error;
    }
    for (const path of this.open.keys()) this.pending.add(path);
  }

  private apply(disk: Project, layer: EditableProject, path: string): void {
    const buffer = this.open.get(path) as Buffer;
    const saved = disk.text(path);
    buffer.edits = undefined;
    buffer.failure = this.failureIn(path, buffer.typed);
    if (!buffer.failure) buffer.good = buffer.typed;
    // A tab stays open after a checkout has removed its file, and must not bring the file back.
    if (buffer.wasSaved && !disk.entry(path)) return;
    buffer.wasSaved = saved !== undefined && cleanText(saved) === cleanText(buffer.typed);
    if (buffer.good !== undefined && layer.text(path) !== buffer.good) layer.set(path, buffer.good);
  }
}
