import { type Comparison, compareFindings, type SourceLines } from "../../domain/doctor/comparison";
import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { UNREADABLE } from "../../domain/project/file-tree";
import type { Project } from "../../domain/project/project";
import type { CompilerError } from "../../domain/types/compiler-error";
import { diagnosticOf, type TypeFindings, typeFindings } from "../../domain/types/type-findings";
import {
  allFolders,
  concernsTypes,
  replacesPackages,
  type TypeReach,
  typeReachOf,
} from "../../domain/types/type-reach";
import type { Lazy } from "../lazy";
import type { TextLayer, TypeChecker } from "../ports/type-checker";
import type { Secrets } from "../secrets/secrets";

export interface TypeOrder {
  /** Every app and lib, or only those that the change can break. */
  reach: "all" | "changed";
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

/** The state before a change. */
export interface Past {
  project: Project;
  texts: TextLayer;
  lines: SourceLines;
}

/**
 * Blanks out types such as `'{ a: string }'` in a message, so that an old error still matches after a field is added.
 */
function withoutSpelledTypes(diagnostic: Diagnostic): Diagnostic & { original: Diagnostic } {
  const message = diagnostic.message.replace(/'[^']*'/g, (quoted) => (/[{<|]/.test(quoted) ? "'…'" : quoted));
  return { ...diagnostic, message, original: diagnostic };
}

/** The compiler's errors as findings. */
export class CheckTypes {
  constructor(
    private readonly compiler: Lazy<TypeChecker>,
    private readonly secrets: Secrets,
  ) {}

  async execute(project: Project, order: TypeOrder, past?: Past): Promise<TypeFindings & Partial<Comparison>> {
    const changed = [...(past?.texts.keys() ?? [])];
    const reach: TypeReach =
      order.reach === "all" ? { folders: allFolders(project), looseFiles: [] } : typeReachOf(project, changed);
    if (reach.folders.length + reach.looseFiles.length === 0) return { diagnostics: [], notChecked: [] };
    order.onProgress?.("the type check");
    const { signal } = order;
    const errors = [
      ...(await this.errors({ folders: reach.folders, signal })),
      ...(reach.looseFiles.length > 0 ? await this.errors({ folders: [""], only: reach.looseFiles, signal }) : []),
    ];
    const found = typeFindings(project, errors);
    if (!past) return found;
    const isKnowable = found.diagnostics.length > 0 && !replacesPackages(past.project, project, changed);
    const before = isKnowable ? await this.earlierErrors(errors, found.diagnostics, past, signal) : [];
    const { baseline, introduced } = compareFindings(
      before.map(diagnosticOf).map(withoutSpelledTypes),
      found.diagnostics.map(withoutSpelledTypes),
      past.lines,
    );
    const restored = (compared: Diagnostic): Diagnostic => ({
      ...(compared as ReturnType<typeof withoutSpelledTypes>).original,
      scope: compared.scope,
    });
    return { ...found, baseline: baseline.map(restored), introduced: introduced.map(restored) };
  }

  /**
   * A message can quote a string literal, and is clipped as it becomes a finding.
   * So secrets are masked first, here.
   */
  private async errors(request: Parameters<TypeChecker["errors"]>[0]): Promise<readonly CompilerError[]> {
    const errors = await (await this.compiler()).errors(request);
    if (errors.length === 0) return errors;
    const redactor = await this.secrets.resultRedactor();
    return errors.map((error) => ({ ...error, message: redactor.text(error.message) }));
  }

  /** The errors before the change. Only the files that have an error now are checked. */
  private async earlierErrors(
    errors: readonly CompilerError[],
    real: readonly Diagnostic[],
    { texts }: Past,
    signal?: AbortSignal,
  ): Promise<readonly CompilerError[]> {
    const layer = new Map(
      [...texts].filter(([path]) => concernsTypes(path)).map(([path, text]) => [path, text === UNREADABLE ? "" : text]),
    );
    if (layer.size === 0) return errors;
    const only = new Set(
      real.flatMap(({ path = "" }) => (layer.has(path) && layer.get(path) === undefined ? [] : path)),
    );
    const folders = new Set(
      errors.filter((error) => only.has(diagnosticOf(error).path ?? "")).map(({ folder }) => folder),
    );
    return this.errors({
      folders: [...folders],
      only: [...only],
      layer,
      isDiskUnchanged: true,
      signal,
    });
  }
}
