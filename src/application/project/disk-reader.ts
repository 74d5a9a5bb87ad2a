import type { DiskReader } from "../../domain/project/disk-inputs";
import { DiskInputs } from "../../domain/project/disk-inputs";
import type { Memo } from "../../domain/project/memo";
import type { ProjectLayout, Readers } from "../../domain/project/project";
import { Project } from "../../domain/project/project";
import type { FileReader } from "../ports/files";
import type { JsonReader } from "../ports/formats";
import type { Progress } from "../ports/progress";
import { outerIgnoreFiles } from "./repository";

export function diskReader(files: FileReader, progress?: Progress): DiskReader {
  return {
    list: (folder) => files.list(folder),
    read(path) {
      const content = files.read(path);
      if (content) progress?.fileRead();
      return content;
    },
    versionOf: (path) => files.versionOf(path),
    isUnchanged: (path, version) => files.isUnchanged(path, version),
    realPath: (path) => files.realPath(path),
    outerIgnoreFiles: () => outerIgnoreFiles(files),
  };
}

export function openLayout(disk: DiskReader, json: JsonReader, memo: Memo): ProjectLayout {
  // The cast is safe: no method of `ProjectLayout` uses a reader other than `json`.
  return new Project(new DiskInputs(disk, memo, false), memo, { json } as Readers);
}
