import { accessSync, constants, statSync } from "node:fs";
import { posix, win32 } from "node:path";
import type { Environment } from "../../application/ports/processes";

export interface System {
  isWindows: boolean;
  isProgram(path: string): boolean;
}

const thisSystem: System = {
  isWindows: process.platform === "win32",
  isProgram(path) {
    try {
      if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  },
};

export function notFound(name: string): string {
  const remedy = name === "bash" && thisSystem.isWindows ? " Install Git for Windows, which brings it." : "";
  return `${name} was not found on PATH.${remedy}`;
}

/** The `bash.exe` in Windows' own folders starts WSL, which has other paths and other programs. */
function gitBashCandidates(folders: string[], variable: (name: string) => string | undefined): string[] {
  const besideGit = folders.filter((folder) => /\\(cmd|bin)\\?$/i.test(folder) && /git/i.test(folder));
  const installed = [variable("ProgramFiles"), variable("LOCALAPPDATA")?.concat("\\Programs")];
  return [
    ...besideGit.flatMap((folder) => ["..", "..\\.."].map((up) => win32.join(folder, up, "bin\\bash.exe"))),
    ...installed.flatMap((folder) => (folder ? win32.join(folder, "Git\\bin\\bash.exe") : [])),
    ...folders
      .filter((folder) => !/\\(System32|WindowsApps)\\?$/i.test(folder))
      .map((at) => win32.join(at, "bash.exe")),
  ];
}

/**
 * Where a program is, going by the absolute folders of `PATH` alone: Windows would try the current folder first,
 * and run a clone's own `git.exe`. Folders inside `untrusted` are passed over too. A path is returned as it is.
 */
export function findProgram(
  name: string,
  env: Environment,
  untrusted?: string,
  { isWindows, isProgram }: System = thisSystem,
): string | undefined {
  const paths = isWindows ? win32 : posix;
  if (paths.basename(name) !== name) return name;
  const variable = (wanted: string): string | undefined =>
    isWindows ? Object.entries(env).find(([key]) => key.toUpperCase() === wanted.toUpperCase())?.[1] : env[wanted];
  const isUntrusted = (folder: string): boolean => {
    const relative = untrusted === undefined ? ".." : paths.relative(untrusted, folder);
    return relative.split(paths.sep)[0] !== ".." && !paths.isAbsolute(relative);
  };
  const folders = (variable("PATH") ?? (isWindows ? "" : "/usr/bin:/bin"))
    .split(paths.delimiter)
    .map((folder) => (isWindows ? folder.replaceAll('"', "") : folder))
    .filter((folder) => paths.isAbsolute(folder) && !isUntrusted(folder));
  if (isWindows && name === "bash") return gitBashCandidates(folders, variable).find(isProgram);
  const extensions = isWindows && !paths.extname(name) ? [".exe", ".com", ".cmd", ".bat"] : [""];
  return folders.flatMap((folder) => extensions.map((end) => paths.join(folder, name + end))).find(isProgram);
}
