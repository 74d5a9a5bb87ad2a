import type { Diagnostic, Program, Snapshot } from "typescript-native/async";
import { type CompilerError, unresolvedSpecifier } from "../../domain/types/compiler-error";
import type { CompilerProcess } from "./compiler-process";
import type { DerivedConfig } from "./derived-config";
import { DiskSurvey } from "./disk-survey";
import { declarationsOf } from "./visible-declarations";

/** Past this many changed files, comparing their declarations costs more than it is likely to save. */
const MOST_COMPARED = 20;
const KEPT_ANSWERS = 8;

interface Answer {
  errors: readonly CompilerError[];
  /** For each file that has changed since these errors were found, the text that it had then. */
  texts: Map<string, string | undefined>;
}

/** One folder's program as it is on the disk, with the errors that are known to hold for it. */
export class WarmFolder {
  fileNames: readonly string[] = [];
  /** The compiler holds the types of more than a few files. */
  isHeavy = false;
  /** The program's file names and the change times of its manifests, as JSON for comparing. */
  private setting = "";
  private survey?: DiskSurvey;
  private readonly known = new Map<string, Diagnostic[]>();
  private answers: Answer[] = [];

  constructor(
    private readonly compiler: CompilerProcess,
    private readonly root: string,
    readonly config: DerivedConfig,
    private snapshot: Snapshot,
  ) {}

  get program(): Program {
    return this.snapshot.getConfiguredProject(this.config.path)?.program as Program;
  }

  /**
   * Catches up with the disk. Errors stay known only if every change is invisible outside its own file.
   * `anew` builds the program again in any case, which frees its types.
   */
  async refresh(anew = false): Promise<void> {
    const startedAt = Date.now();
    // A missing import may appear in a folder that the survey does not cover, so everything is read again.
    const lacksImport = [...this.known.values()]
      .flat()
      .some(({ code, text }) => unresolvedSpecifier({ code, message: text }));
    const suspects = anew || lacksImport ? undefined : this.survey?.changedFiles();
    if (suspects?.length === 0) return;
    const { snapshot: earlier, program: before } = this;
    const { snapshot, changed } = await this.compiler.reread(earlier, suspects);
    this.snapshot = snapshot;
    this.isHeavy &&= changed?.size === 0 && suspects !== undefined;
    const isSameSetting = await this.readSetting(startedAt, suspects !== undefined);
    const names = this.fileNames.filter((name) => changed?.has(this.compiler.api.getCanonicalFileName(name)));
    if (!isSameSetting || names.length !== changed?.size || names.length > MOST_COMPARED) {
      this.known.clear();
      this.answers = [];
    } else {
      for (const name of names) await this.noteChange(name, before);
    }
    if (snapshot !== earlier) await earlier.dispose();
  }

  /** Updates `setting`, and returns whether it is unchanged. The compiler began to read the disk at `readSince`. */
  async readSetting(readSince: number, isSurveyCurrent = false): Promise<boolean> {
    const { fileNames, setting } = this;
    // The compiler reads files side by side, so their order varies.
    this.fileNames = (await this.program.getSourceFileNames()).toSorted();
    if (isSurveyCurrent && this.fileNames.join() === fileNames.join()) return true;
    this.survey = new DiskSurvey(this.root, this.fileNames, readSince);
    this.setting = JSON.stringify([this.fileNames, this.survey.manifestTimes]);
    return this.setting === setting;
  }

  async diagnostics(fileNames: readonly string[]): Promise<Diagnostic[]> {
    const unknown = fileNames.filter((name) => !this.known.has(name));
    this.isHeavy ||= unknown.length > MOST_COMPARED;
    const found = await programDiagnostics(this.program, unknown);
    for (const name of unknown) this.known.set(name, []);
    for (const diagnostic of found) this.known.get(diagnostic.fileName ?? "")?.push(diagnostic);
    return fileNames.flatMap((name) => this.known.get(name) ?? []);
  }

  /** Keeps the errors of all of the folder, since the next change will be compared with them. */
  remember(errors: readonly CompilerError[]): void {
    const earlier = this.answers.filter(({ texts }) => texts.size > 0);
    this.answers = [{ errors, texts: new Map() }, ...earlier].slice(0, KEPT_ANSWERS);
  }

  /** The errors from when exactly these files had these texts, and the others were as they are. */
  recall(texts: ReadonlyMap<string, string | undefined>): readonly CompilerError[] | undefined {
    const isMatch = ({ texts: then }: Answer): boolean =>
      then.size === texts.size && [...texts].every(([name, text]) => text !== undefined && then.get(name) === text);
    return this.answers.find(isMatch)?.errors;
  }

  dispose(): Promise<void> {
    return this.snapshot.dispose();
  }

  private async noteChange(name: string, before: Program): Promise<void> {
    const text = (await before.getSourceFile(name))?.text;
    for (const { texts } of this.answers) if (!texts.has(name)) texts.set(name, text);
    this.known.delete(name);
    if (this.known.size === 0) return;
    const [old, now] = await Promise.all([declarationsOf(before, name), declarationsOf(this.program, name)]);
    if (old === undefined || old !== now) this.known.clear();
  }
}

export async function programDiagnostics(program: Program, fileNames: readonly string[]): Promise<Diagnostic[]> {
  if (fileNames.length === 0) return [];
  return [...(await program.getSyntacticDiagnostics(fileNames)), ...(await program.getSemanticDiagnostics(fileNames))];
}
