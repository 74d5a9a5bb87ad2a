import { isTestFile } from "../../akan/conventions";
import { dependsOn } from "../../akan/dependencies";
import { scopeAlias } from "../../akan/module";
import { recipesOf } from "../../akan/recipes";
import { query, storedQuery } from "../../project/project";
import { RecipeMatcher } from "../recipe-matcher";
import type { DoctorRule } from "../rule";

/** The recipes that a scope may be able to use: its own, then each lib's. */
const recipesInReach = storedQuery("recipes-in-reach", (project, scopePath) => {
  const owners = project.scopes.filter(({ path, type }) => path === scopePath || type === "lib");
  owners.sort((a, b) => Number(b.path === scopePath) - Number(a.path === scopePath));
  return owners.flatMap((owner) =>
    recipesOf(project, owner).recipes.map(({ name, classes }) => ({ name, classes, owner })),
  );
});

const matcherOf = query(
  "recipe-matcher",
  (project, scopePath) => new RecipeMatcher(recipesInReach(project, scopePath)),
);

export const recipeInlineDuplicate: DoctorRule = {
  code: "recipe-inline-duplicate",
  level: "warning",
  summary: "No className spells out what a recipe in scope already provides.",
  *checkFile({ path, scope }, project) {
    // The framework's doctor leaves out pages that are kept from an earlier version.
    if (!path.endsWith(".tsx") || isTestFile(path) || path.includes("/v1/")) return;
    const matcher = matcherOf(project, scope.path);
    if (matcher.isEmpty || !matcher.mayRepeat(project.text(path) ?? "")) return;
    for (const use of project.details(path, "classNames") ?? []) {
      const match = matcher
        .repeatedBy(use)
        .flatMap((at) => recipesInReach(project, scope.path)[at] ?? [])
        .find(({ owner }) => owner.path === scope.path || dependsOn(project, scope, owner));
      if (!match) continue;
      const message = `This className repeats the recipe ${match.name}. Use it from ${scopeAlias(match.owner)}/ui.`;
      yield { path, message, range: use };
    }
  },
};
