import { isTestFile } from "../../akan/conventions";
import { dependsOn } from "../../akan/dependencies";
import { scopeAlias } from "../../akan/module";
import { recipesOf } from "../../akan/recipes";
import { sourceFilesOf } from "../../project/source-files";
import { RecipeMatcher } from "../recipe-matcher";
import type { DoctorRule } from "../rule";

export const recipeInlineDuplicate: DoctorRule = {
  code: "recipe-inline-duplicate",
  level: "warning",
  summary: "No className spells out what a recipe in scope already provides.",
  *check(workspace) {
    const { view } = workspace;
    for (const scope of workspace.scopes) {
      const candidates = [scope, ...workspace.libs.filter((lib) => lib !== scope)].flatMap((owner) =>
        recipesOf(view, owner).recipes.map((recipe) => ({ recipe, owner })),
      );
      const matcher = new RecipeMatcher(candidates.map(({ recipe }) => recipe));
      if (matcher.isEmpty) continue;
      const key = `recipes ${candidates.map(({ recipe }) => recipe.classes.join(" ")).join("\n")}`;
      for (const path of sourceFilesOf(view, scope, (name) => name.endsWith(".tsx") && !isTestFile(name))) {
        // The framework's doctor leaves out pages that are kept from an earlier version.
        if (path.includes("/v1/")) continue;
        const repeats = view.derive(path, key, (text) => {
          const uses = matcher.mayRepeat(text) ? view.details(path, "classNames") : [];
          return uses
            ?.map((use) => ({ offset: use.start, positions: matcher.repeatedBy(use) }))
            .filter(({ positions }) => positions.length > 0);
        });
        // Asking again reports a file that does not parse, also where this result was remembered.
        if (!repeats) view.details(path, "classNames");
        for (const { offset, positions } of repeats ?? []) {
          const match = positions
            .flatMap((at) => candidates[at] ?? [])
            .find(({ owner }) => owner === scope || dependsOn(workspace, scope, owner));
          if (!match) continue;
          const message = `This className repeats the recipe ${match.recipe.name}. Use it from ${scopeAlias(match.owner)}/ui.`;
          yield { path, message, offset };
        }
      }
    }
  },
};
