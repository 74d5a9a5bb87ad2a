import { Failure } from "../failure";
import { deniedFailure, isDenied } from "../secrets/denied-paths";

/** All paths here are absolute, with links resolved. */
export interface PathPolicy {
  workspace: string;
  /** The workspace, or one app of it. */
  root: string;
  /** Folders outside the root that may be read: skills. */
  readable: readonly string[];
  /** The user's own settings and credentials. */
  home: string;
  isWindows: boolean;
}

/** The path below a folder, or undefined where it is not inside. */
function below(folder: string, path: string, isWindows: boolean): string | undefined {
  const plain = (text: string): string =>
    (isWindows ? text.replaceAll("\\", "/").toLowerCase() : text).replace(/\/?$/, "/");
  return plain(path).startsWith(plain(folder)) ? plain(path).slice(plain(folder).length, -1) : undefined;
}

/** `written` is the path as it was named, and `real` is where its links lead. */
export function refusalOf(
  policy: PathPolicy,
  written: string,
  real: string,
  access: "read" | "write",
): Failure | undefined {
  const { workspace, root, readable, home, isWindows } = policy;
  const skill =
    access === "read"
      ? readable.map((folder) => below(folder, real, isWindows)).find((path) => path !== undefined)
      : undefined;
  // Only the part below the workspace counts: it may itself lie in a folder called `secrets`.
  const judged = [written, real].map((path) => below(workspace, path, isWindows) ?? skill ?? path);
  if (
    judged.some(isDenied) ||
    (skill === undefined &&
      below(home, real, isWindows) !== undefined &&
      below(home, workspace, isWindows) === undefined)
  ) {
    return deniedFailure(below(workspace, written, isWindows) ?? written);
  }
  if (skill === undefined && below(root, real, isWindows) === undefined) {
    return new Failure(
      "path-outside",
      `${below(workspace, written, isWindows) ?? written} is outside ${below(workspace, root, isWindows) || "the workspace"}.`,
    );
  }
  // Git runs what its own folder holds, and the agent's records decide what a resumed run may do.
  if (access === "write" && /(^|\/)\.git(\/|$)|^\.akan\/(code\/sessions|locks)(\/|$)/i.test(judged[1] ?? "")) {
    return new Failure("path-denied", `${judged[0]} belongs to git or to akan itself, and is not written by hand.`);
  }
  return undefined;
}

const HOOK_FOLDER = /(^|\/)\.(husky|githooks)\//i;
const HOOK_NAME =
  /(^|\/)(pre-(commit|merge-commit|push|rebase|applypatch|auto-gc)|post-(commit|checkout|merge|rewrite|applypatch|index-change)|(prepare-)?commit-msg|applypatch-msg|reference-transaction)$/i;

/** Whether git may run this file at the user's next commit. `core.hooksPath` or a link can make any folder hold hooks. */
export function isGitHook(path: string): boolean {
  return HOOK_FOLDER.test(path) || HOOK_NAME.test(path);
}
