import { partPath } from "../../akan/module";
import { findImport } from "../../editing/import-edits";
import { baseName } from "../../project/paths";
import type { Project } from "../../project/project";
import { storedQuery } from "../../project/project";
import { resolveName } from "../../symbols/exports";
import { moduleFolders } from "../../symbols/scope-names";
import type { Span } from "../../syntax/outline";
import type { DoctorRule } from "../rule";

/** The other files whose classes a constant needs while it loads, each with the place of its import. */
function neededImports(project: Project, path: string): Map<string, Span> {
  const needed = new Map<string, Span>();
  const outline = project.outline(path);
  if (!outline) return needed;
  const text = project.text(path) ?? "";
  const fields = outline.models.flatMap(({ builder }) => builder?.object.items ?? []);
  const names = [
    // A type that is given as a function, `() => Pot`, is not needed while the file loads.
    ...fields.flatMap(({ type, start, options }) =>
      text.slice(start, type.span?.start).includes("=>") ? [] : [type.name, options?.of ?? ""],
    ),
    ...outline.models.flatMap(({ bases }) => bases),
    ...outline.enums.flatMap(({ includes }) => includes),
  ];
  for (const name of new Set(names)) {
    const statement = findImport(outline, name.split(".", 1)[0] ?? "")?.statement;
    const found = statement && !statement.isType ? resolveName(project, path, name) : undefined;
    if (statement && found?.kind === "declaration" && found.path !== path) needed.set(found.path, statement.sourceSpan);
  }
  return needed;
}

const neededFiles = storedQuery("constant-needs", (project, folder): string[] => {
  const module = project.moduleHolding(folder);
  return module && module.kind !== "service" ? [...neededImports(project, partPath(module, "constant")).keys()] : [];
});

/** Each cycle that a depth-first search closes. It keeps its own stack, since a chain of constants can be long. */
function* cyclesIn(graph: ReadonlyMap<string, readonly string[]>): Iterable<string[]> {
  const done = new Set<string>();
  for (const root of graph.keys()) {
    const trail = done.has(root) ? [] : [{ path: root, next: 0 }];
    const depths = new Map([[root, 0]]);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const target = graph.get(top.path)?.[top.next++];
      if (target === undefined) {
        done.add(top.path);
        trail.pop();
      } else if (done.has(target)) continue;
      else if (depths.has(target)) yield trail.slice(depths.get(target)).map(({ path }) => path);
      else depths.set(target, trail.push({ path: target, next: 0 }) - 1);
    }
  }
}

const NAMED_FILES = 6;

export const constantImportCycle: DoctorRule = {
  code: "constant-import-cycle",
  level: "error",
  summary: "No constant needs a class of a constant that in turn needs one of its own.",
  checkModule(module, project) {
    // Asked while this module's outline is at hand, so that the check of the workspace parses nothing.
    neededFiles(project, module.path);
    return [];
  },
  *checkWorkspace(project) {
    const graph = new Map<string, string[]>();
    for (const scope of project.scopes)
      for (const [name, folder] of moduleFolders(project, scope)) {
        const needed = neededFiles(project, folder);
        if (needed.length > 0) graph.set(`${folder}/${name}.constant.ts`, needed);
      }
    for (const cycle of cyclesIn(graph)) {
      const [first = "", path = ""] = [cycle[0], cycle.at(-1)];
      const names = [path, ...cycle].map(baseName);
      const chain = (
        names.length > NAMED_FILES ? [...names.slice(0, NAMED_FILES - 1), "…", baseName(path)] : names
      ).join(" → ");
      yield {
        path,
        range: neededImports(project, path).get(first),
        message: `These constants need each other's classes, so none can load: ${chain}. Refer to one by an ID with a ref.`,
      };
    }
  },
};
