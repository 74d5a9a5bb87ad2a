import type { ModuleKind } from "../akan/conventions";
import { type ClassRole, classNameOf } from "../akan/model";
import type { Scope } from "../akan/module";
import { type Module, type ModuleAddress, moduleAddress, moduleLabel, partPath, scopeIdentifier } from "../akan/module";
import { isPlainName } from "../akan/module-shape";
import type { Draft } from "../editing/draft";
import { Failure } from "../failure";
import { requireModules, requireScope } from "../project/name-lookup";
import { mentions } from "../project/source-files";
import { FRAMEWORK_MODULES } from "../symbols/framework-names";
import { decapitalise, titleCase } from "../text/words";
import type { ModuleInputs } from "./input-spec";
import { invalidInput } from "./inputs";
import { requireFreeRefName } from "./shared-names";

const KEYWORDS =
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null package private protected public
  return static super switch this throw true try typeof undefined var void while with yield`.split(/\s+/);

/** Names that generated files and scaffolds bind, or whose class would hide a type that fields need. */
const TAKEN_MODULE_NAMES =
  `any base boolean by className cnst constantRegistry databaseRegistry date db dict dictionary err fetch fetchClient
  fetchSignals float getAllDictionary getDictionary getSerializedSignal href int l lib makeDictionary makeTrans map msg
  object option registerModelTrans registerScalarTrans registerServiceTrans root rootStore serverSignal sig
  signalRegistry srv st store string translate`.split(/\s+/);

export function isKeyword(name: string): boolean {
  return KEYWORDS.includes(name);
}

export function requirePlainName(what: string, name: string): void {
  if (isPlainName(name)) return;
  const camel = decapitalise(titleCase(name).replace(/[^A-Za-z0-9]/g, ""));
  throw invalidInput(
    `"${name}" cannot name a ${what}: use camelCase, with English letters and digits.`,
    isPlainName(camel) ? `Did you mean "${camel}"?` : "Other languages go in the label.",
  );
}

export function requireModule(draft: Draft, { app, module }: ModuleInputs, kinds: readonly ModuleKind[]): Module {
  const { project } = draft;
  const scope = requireScope(project, app);
  const [direct] = kinds.flatMap((kind) => (isPlainName(module) && project.module(scope, kind, module)) || []);
  if (direct) return direct;
  const named = requireModules(project, module, [scope]);
  const found = named.find(({ kind }) => kinds.includes(kind));
  if (found) return found;
  throw new Failure(
    "workflow-module-not-database",
    `${moduleLabel(named[0])} is a ${named[0].kind} module; this needs a ${kinds.join(" or ")} module.`,
  );
}

export function requireFreeAddress(draft: Draft, app: string, kind: ModuleKind, name: string): ModuleAddress {
  const { project } = draft;
  const scope = requireScope(project, app);
  requirePlainName("module", name);
  if (
    isKeyword(name) ||
    [...TAKEN_MODULE_NAMES, ...FRAMEWORK_MODULES].includes(name) ||
    project.libs.some((lib) => scopeIdentifier(lib) === name && lib.path !== scope.path)
  ) {
    throw invalidInput(
      `"${name}" cannot name a module: the language, the framework, a lib or the generated files already use it.`,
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
  if (kind !== "service") requireFreeRefName(project, scope, kind, name);
  requireNoDerivedName(draft, address);
  return address;
}

/** The module that exports one of these names. All constant files of a scope are exported through one `cnst`. */
export function exporterOf(
  { project }: Draft,
  scope: Scope,
  names: readonly string[],
): { module: ModuleAddress; name: string } | undefined {
  for (const module of project.addressesIn(scope).filter(({ kind }) => kind !== "service")) {
    const path = partPath(module, "constant");
    const exported = project.strictly(() =>
      names.some((name) => mentions(project, path, name))
        ? project.outline(path)?.exports.map((known) => known.name)
        : [],
    );
    const name = exported?.find((known) => names.includes(known));
    if (name) return { module, name };
  }
  return undefined;
}

function requireFreeClassNames(draft: Draft, address: ModuleAddress): void {
  const roles: ClassRole[] = address.kind === "domain" ? ["input", "object", "light", "full", "insight"] : ["full"];
  const taken = exporterOf(
    draft,
    address.scope,
    roles.map((role) => classNameOf(address, role)),
  );
  if (!taken) return;
  throw new Failure(
    "workflow-input-invalid",
    `"${address.name}" cannot name a module: ${moduleLabel(taken.module)} already exports ${taken.name}.`,
    { path: partPath(taken.module, "constant") },
  );
}

/** The generated files bind `plantSig` and `PlantFilter` for `plant`, beside each module's own name and class. */
function requireNoDerivedName({ project }: Draft, { scope, name }: ModuleAddress): void {
  const derives = (base: string, derived: string): boolean =>
    derived.startsWith(base) &&
    /^(Cnst|Db|Doc|Sig|Model|Filter|Slice|Endpoint|Internal)$/.test(derived.slice(base.length));
  const other = project.addressesIn(scope).find((known) => derives(known.name, name) || derives(name, known.name));
  if (!other) return;
  throw invalidInput(
    `"${name}" cannot name a module beside ${moduleLabel(other)}: the generated files would use one name for both.`,
  );
}
