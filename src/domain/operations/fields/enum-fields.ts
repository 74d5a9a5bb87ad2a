import { findEnum, type LocatedEnum } from "../../akan/model";
import { type Module, partPath } from "../../akan/module";
import type { Draft } from "../../editing/draft";
import { Failure } from "../../failure";
import type { Project } from "../../project/project";
import { mentions } from "../../project/source-files";
import { symbolId } from "../../symbols/declarations";
import { valueSymbols } from "../../symbols/enums";
import { scopesUsing } from "../../symbols/find-uses";
import { FIELD_INPUT } from "../input-spec";
import { invalidInput } from "../inputs";
import { requireField } from "./field-lookups";
import { declaredTypeName } from "./field-type";

/** The enum that a field holds, alone or in a list or a map. An enum that no field holds is named by its class. */
export function requireEnumOf(draft: Draft, module: Module, name: string): LocatedEnum {
  const constant = partPath(module, "constant");
  const enumClass = draft.outline(constant).enums.find((known) => known.name === name);
  if (enumClass) return { path: constant, enumClass };
  const declared = requireField(draft.project, module, name);
  const path = partPath(declared.module, "constant");
  const type = declaredTypeName(declared.field).name;
  const located = findEnum(draft.project, path, type);
  if (located) return located;
  throw new Failure("primitive-field-not-enum", `"${name}" holds ${type}, which is not an enum of this workspace.`, {
    path,
  });
}

export const ENUM_FIELD_INPUT = { ...FIELD_INPUT, description: "A field that holds the enum, or the enum's class." };

/** An enum, then those that spread its values into their own. */
export function enumsSpreading(project: Project, located: LocatedEnum): LocatedEnum[] {
  const found = [located];
  const owner = project.scopeAt(located.path);
  const paths = (owner ? scopesUsing(project, owner) : [])
    .flatMap((scope) => project.addressesIn(scope))
    .map((address) => partPath(address, "constant"))
    .filter((path) => project.strictly(() => mentions(project, path, ".values")));
  const [own] = valueSymbols(project, located).symbols.map(symbolId);
  for (const path of paths)
    for (const enumClass of project.strictly(() => project.outline(path))?.enums ?? []) {
      const isOther = path !== located.path || enumClass.name !== located.enumClass.name;
      if (isOther && valueSymbols(project, { path, enumClass }).symbols.some((symbol) => symbolId(symbol) === own))
        found.push({ path, enumClass });
    }
  return found;
}

export function requireFreeValue(project: Project, located: LocatedEnum, value: string): void {
  if (value === "" || value === "__proto__") throw invalidInput(`"${value}" cannot be a value of an enum.`);
  const holder = enumsSpreading(project, located).find((each) =>
    valueSymbols(project, each).symbols.some(({ name }) => name === value),
  );
  if (holder)
    throw new Failure("primitive-enum-value-exists", `${holder.enumClass.name} already has "${value}".`, {
      path: holder.path,
    });
}
