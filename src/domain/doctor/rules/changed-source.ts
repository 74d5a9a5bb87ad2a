import { isGenerated, isSourceFile } from "../../akan/conventions";
import { parentPath, resolvePath } from "../../project/paths";
import type { SourceWorkspace } from "../../project/workspace";
import { isDenied } from "../../secrets/denied-paths";
import type { DoctorRule } from "../rule";

const ENDINGS = [".ts", ".tsx", "/index.ts", "/index.tsx", "", ".d.ts", ".js", ".jsx", ".mjs", ".json", "/index.js"];

/** The file that an import names; `generated` for one that a sync writes, which a clone may lack. */
function resolveImport(workspace: SourceWorkspace, from: string, source: string): string | undefined {
  const base = resolvePath(parentPath(from), source.replace(/\?.*$/, ""));
  // TypeScript reads `./a.js` as `./a.ts`.
  const candidates = [base.replace(/\.js(x?)$/, ".ts$1"), ...ENDINGS.map((ending) => base + ending)];
  const scope = workspace.scopeAt(base);
  const generated = (path: string): boolean =>
    isGenerated(path, scope) && (!path.includes("/index.") || workspace.view.entry(base) !== undefined);
  const found = candidates.find((path) => workspace.view.entry(path)?.kind === "file");
  if (base.startsWith("../") || (found ? generated(found) : candidates.some(generated))) return "generated";
  return found;
}

/** The checks for files that just changed. Reading each also has the runner report one that does not parse. */
export function changedSourceRule(paths: readonly string[]): DoctorRule {
  return {
    code: "import-unresolved",
    level: "error",
    summary: "Each relative import of a changed file names a file, and a name that it exports.",
    *check(workspace) {
      const { view } = workspace;
      for (const path of paths.filter((known) => isSourceFile(known) && !isDenied(known))) {
        const { imports = [], reexports = [] } = view.outline(path) ?? {};
        const uses = [
          ...imports.map(({ source, sourceSpan, names }) => ({
            source,
            offset: sourceSpan.start,
            names: names?.items ?? [],
          })),
          ...reexports.map(({ name, start }) => ({ source: name, offset: start, names: [] })),
        ];
        for (const { source, offset, names } of uses.filter((use) => use.source.startsWith("."))) {
          const target = resolveImport(workspace, path, source);
          if (!target) yield { path, message: `The import "${source}" names no file.`, offset };
          const exported =
            target && isSourceFile(target) && view.entry(target) && !isDenied(target)
              ? view.outline(target)?.exportedNames
              : undefined;
          for (const { name, start } of names) {
            if (exported && !exported.includes(name))
              yield { path, message: `"${source}" does not export ${name}.`, offset: start };
          }
        }
      }
    },
  };
}
