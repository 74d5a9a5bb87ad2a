import type { Entry } from "../../domain/project/file-view";
import type { FileReader, Version } from "../ports/files";
import type { Progress } from "../ports/progress";
import { LoadedFile } from "./loaded-file";

/** Keeps texts and listings between requests, and asks the disk each time whether they still hold. */
export class FileCache {
  private readonly files = new Map<string, { version?: Version; file: LoadedFile }>();
  private readonly folders = new Map<string, { version?: Version; entries: Entry[] }>();

  constructor(
    readonly reader: FileReader,
    private readonly progress?: Progress,
  ) {}

  file(path: string): LoadedFile | undefined {
    const known = this.files.get(path);
    if (known?.version && this.reader.isUnchanged(path, known.version)) return known.file;
    if (known) this.files.delete(path);
    const content = this.reader.read(path);
    if (!content) return undefined;
    this.progress?.fileRead();
    const file = known?.file.text === content.text ? known.file : new LoadedFile(content.text);
    this.files.set(path, { version: content.version, file });
    return file;
  }

  list(folder: string): Entry[] {
    const known = this.folders.get(folder);
    if (known?.version && this.reader.isUnchanged(folder, known.version)) return known.entries;
    // A command that lists a folder once should not pay for its version.
    const version = known && this.reader.versionOf(folder);
    const entries = this.reader.list(folder);
    // A link's target can change without its folder changing.
    this.folders.set(folder, {
      version: version && !entries.some(({ isLink }) => isLink) ? version : undefined,
      entries,
    });
    return entries;
  }
}
