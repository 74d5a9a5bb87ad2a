import { GUIDE_FILE } from "../../akan/conventions";
import { ROOT_INDEX_HEADING, readRecipeIndex, SCOPE_INDEX_HEADING } from "../../akan/guide";
import { scopeAlias } from "../../akan/module";
import { frameworkRecipes, type RecipeSet, recipesOf } from "../../akan/recipes";
import { isWithin } from "../../project/paths";
import type { Project } from "../../project/project";
import { type DoctorRule, type Finding, GUIDE_REPAIR } from "../rule";

const FRAMEWORK_SOURCE = "akanjs/ui";
const NO_RECIPES: RecipeSet = { recipes: [], isOpen: false };

function* checkIndex(
  project: Project,
  path: string,
  heading: string,
  ownSource: string,
  owners: Map<string, RecipeSet>,
): Iterable<Finding> {
  const text = project.text(path);
  if (text === undefined && project.entry(path)) return;
  const index = readRecipeIndex(text ?? "", heading);
  const listed = (index?.listed ?? []).map((item) => ({ ...item, source: item.source ?? ownSource }));
  for (const { name } of owners.get(ownSource)?.recipes ?? []) {
    if (listed.some((item) => item.name === name.normalize() && item.source === ownSource)) continue;
    yield {
      path,
      message: `The recipe ${name} is not listed under "${heading}".`,
      range: index,
      repair: GUIDE_REPAIR,
    };
  }
  for (const { name, source, start, end } of listed) {
    const owner = owners.get(source) ?? (/^@(apps|libs)\//.test(source) ? NO_RECIPES : undefined);
    if (!owner || owner.isOpen || owner.recipes.some((recipe) => recipe.name.normalize() === name)) continue;
    yield {
      path,
      message: `The recipe ${name} is listed, but ${source} no longer has it.`,
      range: { start, end },
      repair: GUIDE_REPAIR,
      restsOn: (unreadable) => isWithin(unreadable.normalize(), `${source.slice("@".length)}/Recipe`),
    };
  }
}

export const recipeIndexStale: DoctorRule = {
  code: "recipe-index-stale",
  level: "error",
  summary: "Each guide lists its scope's recipes, and none that is gone.",
  *checkWorkspace(project) {
    const sources = project.scopes.map((scope) => ({ scope, source: `${scopeAlias(scope)}/ui`.normalize() }));
    const owners = new Map(sources.map(({ scope, source }) => [source, recipesOf(project, scope)]));
    const framework = frameworkRecipes(project);
    if (framework.recipes.length > 0) {
      owners.set(FRAMEWORK_SOURCE, framework);
      yield* checkIndex(project, GUIDE_FILE, ROOT_INDEX_HEADING, FRAMEWORK_SOURCE, owners);
    }
    for (const { scope, source } of sources)
      yield* checkIndex(project, `${scope.path}/${GUIDE_FILE}`, SCOPE_INDEX_HEADING, source, owners);
  },
};
