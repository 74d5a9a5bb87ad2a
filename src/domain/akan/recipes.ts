import type { SourceView } from "../project/file-view";
import { isHidden } from "../project/workspace";
import type { Recipe } from "../syntax/outline";
import { sortedByName } from "../text/name-order";
import { isBarrel, isTestFile } from "./conventions";

export interface RecipeSet {
  recipes: Recipe[];
  /** A recipe file could not be read, so there may be more. */
  isOpen: boolean;
}

function recipesIn(view: SourceView, folder: string, single: string[]): RecipeSet {
  const files = view
    .list(folder)
    .filter((entry) => entry.kind === "file" && entry.name.endsWith(".ts") && !isHidden(entry))
    .filter(({ name }) => !isBarrel(name) && !isTestFile(name))
    .map(({ name }) => `${folder}/${name}`);
  const outlines = [...files, ...single.filter((path) => view.entry(path))].map((path) => view.outline(path));
  const recipes = sortedByName(
    outlines.flatMap((outline) => outline?.recipes ?? []),
    ({ name }) => name,
  );
  return { recipes, isOpen: outlines.includes(undefined) };
}

export function recipesOf(view: SourceView, { path }: { path: string }): RecipeSet {
  return recipesIn(view, `${path}/ui/Recipe`, [`${path}/ui/Recipe.ts`]);
}

/** The framework's own recipes, in a workspace that holds its source. */
export function frameworkRecipes(view: SourceView): RecipeSet {
  return recipesIn(view, "pkgs/akanjs/ui/recipe", []);
}
