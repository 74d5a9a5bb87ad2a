import { SCOPE_CONFIG } from "../../domain/akan/conventions";
import { declaredFrameworkVersion } from "../../domain/akan/framework-version";
import { attempt, Failure } from "../../domain/failure";
import { Workspace } from "../../domain/project/workspace";
import type { Disk, Files } from "../ports/files";
import type { JsonReader } from "../ports/formats";
import { FileCache } from "./file-cache";
import { type Readers, Snapshot } from "./views";

/** The nearest folder upwards that has an app or a lib, else the outermost that depends on the framework. */
export function findRoot(disk: Disk, json: JsonReader, start: string): Files {
  let files = disk.at(start);
  let empty: Files | undefined;
  for (let below = ""; files.root !== below; below = files.root, files = disk.at(files.absolute(".."))) {
    if (files.kindOf("package.json") !== "file" || files.kindOf(SCOPE_CONFIG)) continue;
    const view = new Snapshot(new FileCache(files), { json } as Readers);
    if (attempt(() => new Workspace(view).scopes.length > 0) === true) return files;
    if (typeof attempt(() => declaredFrameworkVersion(view)) === "string") empty = files;
  }
  if (empty) return empty;
  throw new Failure("workspace-not-found", `${start} is not inside an Akan workspace.`, {
    next: `Run this in or below a folder that has package.json and an app or lib with ${SCOPE_CONFIG}.`,
  });
}
