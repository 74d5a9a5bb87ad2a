import { commandLine } from "../text/words";

/** How an editor starts the server from the workspace's root. */
export interface Launch {
  words: string[];
  /** The program, where it is a file of the workspace: a path from the root. */
  localFile?: string;
  isWindows: boolean;
}

interface StartCommand {
  command: string;
  args: string[];
}

/**
 * An editor started from a launcher lacks the user's PATH, which their shell has. That shell is only asked for it,
 * since a profile may also reset PATH, change folder, print to the protocol's stream or read from it.
 */
const ADD_PATH = `add_path() { export PATH="$PATH$("$@" 'echo; env' </dev/null 2>/dev/null | sed -n '/^PATH=/{s//:/p;q;}')"; }`;

/** Editors expand `${…}` anywhere in a command. A word that holds it is in single quotes, so `$''{` hides it. */
function quoted(...words: string[]): string {
  return commandLine(...words).replaceAll("${", () => "$''{");
}

function bashEntry({ words, localFile }: Launch, folderVariable?: string): StartCommand {
  const [program = ""] = words;
  const steps = [
    // An editor may leave its variable unset or unexpanded, and then the current folder is the best guess.
    folderVariable && `[ -d "$${folderVariable}" ] && cd "$${folderVariable}"`,
    localFile && `until [ -e ${quoted(localFile)} ] || [ "$PWD" = / ]; do cd .. || break; done`,
    ADD_PATH,
    "add_path bash -lc",
    // Only an interactive shell reads `.zshrc`. It is slow and would take over a terminal, so it is started only if the
    // program is missing, or if Bun, which the framework needs, is missing and there is no terminal.
    `{ type ${quoted(program)} ${program === "akan-kit" ? "node " : ""}&& { type bun || true </dev/tty; }; } >/dev/null 2>&1 || add_path "$SHELL" -ilc`,
    `exec ${quoted(...words)}`,
  ];
  return { command: "bash", args: ["-c", steps.filter(Boolean).join("; ")] };
}

function windowsEntry({ words }: Launch, folderVariable?: string): StartCommand {
  if (!folderVariable) return { command: words[0] ?? "", args: words.slice(1) };
  // The editor quotes a word only where it holds a space.
  const program = words.map((word) => (/\s/.test(word) ? word : word.replace(/[&^]/g, "^$&")));
  // `!name!` is expanded after the line is parsed, so a `&` in the folder's name stays text.
  return { command: "cmd", args: ["/d", "/v:on", "/c", "cd", "/d", `!${folderVariable}!`, "&&", ...program] };
}

/** A command that starts the server, in the folder that an environment variable names if one is given. */
export function launchEntry(launch: Launch, folderVariable?: string): StartCommand {
  return (launch.isWindows ? windowsEntry : bashEntry)(launch, folderVariable);
}
