import type { Role } from "../../akan/conventions";
import { hasPart, type Module } from "../../akan/module";
import { missingRoles } from "../../akan/module-shape";
import { addLabels } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { defineOperation } from "../operation";
import { createRoleFiles } from "../scaffolds/create-files";
import { requirePlainName } from "../targets";
import { insertMissingLabels, repairDictionary } from "./dictionary";

function createMissingFiles(draft: Draft, module: Module): void {
  const roles = missingRoles(module);
  const parts: (Role | "abstract")[] = hasPart(module, "abstract") ? [...roles] : ["abstract", ...roles];
  if (parts.length === 0) return;
  if (roles.length > 0) requirePlainName("module", module.name);
  // A new domain service is built on the document.
  if (module.kind === "domain" && roles.includes("service") && !hasPart(module, "document")) parts.push("document");
  createRoleFiles(draft, module, { parts });
  if (!roles.includes("dictionary")) return;
  insertMissingLabels(draft, module);
  if (module.kind !== "domain") return;
  // The framework adds its own labels, such as that of `count`, only to a stage that is there.
  for (const name of ["insight", "slice"] as const) addLabels(draft, module, { name }, []);
}

export const repairModuleShape = defineOperation({
  name: "repair-module-shape",
  inputs: repairDictionary.inputs,
  build(draft, { folder }) {
    const module = draft.project.moduleHolding(folder);
    if (module) createMissingFiles(draft, module);
  },
});
