import { isSourceFile } from "../akan/conventions";
import type { ExactChange, FileChange } from "../change/change-set";
import type { Diagnostic } from "../doctor/diagnostic";
import { Failure } from "../failure";
import { baseName, parentPath } from "../project/paths";
import type { EditableProject, Project } from "../project/project";
import type { Outline } from "../syntax/outline";
import type { Details } from "../syntax/source-parser";
import { SyntaxFailure } from "../syntax/source-parser";
import { withLineEnds, withoutLoneCr } from "../text/lines";
import { CodeStyle } from "./code-style";
import { applyEdits, type TextEdit } from "./text-edit";

/** A change that is being built in memory. Each edit is parsed at once, so the next one sees a current outline. */
export class Draft {
  /** The project with the edits so far. */
  readonly project: EditableProject;
  readonly warnings: Diagnostic[] = [];
  /**
   * The inserted and removed code, for a plan's `editsDigest`.
   * It leaves out imports and punctuation, which depend on what the file already has.
   */
  readonly essence: string[] = [];
  /** Folders to remove if the change leaves them empty. */
  readonly emptiedFolders: string[] = [];
  /** Folders to create again, even if no file is restored into them. */
  readonly restoredFolders: string[] = [];
  /** Files that come back from the checkpoint store. `project` does not show them. */
  readonly exactChanges: ExactChange[] = [];
  /** Source files that were edited or scaffolded, as opposed to replaced whole. Only these are laid out again. */
  readonly editedPaths = new Set<string>();
  private readonly originals = new Map<string, string | undefined>();
  /** For each `atomically` call in progress, the earlier texts of the files that it has changed. */
  private readonly savepoints: Map<string, string | undefined>[] = [];

  constructor(readonly base: Project) {
    this.project = base.fork();
  }

  get changes(): FileChange[] {
    return [...this.originals]
      .map(([path, before]) => ({ path, before, after: this.currentText(path) }))
      .filter(({ before, after }) => before !== after);
  }

  /** Takes back what `work` did if it fails, so that the rest of the draft can still be written. Calls may nest. */
  async atomically(work: () => void | Promise<void>): Promise<void> {
    const earlier = new Map<string, string | undefined>();
    const lists = [this.warnings, this.essence, this.emptiedFolders, this.restoredFolders, this.exactChanges].map(
      (list) => ({
        list,
        length: list.length,
      }),
    );
    this.savepoints.push(earlier);
    try {
      await work();
    } catch (error) {
      for (const [path, text] of earlier) this.project.set(path, text);
      for (const { list, length } of lists) list.length = length;
      throw error;
    } finally {
      this.savepoints.pop();
    }
  }

  /** Undefined where the file is absent. Throws where it cannot be read, so that it is never taken for absent. */
  currentText(path: string): string | undefined {
    return this.project.strictly(() => this.project.text(path));
  }

  /** For working out edits. A CR alone reads as LF, and `edit` gives new text the line ends of the file. */
  text(path: string): string {
    return withoutLoneCr(this.requireText(path));
  }

  private requireText(path: string): string {
    const text = this.currentText(path);
    if (text === undefined) {
      throw new Failure("primitive-source-missing", `${path} does not exist.`, {
        path,
        next: "Create it with: akan doctor --fix",
      });
    }
    return text;
  }

  outline(path: string): Outline {
    this.requireText(path);
    return this.project.strictly(() => this.project.outline(path)) as Outline;
  }

  /** Undefined only where the file is absent. */
  outlineIfAny(path: string): Outline | undefined {
    return this.project.strictly(() => this.project.outline(path));
  }

  details<Part extends keyof Details>(path: string, part: Part): Details[Part] {
    this.requireText(path);
    return this.project.strictly(() => this.project.details(path, part)) as Details[Part];
  }

  style(path: string): CodeStyle {
    return CodeStyle.of(this.requireText(path), this.outline(path));
  }

  edit(path: string, edits: readonly TextEdit[], essence?: string): void {
    if (edits.length === 0) return;
    this.write(path, applyEdits(this.requireText(path), edits), essence);
    if (isSourceFile(path)) this.editedPaths.add(path);
  }

  /** Never replaces a file, not even one that differs only in letter case. */
  create(path: string, code: string, style: CodeStyle): void {
    const taken = this.project
      .list(parentPath(path))
      .find(({ name }) => name.toLowerCase() === baseName(path).toLowerCase());
    if (taken)
      throw new Failure(
        "primitive-file-exists",
        `${parentPath(path)}/${taken.name} already exists, and is never overwritten.`,
        { path },
      );
    this.write(path, withLineEnds(isSourceFile(path) ? style.layOut(code) : code, style.lineEnd), code);
    if (isSourceFile(path)) this.editedPaths.add(path);
  }

  /** Sets a whole file, which must parse if it is source. */
  write(path: string, text: string, essence?: string): void {
    this.restore(path, text, essence);
    try {
      // Asking for any part of the syntax parses the file, and `sources` is the smallest part.
      if (isSourceFile(path)) this.project.strictly(() => this.project.details(path, "sources"));
    } catch (error) {
      if (!(error instanceof SyntaxFailure)) throw error;
      throw new Failure("workflow-post-apply-syntax-error", `The edit would break ${path}: ${error.reason}`, { path });
    }
  }

  /** Sets or removes a whole file, without checking that it parses. */
  restore(path: string, text: string | undefined, essence?: string): void {
    const current = this.currentText(path);
    for (const earlier of [this.originals, ...this.savepoints]) if (!earlier.has(path)) earlier.set(path, current);
    this.project.set(path, text);
    if (essence !== undefined) this.essence.push(`${path}\n${essence.replace(/\s+/g, " ")}`);
  }

  warn(code: string, message: string, path?: string, offset?: number): void {
    const position = path === undefined || offset === undefined ? undefined : this.project.positionAt(path, offset);
    this.warnings.push({ severity: "warning", code, message, path, ...position });
  }
}
