import { dirname } from "node:path";
import { FsFolderWatcher } from "../adapters/filesystem/fs-folder-watcher";
import type { Fs } from "../adapters/filesystem/fs-reader";
import type { WorkspaceSource } from "../adapters/lsp/workspaces";
import { EditorChanges } from "../application/editor/editor-changes";
import { EditorWorkspace } from "../application/editor/editor-workspace";
import { LiveFindings } from "../application/editor/live-findings";
import { Lookups } from "../application/editor/lookups";
import type { Host } from "../application/ports/host";
import { Buffers } from "../application/project/buffers";
import { findRoot } from "../application/project/find-root";
import { OutsideChanges } from "../application/project/outside-changes";
import { attempt, Failure } from "../domain/failure";
import { createServices } from "./container";
import type { Resolve } from "./services";

export async function openEditorWorkspace(use: Resolve): Promise<EditorWorkspace> {
  const [cache, secrets, parser, json, differ, host, projects, files, fs] = await Promise.all([
    use("cache"),
    use("secrets"),
    use("parser"),
    use("json"),
    use("differ"),
    use("host"),
    use("projects"),
    use("files"),
    use("fs"),
  ]);
  const buffers = new Buffers(cache, secrets, parser, json, differ);
  const findings = new LiveFindings(buffers, host);
  const changes = new EditorChanges(
    buffers,
    findings,
    differ,
    secrets,
    () => use("maker"),
    () => use("installGuides"),
    () => use("types"),
  );
  const outside = new OutsideChanges(projects, new FsFolderWatcher(fs as Fs, files.root), host);
  return new EditorWorkspace(new Lookups(buffers, differ), changes, findings, buffers, outside, cache, secrets, files);
}

/** Gives each workspace that an editor opens a set of services of its own. */
export async function editorWorkspaces(use: Resolve, host: Host): Promise<WorkspaceSource> {
  const [disk, json] = await Promise.all([use("disk"), use("json")]);
  const rootAround = (folder: string): string | undefined => {
    const files = attempt(() => findRoot(disk, json, folder));
    return files instanceof Failure ? undefined : files.root;
  };
  return {
    find(folder) {
      const realFolder = disk.at(folder).root;
      // The editor's path is tried before the real path, since a symlinked lib really lies outside its workspace.
      for (let root = folder, below = ""; root !== below; below = root, root = dirname(root)) {
        const files = disk.at(root);
        if (files.kindOf("package.json") && rootAround(root) === files.root)
          return { root, realRoot: files.root, realFolder };
      }
      const realRoot = rootAround(folder);
      return realRoot === undefined ? undefined : { root: realRoot, realRoot, realFolder };
    },
    open: (root) => openEditorWorkspace(createServices({ host: { ...host, cwd: root } })),
  };
}
