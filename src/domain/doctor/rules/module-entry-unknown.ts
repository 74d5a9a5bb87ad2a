import { isBarrel, isGenerated, isTestFile, MODULE_SHAPES } from "../../akan/conventions";
import { type Module, moduleLabel } from "../../akan/module";
import type { FolderEntry } from "../../project/file-tree";
import { isHidden } from "../../project/file-tree";
import { capitalise } from "../../text/words";
import type { DoctorRule } from "../rule";

const ENDINGS = Object.fromEntries(
  Object.entries(MODULE_SHAPES).map(([kind, { required, optional, surfaces }]) => [
    kind,
    {
      lower: new Set([".abstract.md", ...[...required, ...optional].map((role) => `.${role}.ts`)]),
      upper: new Set(surfaces.map((surface) => `.${surface}.tsx`)),
    },
  ]),
);

function belongs(module: Module, entry: FolderEntry): boolean {
  const { name, kind } = entry;
  if (isHidden(entry)) return true;
  if (kind === "folder") return false;
  const ending = name.slice(module.name.length);
  if (ENDINGS[module.kind]?.lower.has(ending) && name.startsWith(module.name)) return true;
  if (ENDINGS[module.kind]?.upper.has(ending) && name.startsWith(capitalise(module.name))) return true;
  return isBarrel(name) || isTestFile(name);
}

export const moduleEntryUnknown: DoctorRule = {
  code: "module-entry-unknown",
  level: "warning",
  summary: "A module folder, and lib/ itself, hold only what the framework's sync accepts.",
  *checkWorkspace(project) {
    for (const scope of project.scopes) {
      for (const entry of project.list(`${scope.path}/lib`)) {
        const { name, kind } = entry;
        if (kind === "folder" || isHidden(entry) || name === "option.ts" || /\.signal\.(test|spec)\.ts$/.test(name))
          continue;
        if (isGenerated(`${scope.path}/lib/${name}`, scope)) continue;
        const message = `"${name}" is not allowed directly in lib/, and akan sync rejects it. Move it to common/, srvkit/ or webkit/.`;
        yield { path: `${scope.path}/lib/${name}`, message };
      }
    }
  },
  *checkModule(module) {
    for (const entry of module.entries) {
      if (belongs(module, entry)) continue;
      const message = `"${entry.name}" is not a part of the ${module.kind} module ${moduleLabel(module)}, and akan sync rejects it.`;
      yield { path: `${module.path}/${entry.name}`, message };
    }
  },
};
