// A workspace path is relative to the root and uses `/` on every system; the root itself is "".

export function childPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

export function parentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function isWithin(folder: string, path: string): boolean {
  return folder === "" || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/"));
}

/** Follows a relative path from a folder. The result starts with `..` where it leaves the root. */
export function resolvePath(folder: string, relative: string): string {
  if (folder === "" && !/(^|\/)\.{0,2}(\/|$)/.test(relative)) return relative;
  const parts: string[] = [];
  for (const part of `${folder}/${relative}`.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** The specifier that imports `target` from a file in `folder`. */
export function relativeSpecifier(folder: string, target: string): string {
  const from = folder.split("/");
  const to = target.split("/");
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return ("../".repeat(from.length - shared) || "./") + to.slice(shared).join("/");
}

/** For a path as it was typed, on any system. */
export function isAbsolutePath(typed: string): boolean {
  return /^([/\\]|[a-z]:[/\\])/i.test(typed);
}

/** A leading `~` is the home folder, as in a shell. `./~` names a file of that name. */
export function withHomeExpanded(typed: string, homeFolder: string): string {
  return typed.replace(/^~(?=[/\\]|$)/, () => homeFolder);
}
