import { libsOf } from "../akan/dependencies";
import { ROOT_INDEX_HEADING, SCOPE_INDEX_HEADING, stampLine } from "../akan/guide";
import { type Scope, scopeAlias } from "../akan/module";
import { frameworkRecipes, recipesOf } from "../akan/recipes";
import type { Project } from "../project/project";
import type { Recipe } from "../syntax/outline";
import { byteLength } from "../text/clip";

const OWN_MARK = "<!-- Written by akan-kit. Edits between the markers are overwritten. -->";
const LISTED_NAME_BYTES = 400;
/** Every request of an agent carries the root block. With its markers and CRLF it stays under 6 KB. */
const ROOT_BLOCK_BYTES = 5700;

/** Headings and sentences that only the framework's own, much longer block has. */
const FRAMEWORK_MARKS = [
  "## MCP Workflow Policy",
  "## Framework Guide",
  "## Before You Finish",
  "hand-edit",
  "UI recipes importable from",
];

export function isFrameworkBlock(block: string): boolean {
  return !block.includes(OWN_MARK) && (FRAMEWORK_MARKS.some((mark) => block.includes(mark)) || block.length > 6144);
}

/** One line of a user's text, which can open no comment and so forge no marker. */
function inert(text: string): string {
  return text.replace(/\s+/g, " ").replaceAll("<!--", "&lt;!--");
}

function recipeLine({ name, variants, summary }: Recipe): string {
  const signature = variants.map(({ name: key, values, defaultValue }) =>
    values.join() === "true"
      ? `${key}?`
      : `${key}: ${values.map((value) => (value === defaultValue ? `${value}*` : value)).join("|")}`,
  );
  return inert(
    `- \`${name}\`${signature.length > 0 ? `(${signature.join(" · ")})` : ""}${summary ? ` — ${summary}` : ""}`,
  );
}

function recipeGroup(source: string, recipes: Recipe[]): string[] {
  return recipes.length > 0 ? [[`Import from \`${inert(source)}\`:`, ...recipes.map(recipeLine)].join("\n")] : [];
}

export function scopeBlock(project: Project, scope: Scope): string {
  const hasLibRecipes = project.libs.some((lib) => lib !== scope && recipesOf(project, lib).recipes.length > 0);
  const owners = [scope, ...(hasLibRecipes ? libsOf(project, scope) : [])];
  const groups = owners.flatMap((owner) => recipeGroup(`${scopeAlias(owner)}/ui`, recipesOf(project, owner).recipes));
  return [
    OWN_MARK,
    SCOPE_INDEX_HEADING,
    ...(groups.length > 0 ? groups : ["None yet. Recipes go in `ui/Recipe/`."]),
  ].join("\n\n");
}

function names({ scopes }: Project, type: Scope["type"]): string {
  const all = scopes.filter((scope) => scope.type === type).map(({ name }) => `\`${inert(name)}\``);
  const joined = all.join(", ") || "none";
  return byteLength(joined) > LISTED_NAME_BYTES ? `${all.length}; run \`akan context\` for the list` : joined;
}

/** If the block is too long, the recipe index drops its summaries, then its signatures. Doctor needs the names. */
export function rootBlock(project: Project, version: string): string {
  const guide = rootGuide(project, version);
  const { recipes } = frameworkRecipes(project);
  if (recipes.length === 0) return guide;
  const indexed = (less: Partial<Recipe>): string =>
    [
      guide,
      ROOT_INDEX_HEADING,
      ...recipeGroup(
        "akanjs/ui",
        recipes.map((recipe) => ({ ...recipe, ...less })),
      ),
    ].join("\n\n");
  const fitting = [{}, { summary: "" }].map(indexed).find((block) => byteLength(block) <= ROOT_BLOCK_BYTES);
  return fitting ?? indexed({ summary: "", variants: [] });
}

function rootGuide(project: Project, version: string): string {
  return `${stampLine(version)}
${OWN_MARK}

## Workspace

- Apps: ${names(project, "app")}
- Libraries: ${names(project, "lib")}
- A model lives in \`lib/<name>\`, a service in \`lib/_<name>\`, and an embedded value in \`lib/__scalar/<name>\`.
- Each app and lib has its own \`AGENTS.md\`, which lists the UI recipes that it can use.

## How To Change It

1. Start with \`get_module_context\` (or \`akan context --module <name>\`): a module's abstract, fields and endpoints.
2. Plan the whole feature as one \`batch\`, whose steps are workflows; \`list_workflows\` has them with their inputs.
   \`plan_workflow\` (\`akan mcp --mode plan\`) returns the exact diff.
3. Read the diff, then \`apply_workflow\` (\`--mode apply\`). The workflow \`undo\` takes a run back.
4. Edit by hand only what no workflow covers, or what a report leaves to you.
5. Finish with \`run_validation\`, or \`akan doctor --strict\` if no workflow ran. Fix new findings, and leave older ones unless asked.

Without MCP, the same steps are \`akan workflow list\`, \`plan\`, \`apply\`, \`validate\` and \`undo\`.

## Rules

- Leave generated files alone: \`client.ts\`, \`server.ts\`, \`lib/{cnst,db,dict,sig,srv,st,useClient,useServer}.ts\` and barrels.
  Run \`akan repair generated\` after adding, moving or deleting a file.
- Keep a module's \`*.abstract.md\` true when one of its rules changes.
- Numbers are \`Int\` or \`Float\`. Every field has a label in every language of its dictionary.
- Every endpoint and slice names its guards.
- A document method checks and changes, the service saves, and the signal only delegates.
- Use a recipe where one exists, and do not spell out its classes.
- \`get_guideline\` (or \`akan guideline show <name>\`) has the rest. Start with \`framework\`.`;
}

export const CLAUDE_POINTER = "@AGENTS.md\n";

export const CURSOR_POINTER = `---
description: Rules of this Akan workspace
alwaysApply: true
---

@AGENTS.md
`;
