import { exportedNames, findExport } from "../../symbols/exports";
import type { ImportTarget } from "../../symbols/imports";
import { resolveImport } from "../../symbols/imports";
import type { Named, Outline } from "../../syntax/outline";
import { nearMatches } from "../../text/near-matches";
import type { DoctorRule } from "../rule";

function sourcesOf({ imports, reexports }: Outline): Named[] {
  return [...imports.map(({ source, sourceSpan }) => ({ name: source, ...sourceSpan })), ...reexports];
}

/** Each name that a file takes from another. */
function takenNames({ imports, exports }: Outline): (Named & { source: string })[] {
  return [
    ...imports.flatMap(({ source, names, defaultName, sourceSpan }) => [
      ...(names?.items ?? []).map(({ name, start, end }) => ({ name, start, end, source })),
      ...(defaultName ? [{ name: "default", ...sourceSpan, source }] : []),
    ]),
    ...exports.flatMap(({ local, source, start, end }) =>
      source && local ? [{ name: local, start, end, source }] : [],
    ),
  ];
}

export const importUnresolved: DoctorRule = {
  code: "import-unresolved",
  level: "error",
  summary: "Each import of the workspace's own code names a file, and a name that it exports.",
  *checkFile({ path, outline, module }, project) {
    const targets = new Map<string, ImportTarget>();
    for (const source of sourcesOf(outline)) {
      const target = resolveImport(project, path, source.name);
      targets.set(source.name, target);
      if (target.kind === "missing")
        yield { path, message: `The import "${source.name}" names no file.`, range: source };
    }
    for (const taken of takenNames(outline)) {
      const target = targets.get(taken.source);
      if (!target || findExport(project, target, taken.name, module).kind !== "missing") continue;
      const [nearest] = nearMatches(taken.name, exportedNames(project, target));
      const message = `"${taken.source}" does not export ${taken.name}.${nearest ? ` Did you mean ${nearest}?` : ""}`;
      yield { path, message, range: taken };
    }
  },
};
