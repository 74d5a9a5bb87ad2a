import { GUIDE_FILE } from "../../akan/conventions";
import { ROOT_INDEX_HEADING, readRecipeIndex, SCOPE_INDEX_HEADING } from "../../akan/guide";
import { scopeAlias } from "../../akan/module";
import { frameworkRecipes, type RecipeSet, recipesOf } from "../../akan/recipes";
import type { SourceView } from "../../project/file-view";
import { isWithin } from "../../project/paths";
import { type DoctorRule, type Finding, GUIDE_REPAIR } from "../rule";

const FRAMEWORK_SOURCE = "akanjs/ui";
const NO_RECIPES: RecipeSet = { recipes: [], isOpen: false };

function* checkIndex(
  view: SourceView,
  path: string,
  heading: string,
  ownSource: string,
  owners: Map<string, RecipeSet>,
): Iterable<Finding> {
  const text = view.text(path);
  if (text === undefined && view.entry(path)) return;
  const index = readRecipeIndex(text ?? "", heading);
  const listed = (index?.listed ?? []).map((item) => ({ ...item, source: item.source ?? ownSource }));
  for (const { name } of owners.get(ownSource)?.recipes ?? []) {
    if (listed.some((item) => item.name === name.normalize() && item.source === ownSource)) continue;
    yield {
      path,
      message: `The recipe ${name} is not listed under "${heading}".`,
      offset: index?.offset,
      repair: GUIDE_REPAIR,
    };
  }
  for (const { name, source, offset } of listed) {
    const owner = owners.get(source) ?? (/^@(apps|libs)\//.test(source) ? NO_RECIPES : undefined);
    if (!owner || owner.isOpen || owner.recipes.some((recipe) => recipe.name.normalize() === name)) continue;
    yield {
      path,
      message: `The recipe ${name} is listed, but ${source} no longer has it.`,
      offset,
      repair: GUIDE_REPAIR,
      restsOn: (unreadable) => isWithin(unreadable.normalize(), `${source.slice("@".length)}/Recipe`),
    };
  }
}

export const recipeIndexStale: DoctorRule = {
  code: "recipe-index-stale",
  level: "error",
  summary: "Each guide lists its scope's recipes, and none that is gone.",
  *check({ view, scopes }) {
    const sources = scopes.map((scope) => ({ scope, source: `${scopeAlias(scope)}/ui`.normalize() }));
    const owners = new Map(sources.map(({ scope, source }) => [source, recipesOf(view, scope)]));
    const framework = frameworkRecipes(view);
    if (framework.recipes.length > 0) {
      owners.set(FRAMEWORK_SOURCE, framework);
      yield* checkIndex(view, GUIDE_FILE, ROOT_INDEX_HEADING, FRAMEWORK_SOURCE, owners);
    }
    for (const { scope, source } of sources)
      yield* checkIndex(view, `${scope.path}/${GUIDE_FILE}`, SCOPE_INDEX_HEADING, source, owners);
  },
};
