import { isAbsolute, join } from "node:path";
import type { Host } from "../application/ports/host";

/** The folder that `bin/akan.cjs` keeps its code cache in. A relative setting would lead into the workspace. */
export function cacheFolderOf({ env, homeFolder }: Host): string {
  const base = [env.XDG_CACHE_HOME, env.LOCALAPPDATA].find((folder) => folder && isAbsolute(folder));
  return join(base ?? join(homeFolder, ".cache"), "akan-kit");
}
