import { readChain } from "../route-chain";
import type { DoctorRule } from "../rule";
import { isRouteFile } from "../sides";

export const routeExportInvalid: DoctorRule = {
  code: "route-export-invalid",
  level: "error",
  summary: "A page exports a page() chain and a layout a layout() chain, and no other value beside it.",
  *checkFile(file, project) {
    const { path, outline } = file;
    const chain = isRouteFile(file) && !path.endsWith("/_overrides.tsx") ? readChain(project, file) : undefined;
    if (!chain) return;
    const isLayoutFile = path.endsWith("/_layout.tsx");
    if (chain.isPage === isLayoutFile) {
      const [is, needs] = isLayoutFile ? ["layout", "layout() or rootLayout()"] : ["page", "page()"];
      yield { path, range: chain.head, message: `This file is a ${is}, so its chain must start with ${needs}.` };
    }
    for (const exported of outline.exports) {
      const { name, local, isType } = exported;
      const declared = outline.declarations.filter((known) => known.name === local);
      if (name === "default" || isType || !declared.some(({ kind }) => kind !== "type")) continue;
      const message = `A route exports nothing beside its chain. Make "${name}" a stage of the chain, or do not export it.`;
      yield { path, range: exported, message };
    }
  },
};
