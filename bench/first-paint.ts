import { spawn } from "node:child_process";
import { once } from "node:events";
import xterm from "@xterm/headless";
import { commandLine } from "../src/domain/text/words";
import { environment, type Launch } from "./programs";

/** Milliseconds from the spawn, in a pseudo-terminal that answers queries, until each marker is on the screen. */
export async function timeScreen({ args, cwd, env }: Launch, markers: Record<string, string>) {
  const screen = new xterm.Terminal({ cols: 100, rows: 30, allowProposedApi: true });
  const command = `stty cols 100 rows 30; exec ${commandLine(process.execPath, ...args)}`;
  const options = { cwd, env: environment({ ...env, TERM: "xterm-256color" }), timeout: 20_000 };
  const startedAt = performance.now();
  const child = spawn("script", ["-qfec", command, "/dev/null"], options);
  const closed = once(child, "close");
  child.stdin.on("error", () => undefined);
  screen.onData((answer) => child.stdin.write(answer));
  // The headless terminal leaves colour queries unanswered, and a program would wait for them.
  for (const [code, colour] of [
    [10, "ffff/ffff/ffff"],
    [11, "0000/0000/0000"],
  ] as const)
    screen.parser.registerOscHandler(code, () => child.stdin.write(`\x1b]${code};rgb:${colour}\x1b\\`));
  let output = "";
  const times: Record<string, number> = {};
  await new Promise<void>((resolve, reject) => {
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      output += chunk;
      for (const [name, marker] of Object.entries(markers))
        if (output.includes(marker)) times[name] ??= performance.now() - startedAt;
      if (Object.keys(markers).every((name) => name in times)) resolve();
      screen.write(chunk);
    });
    void closed.then(() =>
      reject(
        new Error(`${args.join(" ")} never showed ${Object.values(markers)}: ${JSON.stringify(output.slice(-500))}`),
      ),
    );
  });
  child.kill("SIGKILL");
  await closed;
  return times;
}
