import { dictionaryOf } from "../../akan/labels";
import { BASE_FIELDS, type DeclaredField, fieldsOf, modelClass } from "../../akan/model";
import { type Module, moduleLabel, partPath } from "../../akan/module";
import type { Draft } from "../../editing/draft";
import { Failure } from "../../failure";
import type { Project } from "../../project/project";
import type { List, Named } from "../../syntax/outline";
import { suggest } from "../../text/near-matches";
import { invalidInput } from "../inputs";
import { requirePlainName } from "../targets";

/** Members that every document has. */
const RESERVED_FIELD_NAMES =
  "constructor prototype toString valueOf toJSON hasOwnProperty save set refresh modelName modelDesc".split(" ");

export function requireField(project: Project, module: Module, name: string): DeclaredField {
  const { fields } = project.strictly(() => fieldsOf(project, module, "model"));
  const found = fields.find(({ field }) => field.name === name);
  if (found) return found;
  const next = suggest(
    name,
    fields.map(({ field }) => field.name),
  );
  throw new Failure("primitive-field-missing", `${moduleLabel(module)} has no field "${name}".`, {
    path: partPath(module, "constant"),
    next,
  });
}

export function requireOwnField(draft: Draft, module: Module, name: string): DeclaredField {
  draft.outline(partPath(module, "constant"));
  const found = requireField(draft.project, module, name);
  if (!/^[\w]+$/.test(name))
    throw invalidInput(`"${name}" is not a plain name, so its uses cannot be found. Change it by hand.`);
  if (found.module === module) return found;
  throw new Failure("primitive-field-inherited", `"${name}" is inherited from ${moduleLabel(found.module)}.`, {
    next: `Run this with "app": "${found.module.scope.name}".`,
  });
}

export function requireFreeFieldName(draft: Draft, family: readonly Module[], name: string): void {
  requirePlainName("field", name);
  if (BASE_FIELDS.includes(name) || RESERVED_FIELD_NAMES.includes(name)) {
    throw invalidInput(`"${name}" cannot name a field: every model already has it.`);
  }
  for (const module of family) {
    const { fields, members } = draft.project.strictly(() => fieldsOf(draft.project, module, "model"));
    const owner =
      fields.find(({ field }) => field.name === name)?.module ?? (members.includes(name) ? module : undefined);
    if (owner)
      throw new Failure("primitive-field-exists", `${moduleLabel(owner)} already has "${name}".`, {
        path: partPath(owner, "constant"),
      });
  }
}

/** An inherited field may be listed by the module that declares it, or by the one that extends that. */
export function isInLight({ project }: Draft, module: Module, declared: DeclaredField): boolean {
  return [module, declared.module].some((listing) =>
    modelClass(project.outline(partPath(listing, "constant")), listing, "light")?.lightFields?.items.some(
      ({ name }) => name === declared.field.name,
    ),
  );
}

export interface Listing {
  path: string;
  list: List;
  item: Named;
}

/** Where a module lists a field by name: its declaration, its Light list and its label. */
export function listingsOf(project: Project, module: Module, name: string): Listing[] {
  const [constant, dictionary] = [partPath(module, "constant"), partPath(module, "dictionary")];
  const declared = fieldsOf(project, module, "model").fields.filter(
    (found) => found.module === module && found.field.name === name,
  );
  const stages = dictionaryOf(project, module)?.stages.filter((stage) => stage.name === "model") ?? [];
  const lists: [string, List | undefined][] = [
    ...declared.map(({ owner }): [string, List | undefined] => [constant, owner.builder?.object]),
    [constant, modelClass(project.outline(constant), module, "light")?.lightFields],
    ...stages.map(({ builder }): [string, List | undefined] => [dictionary, builder?.object]),
  ];
  return lists.flatMap(([path, list]) =>
    (list?.items ?? []).flatMap((item) => (list && item.name === name ? [{ path, list, item }] : [])),
  );
}
