import { BASE_TYPES, GLOBAL_TYPES, stringOption, targetOf } from "../../akan/field-types";
import type { ClassRole } from "../../akan/model";
import { classNameOf, enumValues } from "../../akan/model";
import type { Module } from "../../akan/module";
import { partPath } from "../../akan/module";
import type { Project } from "../../project/project";
import type { Field, TypeName } from "../../syntax/outline";
import { resolveName } from "../exports";
import type { ApiType } from "./declared";

const CLASS_ROLES: readonly ClassRole[] = ["full", "light", "input", "object", "insight"];
const PLAIN_TYPES = new Set([...GLOBAL_TYPES, ...BASE_TYPES]);

export function readType(project: Project, path: string, { name: written, depth }: TypeName): ApiType {
  if (PLAIN_TYPES.has(written)) return { name: written, depth };
  if (!/^[\p{ID_Continue}$.]+$/u.test(written)) return { name: "?", depth };
  const found = resolveName(project, path, written);
  if (found.kind === "framework") return { name: found.name, depth };
  if (found.kind !== "declaration") return { name: written.slice(written.lastIndexOf(".") + 1), depth };
  const { name } = found;
  const enumClass = project.outline(found.path)?.enums.find((known) => known.name === name);
  if (enumClass) {
    const { values } = enumValues(project, { path: found.path, enumClass });
    return { name, depth, enum: { refName: enumClass.refName, file: found.path, values } };
  }
  const module = project.moduleHolding(found.path);
  if (!module || module.kind === "service") return { name, depth };
  const role = CLASS_ROLES.find((known) => classNameOf(module, known) === name) ?? "full";
  return { name, depth, model: { name: module.name, folder: module.path, role, isScalar: module.kind === "scalar" } };
}

export function readFieldType(project: Project, module: Module, field: Field): ApiType {
  const path = partPath(module, "constant");
  if (field.type.name === "Map" && field.options?.of) {
    const of = field.options.of.replace(/\s/g, "");
    const name = of.replace(/^\[+|\]+$/g, "");
    return { ...readType(project, path, { name, depth: of.indexOf(name) }), isMap: true };
  }
  const type = readType(project, path, field.type);
  const target = stringOption(field, "ref") ? targetOf(project, module, field) : undefined;
  return target && "module" in target
    ? { ...type, ref: { name: target.module.name, folder: target.module.path } }
    : type;
}

export function typeLabel({ name, depth, isMap }: ApiType): string {
  const label = "[".repeat(depth) + name + "]".repeat(depth);
  return isMap ? `Map<${label}>` : label;
}
