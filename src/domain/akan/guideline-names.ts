export const GUIDELINE_NAMES = [
  ..."framework conventions workspaceRecipes moduleOverview ssrRule syncRule runtimeRule queryRule transportRule".split(
    " ",
  ),
  ..."mcpRule agentRule fieldRule cssRule componentRule recipeRule".split(" "),
  ..."Constant Dictionary Document Service Signal Store Template Unit View Util Zone"
    .split(" ")
    .map((part) => `model${part}`),
  ..."Module Constant Dictionary".split(" ").map((part) => `scalar${part}`),
].sort();
