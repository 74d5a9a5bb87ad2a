// Which paths a change may write: inside its boundary, and neither a secret file nor git's.
import { Failure } from "../../domain/failure";
import { isWithin, resolvePath } from "../../domain/project/paths";
import { deniedFailure, isDenied } from "../../domain/secrets/denied-paths";
import type { Files } from "../ports/files";

const GIT_FOLDER = /(^|\/)\.git[. ]*(\/|$)/i;

function allowed(path: string, real: string, boundary: string): string {
  if (isDenied(path) || isDenied(real)) throw deniedFailure(path);
  // A cloned repository can hold a journal or a link that points into `.git`, and git runs the hooks there.
  if (GIT_FOLDER.test(real)) throw new Failure("path-denied", `${path} is git's own, so it is not written.`, { path });
  if (!isWithin("..", real) && isWithin(boundary, real)) return real;
  throw new Failure("path-outside", `${path} leads outside ${boundary || "the workspace"}, so it is not written.`, {
    path,
  });
}

/** The real path of a file that is written through any link. */
export function confinedPath(files: Files, path: string, boundary = ""): string {
  return allowed(path, files.realPath(path), boundary);
}

/** The path of an entry that is replaced as it is, even where it is a link. */
export function confinedEntry(files: Files, path: string, boundary = ""): string {
  const isPlain = path === resolvePath("", path) && files.absolute(path).startsWith(files.absolute(""));
  return allowed(path, isPlain ? path : "..", boundary);
}
