import type { FileView, SourceView } from "../../domain/project/file-view";
import { baseName } from "../../domain/project/paths";
import type { FileReader } from "../ports/files";
import type { IgnoreRules, JsonReader } from "../ports/formats";
import type { Git } from "../ports/git";
import type { Progress } from "../ports/progress";
import type { SourceParser } from "../ports/source-parser";
import { FileCache } from "./file-cache";
import { placeInRepository } from "./repository";
import { type Readers, Snapshot } from "./views";

/** Loads a part on first use, for parts that cost start-up time. */
export type Lazy<T> = () => Promise<T>;

/** Hands out views of the workspace as it is now. */
export class WorkspaceReader {
  private readonly cache: FileCache;

  constructor(
    private readonly files: FileReader,
    private readonly json: JsonReader,
    private readonly parser: Lazy<SourceParser>,
    private readonly ignore: Lazy<IgnoreRules>,
    private readonly git: Lazy<Git>,
    progress: Progress,
  ) {
    this.cache = new FileCache(files, progress);
  }

  get root(): string {
    return this.files.root;
  }

  /** Needs no parser, so it is quick to start. */
  fileView(): FileView {
    // A `FileView` has no method that reaches the other readers.
    return new Snapshot(this.cache, { json: this.json } as Readers);
  }

  async sourceView(): Promise<SourceView> {
    const [parser, ignore] = await Promise.all([this.parser(), this.ignore()]);
    return new Snapshot(this.cache, { json: this.json, parser, ignore });
  }

  /** The last part of the origin's URL, else the folder's name. Git runs while the caller goes on reading. */
  async startRepoName(): Promise<() => Promise<string>> {
    const { folders, top } = placeInRepository(this.files);
    const url = top === -1 ? undefined : (await this.git()).originUrl();
    return async () => {
      const path = (await url)
        ?.replace(/[?#].*$/, "")
        .replace(/(\.git)?\/*$/, "")
        .replace(/[:\\]/g, "/");
      return (path && baseName(path)) || (folders.at(-1) ?? "");
    };
  }
}
