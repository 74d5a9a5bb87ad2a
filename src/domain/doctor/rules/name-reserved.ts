import { predatesRelease3 } from "../../akan/framework-version";
import type { Module } from "../../akan/module";
import { hasPart, moduleLabel, partPath } from "../../akan/module";
import type { Project } from "../../project/project";
import { moduleSymbol, symbolsOf } from "../../symbols/declarations";
import { generatedEndpoints } from "../../symbols/derived-names";
import { FRAMEWORK_ENDPOINTS, FRAMEWORK_MODULES } from "../../symbols/framework-names";
import { modulesSpelledIn } from "../../symbols/scope-names";
import { errorFrom, UNIQUE_NAMES_SINCE } from "../release-level";
import type { DoctorRule, Finding } from "../rule";
import { LINT_IGNORE } from "../suppression";
import { answersFor } from "./name-claimed-twice";

/** The shapes that the framework's derived endpoint names have. Only these can clash with another module's. */
const MAY_BE_DERIVED = /^(light|create|update|remove|merge|view|edit|init|get|add)[A-Z]|List|Insight/;

/** Whether the slice's guards leave a generated write unmounted, which frees its name. */
function isUnmounted(project: Project, module: Module, name: string): boolean {
  const verb = /^(create|update|remove)[A-Z]/.exec(name)?.[1];
  const signals = verb && hasPart(module, "signal") ? project.outline(partPath(module, "signal"))?.signals : undefined;
  const guards = signals?.find(({ role }) => role === "slice")?.guards;
  return verb !== undefined && ["false", "None"].includes((guards?.[verb] ?? guards?.cru)?.join() ?? "");
}

function* checkEndpoints(project: Project, module: Module): Iterable<Finding> {
  for (const range of symbolsOf(project, [module], "signal", "endpoint")) {
    const { name, path } = range;
    if (range.entry?.kind === "pubsub") continue;
    if (FRAMEWORK_ENDPOINTS.includes(name)) {
      const level = errorFrom(project, UNIQUE_NAMES_SINCE);
      yield { path, range, level, message: `The framework has its own endpoint "${name}".` };
      continue;
    }
    const owner = [module, ...(MAY_BE_DERIVED.test(name) ? modulesSpelledIn(project, module.scope, name) : [])].find(
      (other) =>
        other.kind === "domain" &&
        name.toLowerCase().includes(other.name.toLowerCase()) &&
        generatedEndpoints(project, other).has(name) &&
        !isUnmounted(project, other, name) &&
        (other === module || answersFor(project, module, other)),
    );
    if (!owner) continue;
    yield {
      path,
      range,
      level: errorFrom(project, owner === module ? "3.0.0" : UNIQUE_NAMES_SINCE),
      message: `The framework generates the endpoint "${name}" for ${moduleLabel(owner)}. Choose another name.`,
    };
  }
}

export const nameReserved: DoctorRule = {
  code: "name-reserved",
  level: "error",
  summary: "No module, endpoint or filter takes a name that the framework has or generates.",
  silencedBy: LINT_IGNORE,
  *checkModule(module, project) {
    if (FRAMEWORK_MODULES.includes(module.name) && !predatesRelease3(project))
      yield {
        path: moduleSymbol(module).path,
        level: errorFrom(project, UNIQUE_NAMES_SINCE),
        message: `The framework has its own module "${module.name}".`,
      };
    yield* checkEndpoints(project, module);
    for (const range of symbolsOf(project, [module], "document", "filter"))
      if (range.name.toLowerCase() === module.name.toLowerCase())
        yield {
          path: range.path,
          range,
          level: errorFrom(project, "3.0.0"),
          message: `A filter called "${range.name}" would replace the model's own update and remove methods.`,
        };
  },
};
