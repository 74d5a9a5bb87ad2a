import { dictionaryOf } from "../../akan/labels";
import { type Module, partPath } from "../../akan/module";
import type { Draft } from "../../editing/draft";
import { droppingFreedImports } from "../../editing/import-removal";
import { removeStatement, replaceSpan } from "../../editing/text-edit";
import { mentions } from "../../project/source-files";
import type { UseFinder } from "../../symbols/find-uses";
import { removedCode } from "./field-markup";

/** Removes the field's enum with its labels, where nothing else uses it. */
export function removeIdleEnum(draft: Draft, finder: UseFinder, module: Module, name: string): void {
  const [constant, dictionary] = [partPath(module, "constant"), partPath(module, "dictionary")];
  const enumClass = draft.outline(constant).enums.find((known) => known.name === name);
  if (
    !enumClass ||
    draft.details(constant, "code").references.some((use) => use.kind === "variable" && use.name === name)
  )
    return;
  const { project } = draft;
  const namesIt = (path: string): boolean =>
    mentions(project, path, name) || mentions(project, path, enumClass.refName);
  const { value: isUsed, failures } = project.catchingFailures(() =>
    finder.files.some((path) => path !== constant && path !== dictionary && namesIt(path)),
  );
  // A file that cannot be read may use it.
  if (isUsed || failures.size > 0) return;
  droppingFreedImports(draft, constant, () =>
    draft.edit(constant, [removeStatement(draft.text(constant), enumClass)], removedCode(draft, constant, [enumClass])),
  );
  const stage = dictionaryOf(draft.project, module)?.stages.find(({ refName }) => refName === enumClass.refName);
  if (!stage) return;
  // A comment between the stages stays.
  const lead =
    /^(\s*(\/\/[^\r\n]*\r?\n|\/\*[\s\S]*?\*\/))*/.exec(draft.text(dictionary).slice(stage.start, stage.end))?.[0] ?? "";
  const span = { start: stage.start + lead.length, end: stage.end };
  droppingFreedImports(draft, dictionary, () =>
    draft.edit(dictionary, [replaceSpan(span, "")], removedCode(draft, dictionary, [span])),
  );
}
