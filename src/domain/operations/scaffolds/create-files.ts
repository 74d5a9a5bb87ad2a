import { MODULE_SHAPES, type Role } from "../../akan/conventions";
import { dependsOn } from "../../akan/dependencies";
import { hasPart, type Module, type ModuleAddress, partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import type { Project } from "../../project/project";
import type { LabelInput } from "../input-spec";
import { Labeller } from "../label-texts";
import { closedGuards, roleScaffold, type ScaffoldOptions } from "./roles";

export interface CreateOptions {
  label?: LabelInput;
  /** The files to create. The default is every file of the module's kind. */
  parts?: readonly (Role | "abstract")[];
  guards?(dialect: Dialect): ScaffoldOptions["guards"];
}

/** The modules of the scope's libs that a module extends, or will extend once it is created. */
export function modulesToExtend(project: Project, address: ModuleAddress): Module[] {
  if (address.kind !== "domain") return [];
  const namesakes = project.libs.flatMap((lib) =>
    lib.path === address.scope.path ? [] : (project.module(lib, "domain", address.name) ?? []),
  );
  const own = namesakes.length > 0 ? project.outline(partPath(address, "constant")) : undefined;
  if (own && !own.models.some(({ extendsLib }) => extendsLib)) return [];
  return namesakes.filter(({ scope }) => dependsOn(project, address.scope, scope));
}

export function createRoleFiles(
  draft: Draft,
  address: ModuleAddress,
  { label, parts, guards = closedGuards }: CreateOptions = {},
): Module {
  const dialect = Dialect.near(draft.project, address);
  const labeller = new Labeller(dialect.languages);
  const bases = modulesToExtend(draft.project, address);
  const keepsTitle = label === undefined && bases.some((base) => hasPart(base, "dictionary"));
  const options = { title: keepsTitle ? undefined : labeller.texts(address.name, label), guards: guards(dialect) };
  const { required, optional } = MODULE_SHAPES[address.kind];
  for (const part of parts ?? (["abstract", ...required, ...optional] as const)) {
    const extendsLib = bases.some((base) => hasPart(base, part));
    draft.create(
      partPath(address, part),
      roleScaffold(address, part, dialect, { ...options, extendsLib }),
      dialect.style,
    );
  }
  labeller.report(draft, partPath(address, "dictionary"));
  return draft.project.moduleAt(address) as Module;
}
