import type { DiskReader } from "../../domain/project/disk-inputs";
import { DiskInputs } from "../../domain/project/disk-inputs";
import type { IgnoreRules } from "../../domain/project/ignore-rules";
import { Memo } from "../../domain/project/memo";
import { baseName } from "../../domain/project/paths";
import type { ProjectLayout } from "../../domain/project/project";
import { Project } from "../../domain/project/project";
import type { SourceParser } from "../../domain/syntax/source-parser";
import type { Lazy } from "../lazy";
import type { FileReader } from "../ports/files";
import type { JsonReader } from "../ports/formats";
import type { Git } from "../ports/git";
import type { Progress } from "../ports/progress";
import type { VersionChecks } from "../ports/second-thread";
import { diskReader, openLayout } from "./disk-reader";
import { requireRoot } from "./find-root";
import { placeInRepository } from "./repository";

/** Opens the workspace as it is now. Every project shares what earlier ones have computed. */
export class Projects {
  readonly memo = new Memo();
  /** The snapshot that was opened last. */
  latest?: ProjectLayout;
  private readonly disk: DiskReader;

  constructor(
    private readonly files: FileReader,
    private readonly json: JsonReader,
    private readonly parser: Lazy<SourceParser>,
    private readonly ignore: Lazy<IgnoreRules>,
    private readonly git: Lazy<Git>,
    progress: Progress,
  ) {
    this.disk = diskReader(files, progress);
  }

  get root(): string {
    return this.files.root;
  }

  /** Needs no parser, so it is quick to start. */
  layout(): ProjectLayout {
    requireRoot(this.files);
    this.latest = openLayout(this.disk, this.json, this.memo);
    return this.latest;
  }

  async open(begun?: VersionChecks): Promise<Project> {
    const project = await this.openOn(this.memo, begun);
    this.latest = project;
    return project;
  }

  /** A project that shares only what the given memo holds. */
  async openOn(memo: Memo, begun?: VersionChecks): Promise<Project> {
    requireRoot(this.files);
    const [parser, ignore] = await Promise.all([this.parser(), this.ignore()]);
    return new Project(new DiskInputs(this.disk, memo, true, begun), memo, { json: this.json, parser, ignore });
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
