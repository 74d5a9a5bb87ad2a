import { isHidden } from "../project/file-tree";
import type { Project } from "../project/project";
import type { Recipe } from "../syntax/outline";
import { sortedByName } from "../text/name-order";
import { isBarrel, isTestFile } from "./conventions";

export interface RecipeSet {
  recipes: Recipe[];
  /** A recipe file could not be read, so there may be more. */
  isOpen: boolean;
}

function recipesIn(project: Project, folder: string, single: string[]): RecipeSet {
  const files = project
    .list(folder)
    .filter((entry) => entry.kind === "file" && entry.name.endsWith(".ts") && !isHidden(entry))
    .filter(({ name }) => !isBarrel(name) && !isTestFile(name))
    .map(({ name }) => `${folder}/${name}`);
  const outlines = [...files, ...single.filter((path) => project.entry(path))].map((path) => project.outline(path));
  const recipes = sortedByName(
    outlines.flatMap((outline) => outline?.recipes ?? []),
    ({ name }) => name,
  );
  return { recipes, isOpen: outlines.includes(undefined) };
}

export function recipesOf(project: Project, { path }: { path: string }): RecipeSet {
  return recipesIn(project, `${path}/ui/Recipe`, [`${path}/ui/Recipe.ts`]);
}

/** The framework's own recipes, in a workspace that holds its source. */
export function frameworkRecipes(project: Project): RecipeSet {
  return recipesIn(project, "pkgs/akanjs/ui/recipe", []);
}
