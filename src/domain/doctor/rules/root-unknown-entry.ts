import { EARLIER_ROOT_ENTRIES, ROOT_ENTRIES, type ScopeType } from "../../akan/conventions";
import { predatesRelease3 } from "../../akan/framework-version";
import { isHidden } from "../../project/file-tree";
import { isWithin } from "../../project/paths";
import { nearMatches } from "../../text/near-matches";
import type { DoctorRule } from "../rule";

const CAPACITOR_LEFTOVER = /^(android|ios|mobile|capacitor\.config\.(ts|js|json))$/;

/** Part by part, since a shared ending such as `.config.ts` makes unrelated names look alike. */
function isMisspelling(name: string, allowed: string): boolean {
  const [written, wanted] = [name.split("."), allowed.split(".")];
  return written.length === wanted.length && wanted.every((part, at) => nearMatches(written[at] ?? "", [part])[0]);
}

function hintFor(name: string, allowed: string[]): string {
  if (CAPACITOR_LEFTOVER.test(name)) return "It is a Capacitor leftover that 3.x does not use.";
  const near = nearMatches(name, allowed).find((known) => isMisspelling(name, known));
  return near ? `Did you mean "${near}"?` : "Move it into an allowed folder, or have git ignore it.";
}

function isIgnoreFileOver(file: string, path: string): boolean {
  const folder = /^(.*?)\/?\.git(ignore|\/info\/exclude)$/s.exec(file)?.[1];
  return folder !== undefined && (folder.startsWith("..") || isWithin(folder, path));
}

function rootUnknownEntry(type: ScopeType): DoctorRule {
  const { files, folders } = ROOT_ENTRIES[type];
  return {
    code: `${type}-root-unknown-entry`,
    level: "error",
    summary: `The root of each ${type} holds only what the framework allows.`,
    *checkWorkspace(project) {
      const earlier = predatesRelease3(project) ? EARLIER_ROOT_ENTRIES : [];
      for (const scope of project.scopes.filter((known) => known.type === type)) {
        const migrations = `${scope.path}/script/migration`;
        if (type === "lib" && project.entry(migrations) && !project.isIgnored(migrations))
          yield {
            path: migrations,
            message: `Lib ${scope.name} cannot hold migrations. Move them to each app that uses it.`,
          };
        for (const entry of project.list(scope.path)) {
          const { name, kind } = entry;
          // A dangling link is neither a file nor a folder.
          const allowed = kind === "other" ? [...files, ...folders] : kind === "file" ? files : folders;
          const path = `${scope.path}/${name}`;
          if (earlier.includes(name)) continue;
          if (allowed.includes(name) || isHidden(entry) || name === "node_modules" || project.isIgnored(path)) continue;
          const what = kind === "folder" ? "folder" : "file";
          yield {
            path,
            message: `The ${what} "${name}" is not allowed in the root of ${type} ${scope.name}. ${hintFor(name, allowed)}`,
            restsOn: (unreadable) => isIgnoreFileOver(unreadable, path),
          };
        }
      }
    },
  };
}

export const appRootUnknownEntry = rootUnknownEntry("app");
export const libRootUnknownEntry = rootUnknownEntry("lib");
