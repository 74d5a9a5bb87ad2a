import { resolve } from "node:path";
import type { Repository } from "../../domain/agent/sandbox/rules";
import { isWithin, parentPath } from "../../domain/project/paths";
import { ensureFolder, entriesOf, lookUp, textOrEmpty } from "./look-up";

/** The git folder that `.git` is or points to. For a linked working tree, the shared git folder follows. */
function gitFolders(top: string): string[] {
  const named = /^gitdir: (.+)/.exec(textOrEmpty(`${top}/.git`))?.[1];
  const own = lookUp(resolve(top, named ?? ".git"))?.real;
  if (!own || !lookUp(`${own}/HEAD`)) return [];
  const shared = lookUp(resolve(own, textOrEmpty(`${own}/commondir`).trim()))?.real;
  return shared && shared !== own ? [own, shared] : [own];
}

/** Submodules and linked working trees keep their own hooks and settings inside the git folder. */
function controlsIn(folder: string): string[] {
  if (!lookUp(`${folder}/HEAD`)) return entriesOf(folder).flatMap(controlsIn);
  const own = ["hooks", "config", "config.worktree", "commondir"].map((name) => `${folder}/${name}`);
  return [...own, ...["modules", "worktrees"].flatMap((name) => entriesOf(`${folder}/${name}`).flatMap(controlsIn))];
}

/** Git cannot see the user's other working trees from the sandbox, and `git gc` would prune their records as stale. */
function otherTreesIn(folder: string, top: string): string[] {
  return entriesOf(`${folder}/worktrees`).filter((record) => {
    const link = textOrEmpty(`${record}/gitdir`).trim();
    const tree = link && lookUp(resolve(record, link))?.real;
    return tree && !isWithin(top, tree);
  });
}

/** Finds the repositories of one workspace. */
export class RepositoryFinder {
  private readonly first?: Pick<Repository, "top" | "folders">;

  /** A `.git` file can name any folder, so only one that was there before the first command is followed. */
  constructor(
    private readonly workspace: string,
    home: string,
  ) {
    // A repository of the whole home folder would bring all of it into view.
    for (let top = workspace; top !== "" && !isWithin(top, home) && !this.first; top = parentPath(top)) {
      const folders = gitFolders(top);
      if (folders.length > 0) this.first = { top, folders };
    }
  }

  /** The top of the working tree that the workspace is in. */
  get top(): string {
    return this.first?.top ?? this.workspace;
  }

  /** `nested` lists `.git` entries below the workspace's root. */
  find(hooksPath: string | undefined, nested: readonly string[]): Repository | undefined {
    const { workspace, top } = this;
    const isOwn = (path: string): boolean => lookUp(path)?.real === path && lookUp(`${path}/HEAD`) !== undefined;
    const entries = [`${workspace}/.git`, ...nested];
    const folders = [...new Set([...(this.first?.folders ?? []), ...entries.filter(isOwn)])];
    if (folders.length === 0) return undefined;
    // Only a folder that exists can be made read-only.
    for (const folder of folders) if (lookUp(`${folder}/config`)) ensureFolder(`${folder}/hooks`);
    const controls = [
      ...folders.flatMap(controlsIn),
      ...folders.flatMap((folder) => otherTreesIn(folder, top)).filter((record) => !folders.includes(record)),
      ...entries.filter((entry) => !folders.includes(entry)),
      // Husky points git at `.husky/_`, whose scripts run those in the folder above.
      ...(hooksPath ? [resolve(top, hooksPath.replace(/\/_\/?$/, ""))] : []),
    ];
    return { top, folders, controls: controls.filter((path) => !isWithin(path, workspace)) };
  }
}
