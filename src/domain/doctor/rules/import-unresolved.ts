import { parentPath, resolvePath } from "../../project/paths";
import type { Project } from "../../project/project";
import { exportedNames, findExport } from "../../symbols/exports";
import type { ImportTarget } from "../../symbols/imports";
import { resolveImport } from "../../symbols/imports";
import type { Named, Outline } from "../../syntax/outline";
import { nearMatches } from "../../text/near-matches";
import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";
import { wrongName } from "../wrong-names";

function sourcesOf({ imports, reexports }: Outline): Named[] {
  return [...imports.map(({ source, sourceSpan: { start, end } }) => ({ name: source, start, end })), ...reexports];
}

/** Each name that a file takes from another. */
function takenNames({ imports, exports }: Outline): (Named & { source: string })[] {
  const taken: (Named & { source: string })[] = [];
  for (const { source, names, defaultName, sourceSpan } of imports) {
    for (const { name, start, end } of names?.items ?? []) taken.push({ name, start, end, source });
    if (defaultName) taken.push({ name: "default", start: sourceSpan.start, end: sourceSpan.end, source });
  }
  for (const { local, source, start, end } of exports)
    if (source && local) taken.push({ name: local, start, end, source });
  return taken;
}

/** The sources that resolve, where one part of a relative path has a near name in its place. */
function sourcesNear(project: Project, path: string, source: string): string[] {
  if (!source.startsWith(".")) return [];
  const parts = source.split("/");
  return parts
    .flatMap((part, at) => {
      const folder = resolvePath(parentPath(path), parts.slice(0, at).join("/"));
      if (part.startsWith(".") || folder.startsWith("..")) return [];
      const names = project.list(folder).map(({ name }) => name.replace(/\.tsx?$/, ""));
      return nearMatches(part, names).map((name) => parts.with(at, name).join("/"));
    })
    .filter((near) => resolveImport(project, path, near).kind !== "missing");
}

export const importUnresolved: DoctorRule = {
  code: "import-unresolved",
  level: "error",
  summary: "Each import of the workspace's own code names a file, and a name that it exports.",
  silencedBy: TS_IGNORE,
  *checkFile({ path, outline, module }, project) {
    const targets = new Map<string, ImportTarget>();
    for (const source of sourcesOf(outline)) {
      const target = resolveImport(project, path, source.name);
      targets.set(source.name, target);
      if (target.kind !== "missing") continue;
      const quote = project.text(path)?.charAt(source.start);
      const problem = `The import "${source.name}" names no file.`;
      const valid = sourcesNear(project, path, source.name);
      yield wrongName(project, path, source, problem, valid, (nearest) => `${quote}${nearest}${quote}`);
    }
    for (const taken of takenNames(outline)) {
      const target = targets.get(taken.source);
      if (!target || findExport(project, target, taken.name, module).kind !== "missing") continue;
      const problem = `"${taken.source}" does not export ${taken.name}.`;
      const written = project.text(path)?.slice(taken.start, taken.end) ?? "";
      const valid = taken.name === "default" ? [] : exportedNames(project, target);
      const rename = (nearest: string): string =>
        written.replace(/^(type\s+)?\S+/, (_, type = "") => `${type}${nearest}`);
      yield wrongName(project, path, taken, problem, valid, rename);
    }
  },
};
