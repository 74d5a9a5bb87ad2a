import type { Project } from "../project/project";
import { resolveName } from "../symbols/exports";
import type { EnumClass, Field, ModelClass, Outline } from "../syntax/outline";
import { capitalise } from "../text/words";
import { extendedModules } from "./dependencies";
import { type Module, type ModuleAddress, partPath } from "./module";

/** Fields that every model has without declaring them. */
export const BASE_FIELDS: readonly string[] = ["id", "createdAt", "updatedAt", "removedAt"];

export type ClassRole = "input" | "object" | "light" | "full" | "insight";

export function classNameOf({ name }: Pick<ModuleAddress, "name">, role: ClassRole): string {
  const model = capitalise(name);
  if (role === "light") return `Light${model}`;
  return role === "full" ? model : model + capitalise(role);
}

export interface DeclaredField {
  field: Field;
  owner: ModelClass;
  /** The module whose constant file declares it. */
  module: Module;
}

export interface FieldSet {
  fields: DeclaredField[];
  /** Getters and properties written in the classes' bodies. */
  members: string[];
  /** It has, or may have, fields that cannot be read. */
  isOpen: boolean;
}

export function modelClass(
  outline: Outline | undefined,
  module: ModuleAddress,
  role: ClassRole,
): ModelClass | undefined {
  const name = classNameOf(module, role);
  const found = outline?.models.find((model) => model.name === name);
  // A scalar's only class is its model, whatever it is called.
  return (
    found ??
    (module.kind === "scalar" && role === "full" && outline?.models.length === 1 ? outline.models[0] : undefined)
  );
}

const ROLES = { model: ["input", "object", "light", "full"], insight: ["insight"] } as const;

/** The fields of a module's model or insight: its own, then those of the lib modules that it extends. */
export function fieldsOf(project: Project, module: Module, part: keyof typeof ROLES, seen: string[] = []): FieldSet {
  const outline = project.outline(partPath(module, "constant"));
  const classes = ROLES[part].map((role) => modelClass(outline, module, role)).filter((found) => found !== undefined);
  const set: FieldSet = { fields: [], members: [], isOpen: classes.length === 0 };
  // An insight's base class is its model, but it does not inherit the model's fields.
  for (const owner of part === "model" ? classes : []) {
    for (const name of owner.bases) {
      const base = outline?.models.find((model) => model.name === name);
      if (!base) set.isOpen = true;
      else if (!classes.includes(base)) classes.push(base);
    }
  }
  for (const owner of classes) {
    set.isOpen ||= owner.isOpen;
    for (const field of owner.builder?.object.items ?? []) set.fields.push({ field, owner, module });
    for (const { name } of outline?.classes.find((known) => known.name === owner.name)?.members ?? [])
      set.members.push(name);
  }
  if (!classes.some(({ extendsLib }) => extendsLib)) return set;
  const extended = extendedModules(project, module).filter(({ path }) => !seen.includes(path));
  set.isOpen ||= extended.length === 0;
  for (const parent of extended) {
    const inherited = fieldsOf(project, parent, part, [...seen, module.path]);
    set.isOpen ||= inherited.isOpen;
    set.members.push(...inherited.members);
    set.fields.push(
      ...inherited.fields.filter(({ field }) => !set.fields.some((own) => own.field.name === field.name)),
    );
  }
  return set;
}

export interface LocatedEnum {
  path: string;
  enumClass: EnumClass;
}

export function findEnum(project: Project, path: string, name: string): LocatedEnum | undefined {
  const found = resolveName(project, path, name);
  if (found.kind !== "declaration") return undefined;
  const enumClass = project.outline(found.path)?.enums.find((known) => known.name === found.name);
  return enumClass && { path: found.path, enumClass };
}

export function enumValues(
  project: Project,
  { path, enumClass }: LocatedEnum,
  seen: EnumClass[] = [],
): { values: string[]; isOpen: boolean } {
  const values: string[] = [];
  let { isOpen } = enumClass;
  for (const name of enumClass.includes) {
    const included = findEnum(project, path, name);
    const part =
      included && !seen.includes(included.enumClass) ? enumValues(project, included, [...seen, enumClass]) : undefined;
    values.push(...(part?.values ?? []));
    isOpen ||= part?.isOpen ?? true;
  }
  return { values: [...new Set([...values, ...enumClass.values.items.map(({ name }) => name)])], isOpen };
}
