import { escapeRegExp } from "../../text/words";
import { dependsOn } from "../../workspace/dependencies";
import { isTestFile } from "../../workspace/layout";
import { type Scope, scopeAlias } from "../../workspace/module";
import type { ClassNameUse, Recipe } from "../../workspace/outline";
import { recipesOf } from "../../workspace/recipes";
import { sourceFilesOf } from "../../workspace/source-files";
import type { DoctorRule } from "../rule";

const FEWEST_CLASSES = 3;
const SHARE = 0.7;
/** From this many shared classes on, even plain layout ones are a copy. */
const MANY_CLASSES = 6;
const LAYOUT_CLASS =
  /^-?((inline-)?(flex|grid|block)|hidden|relative|absolute|fixed|sticky|grow|shrink|(flex|grid|col|row|items|justify|self|content|place|gap|space|grow|shrink|basis|inset|overflow|(min-|max-)?[wh]|size|[mp][xytrbl]?)-.+)$/;

interface Candidate {
  recipe: Recipe;
  owner: Scope;
}

/** The share of a recipe's classes that are among some others, or 0 where that is no duplicate. */
function likeness({ classes }: Recipe, present: ReadonlySet<string>): number {
  const shared = classes.filter((name) => present.has(name));
  if (shared.length < Math.ceil(SHARE * classes.length)) return 0;
  return shared.length >= MANY_CLASSES || shared.some((name) => !LAYOUT_CLASS.test(name))
    ? shared.length / classes.length
    : 0;
}

function duplicatedBy({ always, branches }: ClassNameUse, candidates: Candidate[]): Candidate[] {
  const variants = [always, ...branches.map((branch) => [...always, ...branch])].map((classes) => new Set(classes));
  return candidates
    .map((candidate) => ({
      candidate,
      score: Math.max(...variants.map((present) => likeness(candidate.recipe, present))),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);
}

export const recipeInlineDuplicate: DoctorRule = {
  code: "recipe-inline-duplicate",
  level: "warning",
  summary: "No className spells out what a recipe in scope already provides.",
  *check(workspace) {
    const { view } = workspace;
    for (const scope of workspace.scopes) {
      const candidates = [scope, ...workspace.libs.filter((lib) => lib !== scope)]
        .flatMap((owner) => recipesOf(view, owner).recipes.map((recipe) => ({ recipe, owner })))
        .filter(({ recipe }) => recipe.classes.length >= FEWEST_CLASSES);
      if (candidates.length === 0) continue;
      const classes = [...new Set(candidates.flatMap(({ recipe }) => recipe.classes))].sort(
        (a, b) => b.length - a.length,
      );
      const anyClass = new RegExp(`(?:${classes.map(escapeRegExp).join("|")})(?![\\w-])`, "g");
      const key = `recipes ${candidates.map(({ recipe }) => recipe.classes.join(" ")).join("\n")}`;
      // Only a file that holds enough of a recipe's classes somewhere is worth parsing.
      const mayDuplicate = (text: string): boolean => {
        const present = new Set(text.match(anyClass));
        return present.size >= FEWEST_CLASSES && candidates.some(({ recipe }) => likeness(recipe, present) > 0);
      };
      for (const path of sourceFilesOf(view, scope, (name) => name.endsWith(".tsx") && !isTestFile(name))) {
        if (!view.derive(path, key, mayDuplicate)) continue;
        for (const use of view.details(path, "classNames") ?? []) {
          const match = duplicatedBy(use, candidates).find(
            ({ owner }) => owner === scope || dependsOn(workspace, scope, owner),
          );
          if (!match) continue;
          const message = `This className repeats the recipe ${match.recipe.name}. Use it from ${scopeAlias(match.owner)}/ui.`;
          yield { path, message, offset: use.start };
        }
      }
    }
  },
};
