import type { LocatedEnum } from "../akan/model";
import { findEnum } from "../akan/model";
import type { Module, Scope } from "../akan/module";
import { hasPart, partPath } from "../akan/module";
import type { Project } from "../project/project";
import { keyOf } from "../project/query-keys";
import type { AkanSymbol } from "./declarations";
import { symbolsIn } from "./declarations";
import { modulesDeclaring } from "./scope-names";

export interface EnumValues {
  /** Includes the values of any enum that is spread into this one. */
  symbols: AkanSymbol[];
  isOpen: boolean;
}

export function valueSymbols(project: Project, located: LocatedEnum, seen: readonly string[] = []): EnumValues {
  const { path, enumClass } = located;
  const id = keyOf(path, enumClass.name);
  const symbols = symbolsIn(project, path).filter(
    ({ kind, owner }) => kind === "enum-value" && owner === enumClass.name,
  );
  let { isOpen } = enumClass;
  for (const name of enumClass.includes) {
    const included = seen.includes(id) ? undefined : findEnum(project, path, name);
    const part = included && valueSymbols(project, included, [...seen, id]);
    symbols.push(...(part?.symbols ?? []));
    isOpen ||= part?.isOpen ?? true;
  }
  return { symbols, isOpen };
}

/** The enum that label keys and dictionaries call by this name. */
export function enumByRefName(project: Project, scope: Scope, refName: string, near?: Module): LocatedEnum | undefined {
  const declaredBy = (module: Module): LocatedEnum | undefined => {
    const path = partPath(module, "constant");
    const enumClass = hasPart(module, "constant")
      ? project.outline(path)?.enums.find((known) => known.refName === refName)
      : undefined;
    return enumClass && { path, enumClass };
  };
  return (near && declaredBy(near)) ?? modulesDeclaring(project, scope, "enum", refName).map(declaredBy).find(Boolean);
}

/** The name of a string value starts after its opening quote, while that of a number starts where the value does. */
export function isNumericEnum(project: Project, located: LocatedEnum): boolean {
  const [first] = valueSymbols(project, located).symbols;
  return first !== undefined && first.start === first.extent.start;
}
