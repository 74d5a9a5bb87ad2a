import { MODULE_SHAPES, type Role } from "../../akan/conventions";
import { type Module, type ModuleAddress, partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import type { LabelInput } from "../input-spec";
import { Labeller } from "../label-texts";
import { closedGuards, roleScaffold, type ScaffoldOptions } from "./roles";

export interface CreateOptions {
  label?: LabelInput;
  /** Every file of the module's kind where absent. */
  parts?: readonly (Role | "abstract")[];
  guards?(dialect: Dialect): ScaffoldOptions["guards"];
}

export function createRoleFiles(
  draft: Draft,
  address: ModuleAddress,
  { label, parts, guards = closedGuards }: CreateOptions = {},
): Module {
  const dialect = Dialect.near(draft.project, address);
  const labeller = new Labeller(dialect.languages);
  const options = { title: labeller.texts(address.name, label), guards: guards(dialect) };
  const { required, optional } = MODULE_SHAPES[address.kind];
  for (const part of parts ?? (["abstract", ...required, ...optional] as const)) {
    draft.create(partPath(address, part), roleScaffold(address, part, dialect, options), dialect.style);
  }
  labeller.report(draft, partPath(address, "dictionary"));
  return draft.project.moduleAt(address) as Module;
}
