// What is wrong with one module's labels. Three rules read it.

import { checkStages, dictionaryOf, type StageCheck } from "../akan/labels";
import { type Module, partPath } from "../akan/module";
import type { SourceView } from "../project/file-view";
import { type SourceWorkspace, Workspace } from "../project/workspace";
import type { Dictionary, Translation } from "../syntax/outline";

interface ShortText {
  start: number;
  stage: string;
  key?: string;
  lacking: string[];
}

export interface LabelReport {
  /** Absent where the file has no dictionary chain, or cannot be read. */
  dictionary?: Pick<Dictionary, "start" | "languages">;
  /** Only the stages that lack a label, or have one too many. */
  stages: StageCheck[];
  shortTexts: ShortText[];
}

function shortTextsOf({ languages = [], stages }: Dictionary): ShortText[] {
  const found: ShortText[] = [];
  const check = (translations: Translation[], stage: string, key?: string): void => {
    for (const { size, start } of translations)
      if (size < languages.length) found.push({ start, stage, key, lacking: languages.slice(size) });
  };
  for (const stage of stages) {
    check(stage.translations, stage.name);
    for (const label of stage.builder?.object.items ?? []) check(label.translations, stage.name, label.name);
  }
  return found;
}

function examine(workspace: SourceWorkspace, module: Module): LabelReport {
  const dictionary = dictionaryOf(workspace, module);
  return {
    dictionary: dictionary && { start: dictionary.start, languages: dictionary.languages },
    stages: checkStages(workspace, module).filter(({ missing, orphans }) => missing.length + orphans.length > 0),
    shortTexts: dictionary ? shortTextsOf(dictionary) : [],
  };
}

const NEEDS_MORE = Symbol("The check needs more than the module's own two files");

function giveUp(): never {
  throw NEEDS_MORE;
}

const CLOSED_VIEW = new Proxy({} as SourceView, { get: () => giveUp });

/** The report, if it follows from these two files alone, and both parse. */
function examineAlone(view: SourceView, module: Module, paths: string[]): LabelReport | undefined {
  const outlines = paths.map((path) => view.passingOutline(path));
  const outline: SourceView["outline"] = (path) => outlines[paths.indexOf(path)] ?? giveUp();
  try {
    return examine(new Workspace({ __proto__: CLOSED_VIEW, outline } as unknown as SourceView), module);
  } catch (error) {
    if (error === NEEDS_MORE) return undefined;
    throw error;
  }
}

const reports = new WeakMap<Module, LabelReport>();

/** Most modules stand alone. Their report is kept with their two texts, which is far cheaper than keeping outlines. */
function reportOf(workspace: SourceWorkspace, module: Module): LabelReport {
  if (module.kind === "service") return examine(workspace, module);
  const { view } = workspace;
  const [constantPath, dictionaryPath] = [partPath(module, "constant"), partPath(module, "dictionary")];
  const constant = view.text(constantPath);
  const kept = view.derive(dictionaryPath, "labels", (): { constant?: string; report?: LabelReport } => ({}));
  if (kept && kept.constant !== constant) {
    kept.report = examineAlone(view, module, [constantPath, dictionaryPath]);
    kept.constant = constant;
  }
  return kept?.report ?? examine(workspace, module);
}

export function labelReport(workspace: SourceWorkspace, module: Module): LabelReport {
  const report = reports.get(module) ?? reportOf(workspace, module);
  reports.set(module, report);
  return report;
}
