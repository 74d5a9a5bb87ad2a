// Asks the compiler which errors some edits would bring, before they are made.

import type { Module } from "../akan/module";
import { partPath } from "../akan/module";
import type { Draft } from "../editing/draft";
import { applyEdits, type TextEdit } from "../editing/text-edit";
import { Failure } from "../failure";
import { addTo } from "../groups";
import type { Span } from "../syntax/outline";
import { BOM, offsetsIn } from "../text/lines";
import type { CompilerRequest } from "../types/compiler";
import { type CompilerError, unresolvedSpecifier } from "../types/compiler-error";
import type { CodePlace, MemberSurvey } from "../types/member-survey";
import type { OperationContext } from "./operation";

type Layer = CompilerRequest["layer"];

export interface FileEdit extends TextEdit {
  path: string;
}

/** Its span is in the text without the edits that were tried. */
export interface TrialError extends Span {
  path: string;
  code: number;
  message: string;
}

export function editsByFile(edits: readonly FileEdit[]): Map<string, FileEdit[]> {
  const byFile = new Map<string, FileEdit[]>();
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) addTo(byFile, edit.path, edit);
  return byFile;
}

/** Where an offset stands once a file's edits are made. */
export function offsetAfter(edits: readonly TextEdit[], offset: number): number {
  return edits.reduce((at, { start, end, text }) => (end <= offset ? at + text.length - (end - start) : at), offset);
}

/** The reverse, for edits in source order. An offset inside new text goes to the start of what that replaced. */
function offsetBeforeEdits(edits: readonly TextEdit[], offset: number): number {
  let shift = 0;
  for (const { start, end, text } of edits) {
    if (offset < start + shift) break;
    if (offset < start + shift + text.length) return start;
    shift += text.length - (end - start);
  }
  return offset - shift;
}

export function errorKey({ path, start, code }: TrialError): string {
  return `${path}:${start}:${code}`;
}

function isUnavailable(error: unknown): error is Failure {
  return error instanceof Failure && error.code === "types-unavailable";
}

function isOfFramework(specifier = ""): boolean {
  return /^@?akanjs\//.test(specifier);
}

/** The draft must not change while this is in use. */
export class TypeTrials {
  /** The errors that each file has without any edit, read when it first shows one. */
  private readonly standing = new Map<string, Set<string>>();
  private isFrameworkFound = false;

  constructor(
    private readonly draft: Draft,
    private readonly context: Pick<OperationContext, "compiler">,
    /** A file that imports the framework. */
    private readonly witness: string,
  ) {}

  /** The errors in `paths` that the edits would add. */
  async added(edits: readonly FileEdit[], paths: readonly string[]): Promise<TrialError[]> {
    const errors = await this.errors(edits, paths);
    const unknown = [...new Set(errors.map(({ path }) => path))].filter((path) => !this.standing.has(path));
    for (const path of unknown) this.standing.set(path, new Set());
    for (const error of await this.errors([], unknown)) this.standing.get(error.path)?.add(errorKey(error));
    return errors.filter((error) => !this.standing.get(error.path)?.has(errorKey(error)));
  }

  /** The errors in `paths` that the draft has, and did not have while its changed texts were `earlier`. */
  async addedSince(earlier: Layer, paths: readonly string[]): Promise<TrialError[]> {
    const errors = await this.errors([], paths);
    const faulty = [...new Set(errors.map(({ path }) => path))];
    // Code has moved since, so errors are matched by file and message, and not by position.
    const keyOf = ({ path, message }: TrialError): string => `${path}:${message}`;
    const standing = (await this.errors([], faulty, earlier)).map(keyOf);
    return errors.filter((error) => {
      const at = standing.indexOf(keyOf(error));
      if (at !== -1) standing.splice(at, 1);
      return at === -1;
    });
  }

