import { isSourceFile } from "../../domain/akan/conventions";
import type { FileChange } from "../../domain/change/change-set";
import type { TextEdit } from "../../domain/editing/text-edit";
import type { Choice } from "../../domain/editor/completion";
import { choicesAt } from "../../domain/editor/completion";
import type { Description } from "../../domain/editor/description";
import { describeWord } from "../../domain/editor/description";
import type { Guess } from "../../domain/editor/half-typed";
import { guessesAt, withOtherLinesUndone } from "../../domain/editor/half-typed";
import { definitionOf, referencesOf } from "../../domain/editor/navigation";
import type { Place, Word } from "../../domain/editor/word";
import { wordAt } from "../../domain/editor/word";
import type { Project } from "../../domain/project/project";
import type { Differ } from "../ports/formats";
import type { Buffers } from "../project/buffers";

/** An offset in the text that the editor shows. */
export interface Cursor {
  path: string;
  offset: number;
}

export interface Completions {
  /** What a choice replaces. */
  place: Place;
  choices: (Omit<Choice, "importing"> & { importEdits: TextEdit[] })[];
}

export function wordUnder(project: Project, buffers: Buffers, { path, offset }: Cursor): Word | undefined {
  const at = isSourceFile(path) ? buffers.offsetInProject(path, offset) : undefined;
  return at === undefined ? undefined : wordAt(project, path, at);
}

/** Answers what an editor asks about the word at its cursor. Places are in the texts that it shows. */
export class Lookups {
  constructor(
    private readonly buffers: Buffers,
    private readonly differ: Differ,
  ) {}

  hover(cursor: Cursor): Promise<{ place: Place; description: Description } | undefined> {
    return this.about(cursor, (project, word) => {
      const description = describeWord(project, word);
      return description && { place: this.buffers.shown(word), description };
    });
  }

  definition(cursor: Cursor): Promise<Place | undefined> {
    return this.about(cursor, (project, word) => {
      const place = definitionOf(project, word);
      return place && this.buffers.shown(place);
    });
  }

  references(cursor: Cursor, withDeclarations: boolean): Promise<Place[] | undefined> {
    return this.about(cursor, (project, word) =>
      referencesOf(project, word, withDeclarations).map((place) => this.buffers.shown(place)),
    );
  }

  async complete({ path, offset }: Cursor): Promise<Completions | undefined> {
    const current = await this.buffers.current();
    const typed = this.buffers.shownText(path);
    if (typed === undefined || !isSourceFile(path) || !current.scopeAt(path)) return undefined;
    const guess = this.firstThatParses(path, typed, offset);
    const found = guess && choicesAt(withText(current, path, guess.text), path, guess.offset);
    if (!found) return undefined;
    const { span, choices } = found;
    const { added } = guess;
    const end = span.end <= added.start ? span.end : Math.max(added.start, span.end - (added.end - added.start));
    const shift = offset - guess.offset;
    return {
      place: { path, start: span.start + shift, end: end + shift },
      choices: choices.map(({ importing, ...choice }) => ({ ...choice, importEdits: this.editsOf(importing, typed) })),
    };
  }

  private firstThatParses(path: string, typed: string, offset: number): Guess | undefined {
    const failure = this.buffers.failureOf(path);
    if (failure?.code === "file-too-large") return undefined;
    const parsing = (text: string, at: number): Guess | undefined => {
      for (const guess of guessesAt(text, at))
        if (guess.text === typed ? !failure : !this.buffers.failureIn(path, guess.text)) return guess;
      return undefined;
    };
    const guess = parsing(typed, offset);
    if (guess || !failure) return guess;
    const undone = withOtherLinesUndone(typed, offset, this.buffers.editsBack(path));
    return undone.text === typed ? undefined : parsing(undone.text, undone.offset);
  }

  /**
   * The edits that add an import. They were computed on a guess at the half-typed text, so they are dropped unless the
   * typed text is the same up to the last edit.
   */
  private editsOf({ before = "", after = "" }: Partial<FileChange> = {}, typed: string): TextEdit[] {
    const edits = before === after ? [] : this.differ.edits(before, after);
    return typed.startsWith(before.slice(0, edits.at(-1)?.end ?? 0)) ? edits : [];
  }

  private async about<T>(cursor: Cursor, ask: (project: Project, word: Word) => T): Promise<T | undefined> {
    const project = await this.buffers.current();
    const word = wordUnder(project, this.buffers, cursor);
    return word && ask(project, word);
  }
}

function withText(project: Project, path: string, text: string): Project {
  if (project.text(path) === text) return project;
  const probe = project.fork();
  probe.set(path, text);
  return probe;
}
