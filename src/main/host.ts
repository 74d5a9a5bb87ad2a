import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { shellEnvironment } from "../adapters/host/shell-environment";
import type { Host } from "../application/ports/host";

/** A hash of the source, which `scripts/build.mjs` defines. Undefined where the source runs unbundled. */
declare const SOURCE_DIGEST: string | undefined;

function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", wake);
  });
}

export function systemHost(): Host {
  const env = shellEnvironment();
  return {
    cwd: process.cwd(),
    env,
    homeFolder: env.HOME ?? env.USERPROFILE ?? "/",
    platform: process.platform,
    // This file's folder is two below the package, in the source and in each bundle.
    packageRoot: join(import.meta.dirname, "..", ".."),
    runtime: process.execPath,
    version: manifest.version,
    build: typeof SOURCE_DIGEST === "string" ? SOURCE_DIGEST : manifest.version,
    now: () => new Date(),
    random: Math.random,
    sleep,
  };
}
