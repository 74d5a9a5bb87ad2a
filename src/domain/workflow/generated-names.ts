// The endpoints and store actions that the framework derives from a domain module.
import type { Draft } from "../editing/draft";
import { capitalise } from "../text/words";
import { fieldsOf } from "../workspace/model";
import { type Module, partPath, type Scope } from "../workspace/module";
import { tolerant } from "../workspace/tolerant-view";
import { type SourceWorkspace, Workspace } from "../workspace/workspace";

const STORE_MEMBERS = ["constructor", "get", "set", "pick"];
const MODEL_VERBS = "light create update remove view edit merge get load set new reset submit".split(" ");
const SLICE_VERBS = ["init", "refresh", "select"];
export const SETTER_VERBS = ["set", "add", "sub", "addOrSub", "upload"];

function namesOf(workspace: SourceWorkspace, module: Module): string[] {
  const [m, M] = [module.name, capitalise(module.name)];
  const signal = workspace.view.outline(partPath(module, "signal"))?.signals.find(({ role }) => role === "slice");
  const slices = ["", ...(signal?.builder?.object.items ?? []).map(({ name }) => capitalise(name))];
  const fields = fieldsOf(workspace, module, "model").fields.map(({ field }) => capitalise(field.name));
  return [
    m,
    ...MODEL_VERBS.map((verb) => verb + M),
    ...slices.flatMap((slice) =>
      [`${m}List`, `${m}Insight`, ...SLICE_VERBS.map((verb) => verb + M)].map((head) => head + slice),
    ),
    ...fields.flatMap((field) => SETTER_VERBS.map((verb) => `${verb}${field}On${M}`)),
  ];
}

/** All modules of a scope share one `fetch` and one store, so each one's names count. */
export function isGeneratedName(draft: Draft, scope: Scope, name: string): boolean {
  const workspace = new Workspace(tolerant(draft.view).view);
  const named = workspace
    .addressesIn(scope)
    .filter((address) => address.kind === "domain" && name.toLowerCase().includes(address.name.toLowerCase()))
    .flatMap((address) => workspace.moduleAt(address) ?? []);
  return STORE_MEMBERS.includes(name) || named.some((module) => namesOf(workspace, module).includes(name));
}
