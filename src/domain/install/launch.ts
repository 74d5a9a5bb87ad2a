import { commandLine } from "../text/words";

/** How an editor starts the server from the workspace's root. */
export interface Launch {
  words: string[];
  isWindows: boolean;
}

/**
 * A command that moves to a folder and starts the server. `folder` is text that the editor or the shell expands.
 * A login shell has the user's PATH, which an editor started from a launcher lacks.
 */
export function shellEntry(
  { words, isWindows }: Launch,
  folder?: { posix: string; windows: string },
): { command: string; args: string[] } {
  if (isWindows)
    return { command: "cmd", args: ["/d", "/c", ...(folder ? ["cd", "/d", folder.windows, "&&"] : []), ...words] };
  return { command: "bash", args: ["-lc", `${folder ? `cd "${folder.posix}" && ` : ""}exec ${commandLine(...words)}`] };
}
