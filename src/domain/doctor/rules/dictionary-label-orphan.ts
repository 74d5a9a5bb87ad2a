import { checkEntryStages, orphanEnumStages, unlabelledEnums } from "../../akan/entry-labels";
import { checkStages } from "../../akan/labels";
import { moduleLabel, partPath } from "../../akan/module";
import type { Label } from "../../syntax/outline";
import { escapeRegExp } from "../../text/words";
import type { DoctorRule, Finding } from "../rule";
import { wrongName } from "../wrong-names";

export const dictionaryLabelOrphan: DoctorRule = {
  code: "dictionary-label-orphan",
  level: "warning",
  summary:
    "Every label belongs to a field, an enum or its value, a filter, a sort, a slice, an endpoint or an argument.",
  *checkModule(module, project) {
    const path = partPath(module, "dictionary");
    /** A name that lacks its label is the likeliest to be meant. */
    const orphan = (
      { name, start, keyEnd }: Label,
      stageName: string,
      subject: string,
      unlabelled: string[],
    ): Finding => {
      const problem = `The label "${name}" in .${stageName}() of ${moduleLabel(module)} matches no ${subject}.`;
      const spell = (key: string): string =>
        /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(key) ? key : JSON.stringify(key);
      return wrongName(project, path, { name, start, end: keyEnd }, problem, unlabelled, spell);
    };
    for (const { stageName, subject, orphans, missing } of checkStages(project, module))
      for (const label of orphans) yield orphan(label, stageName, subject, missing);
    for (const { stageName, subject, orphans, missing, labelled } of checkEntryStages(project, module)) {
      const unlabelled = missing.map(({ name }) => name);
      for (const label of orphans) yield orphan(label, stageName, subject, unlabelled);
      for (const entry of labelled)
        for (const label of entry.orphans)
          yield orphan(label, stageName, `argument of ${entry.label.name}`, entry.missing);
    }
    for (const { refName = "", start, end } of orphanEnumStages(project, module)) {
      const at = (project.text(path) ?? "")
        .slice(start, end)
        .search(new RegExp(`(?<=["'\`])${escapeRegExp(refName)}["'\`]`));
      const written =
        at < 0 ? { name: refName, start, end } : { name: refName, start: start + at, end: start + at + refName.length };
      const unlabelled = at < 0 ? [] : unlabelledEnums(project, module).map((known) => known.refName);
      yield wrongName(
        project,
        path,
        written,
        `The stage .enum("${refName}") of ${moduleLabel(module)} matches no enum.`,
        unlabelled,
      );
    }
  },
};