  /**
   * What the files or folders in `paths` do with properties of one name, before any edit. Offsets are in the draft's texts.
   * A failure is returned, since trials may still work.
   */
  async members(name: string, paths: readonly string[], except: readonly string[]): Promise<MemberSurvey | Failure> {
    // Without the framework this throws, and the slower survey is spared.
    if (!this.isFrameworkFound) await this.errors([], [this.witness]);
    const compiler = await this.context.compiler();
    const surveys: MemberSurvey[] = [];
    try {
      for (const request of this.requestsFor(paths, this.draftLayer()))
        surveys.push(await compiler.members({ ...request, name, except }));
    } catch (error) {
      if (isUnavailable(error)) return error;
      throw error;
    }
    const bomIn = (path: string): number => (path && this.draft.project.text(path)?.startsWith(BOM) ? 1 : 0);
    const placed = <T extends CodePlace>(item: T): T => ({ ...item, start: item.start + bomIn(item.path) });
    return {
      words: surveys
        .flatMap(({ words }) => words)
        .map((word) => ({ ...placed(word), members: word.members.map(placed) })),
      flows: surveys
        .flatMap(({ flows }) => flows)
        .map((flow) => ({
          ...placed(flow),
          end: flow.end + bomIn(flow.path),
          from: flow.from.map(placed),
          to: flow.to.map(placed),
        })),
    };
  }

  private draftLayer(): Layer {
    return new Map(this.draft.changes.map(({ path, after }) => [path, after]));
  }

  /** Files outside the apps and libs are compiled together, by the workspace's configuration. */
  private requestsFor(paths: readonly string[], layer: Layer): CompilerRequest[] {
    const folderOf = (path: string): string => this.draft.project.scopeAt(path)?.path ?? "";
    return [...new Set(paths.map(folderOf))].map((folder) => ({
      folders: [folder],
      layer,
      only: paths.filter((path) => folderOf(path) === folder),
    }));
  }

  /** The errors in `paths` once the edits are made. */
  private async errors(edits: readonly FileEdit[], paths: readonly string[], texts?: Layer): Promise<TrialError[]> {
    if (paths.length === 0) return [];
    const { draft } = this;
    const byFile = editsByFile(edits);
    const layer = new Map(texts ?? this.draftLayer());
    for (const [path, own] of byFile) layer.set(path, applyEdits(draft.text(path), own));
    const only = this.isFrameworkFound ? paths : [...paths, this.witness];
    const compiler = await this.context.compiler();
    const errors: CompilerError[] = [];
    for (const request of this.requestsFor(only, layer)) errors.push(...(await compiler.errors(request)));
    // Without the framework every model is `any`, so the absence of an error would prove nothing.
    if (errors.some((error) => error.place?.path === this.witness && isOfFramework(unresolvedSpecifier(error))))
      throw new Failure("types-unavailable", "The framework is not installed.");
    this.isFrameworkFound = true;
    return errors.flatMap(({ place, code, message }: CompilerError) => {
      if (!place || !paths.includes(place.path)) return [];
      const { path } = place;
      const offsetAt = offsetsIn(layer.get(path) ?? draft.text(path));
      const original = (line: number, column: number): number =>
        offsetBeforeEdits(byFile.get(path) ?? [], offsetAt({ line, column }));
      const [start, end] = [original(place.line, place.column), original(place.endLine, place.endColumn)];
      return { path, code, message, start, end };
    });
  }
}

/** Undefined where the compiler cannot run, or cannot find the framework. */
export async function withTrials<T>(
  draft: Draft,
  context: Pick<OperationContext, "compiler">,
  module: Module,
  work: (trials: TypeTrials) => Promise<T>,
): Promise<T | undefined> {
  const witness = partPath(module, module.kind === "service" ? "signal" : "constant");
  try {
    return await work(new TypeTrials(draft, context, witness));
  } catch (error) {
    if (isUnavailable(error)) return undefined;
    throw error;
  }
}
