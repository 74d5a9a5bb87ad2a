import { isGenerated, isSourceFile } from "../../akan/conventions";
import { parentPath, resolvePath } from "../../project/paths";
import type { Project } from "../../project/project";
import { isDenied } from "../../secrets/denied-paths";
import type { DoctorRule } from "../rule";

const ENDINGS = [".ts", ".tsx", "/index.ts", "/index.tsx", "", ".d.ts", ".js", ".jsx", ".mjs", ".json", "/index.js"];

/** The file that an import names; `generated` for one that a sync writes, which a clone may lack. */
function resolveImport(project: Project, from: string, source: string): string | undefined {
  const base = resolvePath(parentPath(from), source.replace(/\?.*$/, ""));
  // TypeScript reads `./a.js` as `./a.ts`.
  const candidates = [base.replace(/\.js(x?)$/, ".ts$1"), ...ENDINGS.map((ending) => base + ending)];
  const scope = project.scopeAt(base);
  const generated = (path: string): boolean =>
    isGenerated(path, scope) && (!path.includes("/index.") || project.entry(base) !== undefined);
  const found = candidates.find((path) => project.entry(path)?.kind === "file");
  if (base.startsWith("../") || (found ? generated(found) : candidates.some(generated))) return "generated";
  return found;
}

/** The checks for files that just changed. Reading each also has the runner report one that does not parse. */
export function changedSourceRule(paths: readonly string[]): DoctorRule {
  return {
    code: "import-unresolved",
    level: "error",
    summary: "Each relative import of a changed file names a file, and a name that it exports.",
    *checkWorkspace(project) {
      for (const path of paths.filter((known) => isSourceFile(known) && !isDenied(known))) {
        const { imports = [], reexports = [] } = project.outline(path) ?? {};
        const uses = [
          ...imports.map(({ source, sourceSpan, names }) => ({
            source,
            range: sourceSpan,
            names: names?.items ?? [],
          })),
          ...reexports.map(({ name, start, end }) => ({ source: name, range: { start, end }, names: [] })),
        ];
        for (const { source, range, names } of uses.filter((use) => use.source.startsWith("."))) {
          const target = resolveImport(project, path, source);
          if (!target) yield { path, message: `The import "${source}" names no file.`, range };
          const exported =
            target && isSourceFile(target) && project.entry(target) && !isDenied(target)
              ? project.outline(target)?.exportedNames
              : undefined;
          for (const { name, start, end } of names) {
            if (exported && !exported.includes(name))
              yield { path, message: `"${source}" does not export ${name}.`, range: { start, end } };
          }
        }
      }
    },
  };
}
