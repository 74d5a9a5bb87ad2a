// The calls that a mutation makes to services, written as `supplier.reserve`.

import { sees } from "../../akan/dependencies";
import type { Module } from "../../akan/module";
import { hasPart, moduleLabel, partPath } from "../../akan/module";
import { builderMember, unsupportedShape } from "../../editing/builders";
import type { Draft } from "../../editing/draft";
import { ensureImport } from "../../editing/import-edits";
import { insertMembers } from "../../editing/list-edits";
import { modulesNamed } from "../../project/name-lookup";
import type { Project } from "../../project/project";
import { lineageOf } from "../../symbols/scope-names";
import type { Parameter } from "../../syntax/outline";
import { capitalise } from "../../text/words";
import { roleClass } from "../endpoints";
import { classPath } from "../fields/surface-writer";

/** The module of that name with a service: the scope's own, else that of a lib that it uses. */
function findService(project: Project, from: Module, name: string): Module | undefined {
  return modulesNamed(project, name, [from.scope, ...project.libs]).find(
    (module) => hasPart(module, "service") && sees(project, from.scope, module.scope),
  );
}

function parametersOf(project: Project, module: Module, method: string): Parameter[] | undefined {
  for (const owner of lineageOf(project, module)) {
    const service = project
      .strictly(() => project.outline(partPath(owner, "service")))
      ?.classes.find(({ factory }) => factory === "serve");
    const member = service?.members.find(({ name, isStatic }) => name === method && !isStatic);
    if (member) return member.parameters;
  }
  return undefined;
}

/** How `from`'s service reaches another, such as `this.supplierService`. The injection is added if needed. */
function inject(draft: Draft, from: Module, other: Module): string {
  const path = partPath(from, "service");
  const key = `${other.name}Service`;
  if (roleClass(draft, from, "service").injections?.object.items.some(({ name }) => name === key)) return `this.${key}`;
  const srv = ensureImport(draft, path, { source: "../srv", name: "*", local: "srv", isType: true });
  const builder = roleClass(draft, from, "service").injections;
  if (!builder) throw unsupportedShape("service", path, "list of injections");
  const service = builderMember(draft, path, builder, "service");
  const code = `${key}: ${service.name}<${srv}.${classPath(from, other, capitalise(key))}>()`;
  const added = insertMembers(draft.text(path), builder.object, [code], draft.style(path), { onOwnLine: true });
  draft.edit(path, [...service.edits, ...added], code);
  return `this.${key}`;
}

/** The code of a call, whose parameters are filled by name from `values`; or why it cannot be written. */
function callCode(
  draft: Draft,
  module: Module,
  call: string,
  values: ReadonlyMap<string, string>,
): { code: string } | { obstacle: string } {
  const [, name, method] = /^_?([a-z]\w*)\.([A-Za-z_$][\w$]*)$/.exec(call) ?? [];
  if (!name || !method) return { obstacle: "a call is written as module.method" };
  const other = findService(draft.project, module, name);
  if (!other) return { obstacle: `${module.scope.name} reaches no service "${name}"` };
  const parameters = parametersOf(draft.project, other, method);
  if (!parameters) return { obstacle: `${moduleLabel(other)} has no method "${method}"` };
  const isOwn = other.path === module.path;
  const passed = parameters.map(({ name }) => values.get(isOwn && name === "id" ? `${module.name}Id` : name));
  const unknown = parameters.find(({ optional }, at) => !optional && passed[at] === undefined);
  if (unknown) return { obstacle: `nothing here is named like its parameter "${unknown.name}"` };
  const given = passed.slice(0, passed.findLastIndex(Boolean) + 1).map((value) => value ?? "undefined");
  return { code: `${isOwn ? "this" : inject(draft, module, other)}.${method}(${given.join(", ")})` };
}

/** The code of the calls that can be written. The others are reported as work to do. */
export function serviceCalls(
  draft: Draft,
  module: Module,
  calls: readonly string[] = [],
  values: ReadonlyMap<string, string>,
): string[] {
  return calls.flatMap((call) => {
    const result = callCode(draft, module, call, values);
    if ("code" in result) return [result.code];
    const message = `The call of ${call} was not written: ${result.obstacle}.`;
    draft.warn("workflow-logic-manual", message, partPath(module, "service"));
    return [];
  });
}
