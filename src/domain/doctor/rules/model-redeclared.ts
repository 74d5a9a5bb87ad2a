import type { Module } from "../../akan/module";
import { moduleLabel, partPath } from "../../akan/module";
import type { Project } from "../../project/project";
import { symbolsIn } from "../../symbols/declarations";
import { contestedNames, modulesCalled, modulesDeclaring, modulesInContest } from "../../symbols/scope-names";
import type { EnumClass, Outline, Span } from "../../syntax/outline";
import { errorFrom, UNIQUE_NAMES_SINCE } from "../release-level";
import type { DoctorRule, Finding } from "../rule";
import { answersFor } from "./name-claimed-twice";

/**
 * A key that is equal for two constant files with the same fields, which the framework treats as one model.
 * Undefined where a file builds on classes from elsewhere.
 */
function shapeOfModels({ models }: Outline): string | undefined {
  const isOwn = (base: string): boolean => models.some(({ name }) => name === base);
  if (
    models.length === 0 ||
    models.some(({ extendsLib, isOpen, bases }) => extendsLib || isOpen || !bases.every(isOwn))
  )
    return undefined;
  const fields = models.flatMap(({ builder }) => builder?.object.items ?? []);
  return JSON.stringify(fields.map(({ name, type, optional }) => [name, type.name, type.depth, optional]).sort());
}

function shapeOfEnum({ isOpen, includes, values }: EnumClass): string | undefined {
  return isOpen || includes.length > 0 ? undefined : JSON.stringify(values.items.map(({ name }) => name).sort());
}

function differs(own: string | undefined, other: string | undefined): boolean {
  return own !== undefined && other !== undefined && own !== other;
}

function* findingsOf(module: Module, project: Project): Iterable<Finding> {
  const constantOf = (known: Module): Outline | undefined =>
    known.kind === "service" ? undefined : project.outline(partPath(known, "constant"));
  const outline = constantOf(module);
  if (!outline) return;
  const path = partPath(module, "constant");
  const finding = (className: string | undefined, message: string): Finding => ({
    path,
    range: nameOfClass(project, path, className),
    level: errorFrom(project, UNIQUE_NAMES_SINCE),
    message,
  });
  const isContested = contestedNames(project, module.scope, "module").includes(module.name);
  for (const other of isContested ? modulesCalled(project, module.scope, module.name) : []) {
    const theirs = constantOf(other);
    if (!theirs || !differs(shapeOfModels(outline), shapeOfModels(theirs)) || !answersFor(project, module, other))
      continue;
    const canExtend = module.kind === "domain" && other.kind === "domain";
    const advice = canExtend ? "Extend it by spreading its classes from ../__lib, or" : "Use that one, or";
    yield finding(
      outline.models[0]?.name,
      `${moduleLabel(other)} declares "${module.name}" with other fields. ${advice} choose another name.`,
    );
  }
  const contested = outline.enums.length > 0 ? contestedNames(project, module.scope, "enum") : [];
  for (const own of outline.enums.filter(({ refName }) => refName !== "" && contested.includes(refName))) {
    const rival = modulesDeclaring(project, module.scope, "enum", own.refName).find(
      (other) =>
        constantOf(other)?.enums.some(
          (known) => known.refName === own.refName && differs(shapeOfEnum(own), shapeOfEnum(known)),
        ) &&
        (other.path === module.path || answersFor(project, module, other)),
    );
    if (rival) yield finding(own.name, `${moduleLabel(rival)} declares the enum "${own.refName}" with other values.`);
  }
}

export const modelRedeclared: DoctorRule = {
  code: "model-redeclared",
  level: "warning",
  summary: "A model, scalar or enum has one shape among an app and its libs, unless it extends the lib's.",
  *checkWorkspace(project) {
    for (const module of modulesInContest(project, "module", "enum")) yield* findingsOf(module, project);
  },
};

function nameOfClass(project: Project, path: string, className: string | undefined): Span | undefined {
  return symbolsIn(project, path).find(({ name, kind }) => name === className && (kind === "model" || kind === "enum"));
}
