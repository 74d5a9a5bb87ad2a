import type { Host } from "./ports/host";

/** The folders in which programs are looked for, in order. */
export function pathFolders({ env, platform }: Host): string[] {
  return (env.PATH ?? env.Path ?? "").split(platform === "win32" ? ";" : ":").filter(Boolean);
}
