// The one list of folders that hold no source of the workspace's own.

/**
 * `foreign` holds other people's files or a tool's cache, `output` what a build or a running app writes,
 * `native` the mobile projects, and `assets` files that are served as they are.
 */
export type FolderRole = "source" | "foreign" | "output" | "native" | "assets";

/**
 * `top` is the root of the workspace, a scope or a package. `group` lies between `apps`, `libs` or `pkgs` and those.
 * `modules` is a folder whose children are modules, which may have any name.
 */
export type FolderPlace = "top" | "group" | "modules" | "inner";

export const FOREIGN_FOLDERS = new Set(
  "node_modules .git .akan .next .turbo .cache .gradle .venv venv Pods".split(" "),
);
const AT_TOP = new Map<string, FolderRole>([
  ["local", "output"],
  ["public", "assets"],
  ["android", "native"],
  ["ios", "native"],
]);

/** The role of a folder with this name. `place` is that of its parent. */
export function folderRole(name: string, place: FolderPlace): FolderRole {
  if (place === "modules") return name === "node_modules" ? "foreign" : "source";
  if (FOREIGN_FOLDERS.has(name)) return "foreign";
  if (name === "dist") return "output";
  const role = place === "inner" ? undefined : AT_TOP.get(name);
  // An app may well be called ios.
  return role && !(place === "group" && role === "native") ? role : "source";
}
