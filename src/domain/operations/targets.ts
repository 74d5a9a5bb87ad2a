import type { ModuleKind } from "../akan/conventions";
import { type ClassRole, classNameOf } from "../akan/model";
import { type Module, type ModuleAddress, moduleAddress, moduleLabel, partPath } from "../akan/module";
import { isPlainName } from "../akan/module-shape";
import type { Draft } from "../editing/draft";
import { Failure } from "../failure";
import { mentions } from "../project/source-files";
import { decapitalise, titleCase } from "../text/words";
import type { ModuleInputs } from "./input-spec";

const KEYWORDS =
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null package private protected public
  return static super switch this throw true try typeof undefined var void while with yield`.split(/\s+/);

/** Names that generated files and scaffolds bind, or whose class would hide a type that fields need. */
const TAKEN_MODULE_NAMES =
  `any base boolean className cnst date db dict dictionary fetch float href int l lib map msg object
  option sig srv st store string translate`.split(/\s+/);

export function isKeyword(name: string): boolean {
  return KEYWORDS.includes(name);
}

export function requirePlainName(what: string, name: string): void {
  if (isPlainName(name)) return;
  const camel = decapitalise(titleCase(name).replace(/[^A-Za-z0-9]/g, ""));
  throw new Failure(
    "workflow-input-invalid",
    `"${name}" cannot name a ${what}: use camelCase, with English letters and digits.`,
    {
      next: isPlainName(camel) ? `Did you mean "${camel}"?` : "Other languages go in the label.",
    },
  );
}

export function requireModule(draft: Draft, { app, module }: ModuleInputs, kinds: readonly ModuleKind[]): Module {
  const { project } = draft;
  const scope = project.requireScope(app);
  const [direct] = kinds.flatMap((kind) => (isPlainName(module) && project.module(scope, kind, module)) || []);
  if (direct) return direct;
  const named = project.requireModules(module, [scope]);
  const found = named.find(({ kind }) => kinds.includes(kind));
  if (found) return found;
  throw new Failure(
    "workflow-module-not-database",
    `${moduleLabel(named[0])} is a ${named[0].kind} module; this needs a ${kinds.join(" or ")} module.`,
  );
}

export function requireFreeAddress(draft: Draft, app: string, kind: ModuleKind, name: string): ModuleAddress {
  const { project } = draft;
  const scope = project.requireScope(app);
  requirePlainName("module", name);
  if (
    isKeyword(name) ||
    TAKEN_MODULE_NAMES.includes(name) ||
    project.libs.some((lib) => lib.name === name && kind !== "service")
  ) {
    throw new Failure(
      "workflow-input-invalid",
      `"${name}" cannot name a module: the language, a lib or the generated files already use it.`,
    );
  }
  const [taken] = project
    .addressesIn(scope)
    .flatMap((address) => (address.name.toLowerCase() === name.toLowerCase() && project.moduleAt(address)) || []);
  if (taken) {
    throw new Failure(
      "primitive-module-exists",
      `The ${taken.kind} module ${moduleLabel(taken)} already exists, and is never overwritten.`,
      {
        path: taken.path,
        next: "To add only the files that it lacks, use the repair module-shape.",
      },
    );
  }
  const address = moduleAddress(scope, kind, name);
  if (kind !== "service") requireFreeClassNames(draft, address);
  return address;
}

/** All constant files of a scope are exported through one `cnst`. */
function requireFreeClassNames(draft: Draft, address: ModuleAddress): void {
  const roles: ClassRole[] = address.kind === "domain" ? ["input", "object", "light", "full", "insight"] : ["full"];
  const wanted = roles.map((role) => classNameOf(address, role));
  const { project } = draft;
  for (const other of draft.project.addressesIn(address.scope).filter(({ kind }) => kind !== "service")) {
    const path = partPath(other, "constant");
    const exported = mentions(project, path, classNameOf(address, "full"))
      ? project.outline(path)?.exportedNames
      : undefined;
    const taken = exported?.find((name) => wanted.includes(name));
    if (taken) {
      throw new Failure(
        "workflow-input-invalid",
        `"${address.name}" cannot name a module: ${moduleLabel(other)} already exports ${taken}.`,
        { path },
      );
    }
  }
}
