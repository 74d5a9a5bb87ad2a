import { spawn } from "node:child_process";
import { dirname } from "node:path";
import type { Browser } from "../../application/ports/browser";

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

export const systemBrowser: Browser = {
  open(url, env) {
    const [command = "xdg-open", ...args] = env.BROWSER ? [env.BROWSER] : (OPENERS[process.platform] ?? []);
    // Windows looks for a program in the working folder first, so that must not be the workspace.
    const cwd = dirname(process.execPath);
    // Detached, because the browser must outlive the agent.
    spawn(command, [...args, url], { cwd, env, detached: true, stdio: "ignore" })
      .on("error", () => undefined)
      .unref();
  },
};
