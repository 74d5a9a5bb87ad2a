import { isTestFile } from "../../akan/conventions";
import { sees } from "../../akan/dependencies";
import { scopeAlias } from "../../akan/module";
import { recipesOf } from "../../akan/recipes";
import { query, storedQuery } from "../../project/project";
import { RecipeMatcher } from "../recipe-matcher";
import type { DoctorRule } from "../rule";

/** Every lib's recipes, after those of the app whose path is given. All libs share one list. */
const recipesInReach = storedQuery("recipes-in-reach", (project, appPath) =>
  project.scopes
    .filter(({ path, type }) => path === appPath || type === "lib")
    .flatMap((owner) => recipesOf(project, owner).recipes.map(({ name, classes }) => ({ name, classes, owner }))),
);

const matcherOf = query("recipe-matcher", (project, appPath) => new RecipeMatcher(recipesInReach(project, appPath)));

export const recipeInlineDuplicate: DoctorRule = {
  code: "recipe-inline-duplicate",
  level: "warning",
  summary: "No className spells out what a recipe in scope already provides.",
  *checkFile({ path, scope }, project) {
    // The framework's doctor leaves out pages that are kept from an earlier version.
    if (!path.endsWith(".tsx") || isTestFile(path) || path.includes("/v1/")) return;
    const appPath = scope.type === "app" ? scope.path : "";
    const matcher = matcherOf(project, appPath);
    if (matcher.isEmpty || !matcher.mayRepeat(project.text(path) ?? "")) return;
    const recipes = recipesInReach(project, appPath);
    for (const use of project.details(path, "classNames") ?? []) {
      const match = matcher
        .repeatedBy(use, (at) => recipes[at]?.owner.path === scope.path)
        .flatMap((at) => recipes[at] ?? [])
        .find(({ owner }) => sees(project, scope, owner));
      if (!match) continue;
      const message = `This className repeats the recipe ${match.name}. Use it from ${scopeAlias(match.owner)}/ui.`;
      yield { path, message, range: use };
    }
  },
};
