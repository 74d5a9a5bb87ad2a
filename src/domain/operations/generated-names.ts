// The names that are taken in the one `fetch` and the one store that an app shares with its libs.

import { dependsOn } from "../akan/dependencies";
import { fieldsOf } from "../akan/model";
import { type Module, type ModuleAddress, partPath, type Scope } from "../akan/module";
import type { Draft } from "../editing/draft";
import type { Project } from "../project/project";
import { mentions } from "../project/source-files";
import { capitalise } from "../text/words";

const STORE_MEMBERS = ["constructor", "get", "set", "pick"];
const SERVICE_MEMBERS = "logger onInit onDestroy transaction afterCommit listenPre listenPost".split(" ");
/** `*` stands for the model's class name. */
const MODEL_NAMES =
  `light* create* update* remove* view* edit* merge* get* load* set* new* reset* submit* invalidate* create*InForm
  update*InForm load*Many get*View get*Edit add*Files check*Submitable writeOn* load*FormDraft restore*FormDraft
  discard*FormDraft`.split(/\s+/);
const SLICE_NAMES = ["init*", "refresh*", "select*", "get*Init"];
export const SETTER_VERBS = ["set", "add", "sub", "addOrSub", "upload"];

function namesOf(project: Project, module: Module): string[] {
  const [m, M] = [module.name, capitalise(module.name)];
  const withModel = (pattern: string): string => pattern.replace("*", M);
  const signal = project.outline(partPath(module, "signal"))?.signals.find(({ role }) => role === "slice");
  const slices = ["", ...(signal?.builder?.object.items ?? []).map(({ name }) => capitalise(name))];
  const fields = fieldsOf(project, module, "model").fields.map(({ field }) => capitalise(field.name));
  return [
    m,
    `${m}Model`,
    ...MODEL_NAMES.map(withModel),
    ...slices.flatMap((slice) =>
      [`${m}List`, `${m}Insight`, ...SLICE_NAMES.map(withModel)].map((head) => head + slice),
    ),
    ...fields.flatMap((field) => SETTER_VERBS.map((verb) => `${verb}${field}On${M}`)),
  ];
}

/** The first module that `claims` a name, among those that end up in one app with the scope's. */
function findClaimant(
  draft: Draft,
  scope: Scope,
  claims: (project: Project, address: ModuleAddress) => boolean,
): ModuleAddress | undefined {
  const { project } = draft;
  const others = (scope.type === "lib" ? project.scopes : project.libs).filter(({ path }) => path !== scope.path);
  // Finding a dependency may read a whole scope, so it is asked last.
  const isShared = (other: Scope): boolean =>
    other.path === scope.path ||
    (other.type === "lib" && dependsOn(project, scope, other)) ||
    (scope.type === "lib" && dependsOn(project, other, scope));
  return [scope, ...others]
    .flatMap((each) => project.addressesIn(each))
    .find((address) => claims(project, address) && isShared(address.scope));
}

export function isGeneratedName(draft: Draft, scope: Scope, name: string): boolean {
  if (STORE_MEMBERS.includes(name) || SERVICE_MEMBERS.includes(name)) return true;
  const claimant = findClaimant(draft, scope, (project, address) => {
    const isNamed = address.kind === "domain" && name.toLowerCase().includes(address.name.toLowerCase());
    const module = isNamed ? project.moduleAt(address) : undefined;
    return module !== undefined && namesOf(project, module).includes(name);
  });
  return claimant !== undefined;
}

export function endpointOwner(draft: Draft, scope: Scope, name: string): ModuleAddress | undefined {
  return findClaimant(draft, scope, (project, address) => {
    const path = partPath(address, "signal");
    const signals = mentions(project, path, name) ? project.outline(path)?.signals : undefined;
    return (signals ?? []).some(
      ({ role, builder }) => role === "endpoint" && builder?.object.items.some((entry) => entry.name === name),
    );
  });
}
