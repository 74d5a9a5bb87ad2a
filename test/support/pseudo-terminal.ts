import { spawn } from "node:child_process";
import { once } from "node:events";
import { commandLine } from "../../src/domain/text/words";
import { headlessTerminal } from "./headless-terminal";

/** Every Linux has `script`. That of macOS refuses a pipe as input, but there Python comes with git. */
function relayFor(command: string[]): [string, string[]] {
  return process.platform === "linux"
    ? ["script", ["-qfc", `exec ${commandLine(...command)}`, "/dev/null"]]
    : ["python3", ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", ...command]];
}

interface PtyOptions {
  cwd: string;
  env: Record<string, string>;
  columns?: number;
  rows?: number;
}

/** Runs a shell script in a real pseudo-terminal. */
export function pseudoTerminal(script: string, { cwd, env, columns = 80, rows = 24 }: PtyOptions) {
  const terminal = headlessTerminal(columns, rows);
  const variables = Object.entries({ TERM: "xterm-256color", ...env }).map(([name, value]) => `${name}=${value}`);
  const shell = ["sh", "-c", `stty cols ${columns} rows ${rows}; ${script}`];
  // The script inherits the fourth pipe, so the relay counts as closed only when the script has ended too.
  const stdio = Array(4).fill("pipe");
  const relay = spawn(...relayFor(["env", "-i", ...variables, ...shell]), { cwd, stdio });
  relay.stdout.setEncoding("utf8").on("data", terminal.write);
  relay.stdin.on("error", () => undefined);
  const closed = once(relay, "close");
  return {
    ...terminal,
    relayed: relay.stdout,
    type: (keys: string) => void relay.stdin.write(keys),
    /** Hangs up, as closing a terminal's window does. */
    async close() {
      relay.kill("SIGKILL");
      await closed;
    },
  };
}
