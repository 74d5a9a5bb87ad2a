import { commandLine } from "../text/words";

/** How an editor starts the server from the workspace's root. */
export interface Launch {
  words: string[];
  isWindows: boolean;
}

interface Entry {
  command: string;
  args: string[];
}

/**
 * An editor started from a launcher lacks the user's PATH, which a login shell has. That shell is only asked for it,
 * since a profile may also reset PATH, change folder, print to the protocol's stream or read from it.
 */
const WIDER_PATH = `PATH="$PATH$(bash -lc 'echo; env' </dev/null | sed -n '/^PATH=/{s//:/p;q;}')"`;

function bashEntry(words: string[], folderVariable?: string): Entry {
  // Editors expand `${…}` wherever it stands. Such a word is in single quotes, so it can be split there.
  const program = commandLine(...words).replaceAll("${", () => "$''{");
  const move = folderVariable ? `cd "$${folderVariable}" && ` : "";
  return { command: "bash", args: ["-c", `${move}${WIDER_PATH} exec ${program}`] };
}

function windowsEntry(words: string[], folderVariable?: string): Entry {
  if (!folderVariable) return { command: words[0] ?? "", args: words.slice(1) };
  // The editor quotes a word only where it holds a space.
  const program = words.map((word) => (/\s/.test(word) ? word : word.replace(/[&^]/g, "^$&")));
  // `!name!` is expanded after the line is parsed, so a `&` in the folder's name stays text.
  return { command: "cmd", args: ["/d", "/v:on", "/c", "cd", "/d", `!${folderVariable}!`, "&&", ...program] };
}

/** A command that starts the server, in the folder that an environment variable names if one is given. */
export function launchEntry({ words, isWindows }: Launch, folderVariable?: string): Entry {
  return (isWindows ? windowsEntry : bashEntry)(words, folderVariable);
}
