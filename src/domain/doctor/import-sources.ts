// Where a file imports the names of the framework's DSL, and those of the generated files, from.

import { predatesRelease3 } from "../akan/framework-version";
import { hasPart, partPath, scopeAlias } from "../akan/module";
import type { WantedImport } from "../editing/import-edits";
import type { Project } from "../project/project";
import { findExport } from "../symbols/exports";
import { modulesDeclaring } from "../symbols/scope-names";
import type { SourceFile } from "./rule";
import { CLIENT_HOOKS, sideOf } from "./sides";

const FRAMEWORK_EXPORTS: Readonly<Record<string, string>> = {
  base: "Int Float ID Any enumOf dayjs",
  constant: "via",
  dictionary: "modelDictionary scalarDictionary serviceDictionary",
  document: "by from into SchemaOf",
  service: "serve",
  signal: "endpoint internal slice Public None",
  store: "store",
  client: "page layout rootLayout ModelProps",
  fetch: "ClientInit ClientView ClientEdit",
  ui: "Field Layout Load Model",
};
const ENTRY_OF = new Map(
  Object.entries(FRAMEWORK_EXPORTS).flatMap(([entry, names]) => names.split(" ").map((name) => [name, entry])),
);
const TYPES = ["SchemaOf", "ModelProps", "ClientInit", "ClientView", "ClientEdit"];
const NAMESPACES = ["cnst", "db", "srv", "sig"];
const CLIENT_VALUES = ["st", "usePage", "msg", "Err", "fetch", "sig"];

/** Whether a name that nothing binds is surely one of these. A type variable may be called `Model` or `ID`. */
export function isDslName(name: string, isTypeUse: boolean): boolean {
  if (TYPES.includes(name) || NAMESPACES.includes(name)) return true;
  return (
    !isTypeUse && name !== "fetch" && (ENTRY_OF.has(name) || CLIENT_VALUES.includes(name) || CLIENT_HOOKS.has(name))
  );
}

function generatedSource({ scope, module, path }: SourceFile, name: string): WantedImport | undefined {
  const side = sideOf(scope, path);
  const isClientValue = CLIENT_VALUES.includes(name);
  if (side === "client" && !path.endsWith(".store.ts"))
    return isClientValue || name === "cnst" ? { source: `${scopeAlias(scope)}/client`, name } : undefined;
  if (!module || !side || side === "shared") return undefined;
  const lib = module.kind === "scalar" ? "../.." : "..";
  if (name === "cnst" || (side === "server" && NAMESPACES.includes(name)))
    return { source: `${lib}/${name}`, name: "*", local: name };
  if (side === "server") return name === "Err" ? { source: `${lib}/dict`, name } : undefined;
  return isClientValue && name !== "st" ? { source: `${lib}/useClient`, name } : undefined;
}

/** The import for a class of the module's other files, of another constant of the scope, or of a single srvkit. */
function workspaceSource(
  project: Project,
  { scope, module, path }: SourceFile,
  name: string,
): WantedImport | undefined {
  if (!module) return undefined;
  if (path.endsWith(".dictionary.ts")) {
    const role = (["constant", "document", "signal"] as const).find(
      (part) =>
        hasPart(module, part) && project.outline(partPath(module, part))?.exports.some((known) => known.name === name),
    );
    return role && { source: `./${module.name}.${role}`, name, isType: true };
  }
  if (path.endsWith(".constant.ts")) {
    const [owner, other] = modulesDeclaring(project, scope, "constant", name);
    if (!owner || other || owner.scope.path !== scope.path) return undefined;
    const up = module.kind === "scalar" && owner.kind !== "scalar" ? "../../" : "../";
    const down = owner.kind === "scalar" && module.kind !== "scalar" ? "__scalar/" : "";
    return { source: `${up}${down}${owner.folderName}/${owner.name}.constant`, name };
  }
  const [owner, other] = [scope, ...project.libs.filter((lib) => lib.path !== scope.path)].filter(
    (known) =>
      findExport(project, { kind: "generated", scope: known, file: "srvkit/index" }, name).kind === "declaration",
  );
  return owner && !other ? { source: `${scopeAlias(owner)}/srvkit`, name } : undefined;
}

/** Undefined where no one import is surely the right one, as in a workspace from before 3.0. */
export function importFor(project: Project, file: SourceFile, name: string): WantedImport | undefined {
  if (CLIENT_HOOKS.has(name)) return { source: "react", name };
  if (predatesRelease3(project)) return undefined;
  const entry = ENTRY_OF.get(name);
  if (entry) return { source: `akanjs/${entry}`, name, isType: TYPES.includes(name) };
  if (NAMESPACES.includes(name) || CLIENT_VALUES.includes(name)) return generatedSource(file, name);
  if (!file.path.endsWith(".tsx")) return workspaceSource(project, file, name);
  const isComponents =
    findExport(project, { kind: "generated", scope: file.scope, file: "client" }, name).kind === "components";
  return isComponents ? { source: `${scopeAlias(file.scope)}/client`, name } : undefined;
}
