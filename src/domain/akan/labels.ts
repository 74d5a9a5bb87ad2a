// Compares what a module's dictionary labels with what its constant file declares.

import type { Project } from "../project/project";
import type { Dictionary, Label, Stage } from "../syntax/outline";
import { extendedModules } from "./dependencies";
import { BASE_FIELDS, enumValues, fieldsOf, findEnum, type LocatedEnum } from "./model";
import { type Module, partPath } from "./module";

export interface StageCheck {
  stageName: "model" | "insight" | "enum";
  /** Absent where the dictionary has no such stage. */
  stage?: Stage;
  /** What the keys are, for messages: `field` or `value of PlantStage`. */
  subject: string;
  missing: string[];
  orphans: Label[];
}

const PRE_LABELLED = { model: BASE_FIELDS, insight: ["count"] };

export function dictionaryOf(project: Project, module: Module): Dictionary | undefined {
  return project.outline(partPath(module, "dictionary"))?.dictionary;
}

export function checkStages(project: Project, module: Module): StageCheck[] {
  if (module.kind === "service") return [];
  const constant = project.outline(partPath(module, "constant"));
  const dictionary = dictionaryOf(project, module);
  if (!dictionary || !constant) return [];
  const checks = [checkFields(project, module, dictionary, "model")];
  if (module.kind === "domain") checks.push(checkFields(project, module, dictionary, "insight"));
  for (const stage of dictionary.stages) {
    const located = stage.name === "enum" ? enumOfStage(project, module, stage) : undefined;
    if (!located) continue;
    const { values, isOpen } = enumValues(project, located);
    const labelled = labelledKeys(project, module, "enum", stage.refName);
    checks.push({
      stageName: "enum",
      stage,
      subject: `value of ${located.enumClass.name}`,
      missing: labelled ? values.filter((value) => !labelled.has(value)) : [],
      orphans: isOpen ? [] : (stage.builder?.object.items ?? []).filter(({ name }) => !values.includes(name)),
    });
  }
  return checks;
}

function checkFields(
  project: Project,
  module: Module,
  dictionary: Dictionary,
  stageName: "model" | "insight",
): StageCheck {
  const { fields, members, isOpen } = fieldsOf(project, module, stageName);
  const stages = dictionary.stages.filter(({ name }) => name === stageName);
  const labelled = labelledKeys(project, module, stageName);
  const declared = new Set([...PRE_LABELLED[stageName], ...members]);
  const missing: string[] = [];
  for (const { field, module: owner } of fields) {
    // A dictionary that extends a lib's need not label the lib's fields: that is the lib's job.
    const isOurs = owner === module || !dictionary.extendsLib;
    if (isOurs && labelled && !labelled.has(field.name) && !declared.has(field.name)) missing.push(field.name);
    declared.add(field.name);
  }
  const constant = project.outline(partPath(module, "constant"));
  // A constant file with no models and no exports surely has no fields, so the labels left behind are reported.
  const isBlank = constant?.models.length === 0 && constant.exports.length + constant.starSources.length === 0;
  const orphans: Label[] = [];
  for (const { builder } of isOpen && !isBlank ? [] : stages)
    for (const label of builder?.object.items ?? []) if (!declared.has(label.name)) orphans.push(label);
  const subject = stageName === "model" ? "field" : "insight field";
  return { stageName, stage: stages[0], subject, missing, orphans };
}

function enumOfStage(project: Project, module: Module, { refName, typeArgument }: Stage): LocatedEnum | undefined {
  const path = partPath(module, "constant");
  const enumClass = project.outline(path)?.enums.find((known) => known.refName === refName);
  if (enumClass) return { path, enumClass };
  return typeArgument ? findEnum(project, partPath(module, "dictionary"), typeArgument) : undefined;
}

/** The keys of a stage, inherited ones included; undefined where some cannot be read. */
function labelledKeys(
  project: Project,
  module: Module,
  stageName: string,
  refName?: string,
  seen: string[] = [],
): Set<string> | undefined {
  const dictionary = dictionaryOf(project, module);
  if (!dictionary) return undefined;
  const keys = new Set<string>();
  for (const stage of dictionary.stages) {
    if (stage.name !== stageName || stage.refName !== refName) continue;
    if (!stage.builder || stage.builder.object.opaque.length > 0) return undefined;
    for (const { name } of stage.builder.object.items) keys.add(name);
  }
  for (const parent of dictionary.extendsLib ? extendedModules(project, module) : []) {
    if (seen.includes(parent.path)) continue;
    const inherited = labelledKeys(project, parent, stageName, refName, [...seen, module.path]);
    if (!inherited) return undefined;
    for (const key of inherited) keys.add(key);
  }
  return keys;
}
