import { SCOPE_CONFIG } from "../../domain/akan/conventions";
import { declaredFrameworkVersion } from "../../domain/akan/framework-version";
import { Failure } from "../../domain/failure";
import { Memo } from "../../domain/project/memo";
import { baseName } from "../../domain/project/paths";
import type { Disk, Files } from "../ports/files";
import type { JsonReader } from "../ports/formats";
import { diskReader, openLayout } from "./disk-reader";

/** The nearest folder upwards that has an app or a lib, else the outermost that depends on the framework. */
export function findRoot(disk: Disk, json: JsonReader, start: string): Files {
  let files = disk.at(start);
  let empty: Files | undefined;
  for (let below = ""; files.root !== below; below = files.root, files = disk.at(files.absolute(".."))) {
    if (files.kindOf("package.json") !== "file" || files.kindOf(SCOPE_CONFIG)) continue;
    const project = openLayout(diskReader(files), json, new Memo());
    if (project.scopes.length > 0) return files;
    if (declaredFrameworkVersion(project) !== undefined) empty = files;
  }
  if (empty) return empty;
  throw new Failure("workspace-not-found", `${start} is not inside an Akan workspace.`, {
    next: `Run this in or below a folder that has package.json and an app or lib with ${SCOPE_CONFIG}.`,
  });
}

/** A server outlives a rename of its folder, and would take the workspace for an empty one. */
export function requireRoot(files: Pick<Files, "root" | "kindOf">): void {
  if (files.kindOf("") === "folder") return;
  const name = baseName(files.root.replaceAll("\\", "/"));
  throw new Failure("workspace-not-found", `The workspace folder "${name}" (${files.root}) was moved or removed.`, {
    next: "Start again in its new place.",
  });
}
