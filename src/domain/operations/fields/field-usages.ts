import { dependsOn, extendedModules } from "../../akan/dependencies";
import type { Module } from "../../akan/module";
import { moduleLabel, partPath } from "../../akan/module";
import { Failure } from "../../failure";
import type { Project } from "../../project/project";
import type { AkanSymbol } from "../../symbols/declarations";
import { symbolsOf } from "../../symbols/declarations";

/** The module, and the modules of other scopes that extend it. Throws where one that may extend it cannot be read. */
export function familyOf(project: Project, module: Module): Module[] {
  const namesakes = project.scopes.flatMap((scope) =>
    scope.path === module.scope.path ? [] : (project.module(scope, module.kind, module.name) ?? []),
  );
  const extending = namesakes.filter((other) => {
    const { value: outline, failures } = project.catchingFailures(() => project.outline(partPath(other, "constant")));
    const [failure] = failures.values();
    if (failure && module.scope.type === "lib" && dependsOn(project, other.scope, module.scope)) throw failure;
    return (
      outline?.models.some(({ extendsLib }) => extendsLib) &&
      extendedModules(project, other).some(({ path }) => path === module.path)
    );
  });
  return [module, ...extending];
}

/** A field may be declared more than once, as when an app narrows a lib's. The first is the one that others build on. */
export function fieldSymbols(project: Project, module: Module, name: string): [AkanSymbol, ...AkanSymbol[]] {
  const [first, ...rest] = symbolsOf(project, familyOf(project, module), "constant", "field").filter(
    (field) => field.name === name,
  );
  if (!first) throw new Failure("primitive-field-missing", `${moduleLabel(module)} has no field "${name}".`);
  return [first, ...rest];
}
