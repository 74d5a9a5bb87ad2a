import { isatty } from "node:tty";
import { prepareUnicodeTables } from "../adapters/threads/unicode-tables";

async function start(): Promise<void> {
  // The full screen's tables take as long to build as all the rest of its start, so they cannot wait for the flags
  // to be parsed. A wrong guess costs only a few milliseconds.
  const [command, ...flags] = process.argv.slice(2);
  if (command === "code" && flags.every((flag) => flag.startsWith("-")) && isatty(0) && isatty(1))
    await prepareUnicodeTables();
  await (await import("./run-command")).runCommand();
}

void start();
