import { isAbsolute, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Location, Position, Range } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { EditorWorkspace } from "../../application/editor/editor-workspace";
import type { Place } from "../../domain/editor/word";
import type { Span } from "../../domain/syntax/outline";
import { BOM } from "../../domain/text/lines";

/** A file's path relative to a folder, with `/` on every system. Undefined where the file lies outside. */
export function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder.normalize(), file.normalize());
  if (path === ".." || path.startsWith(`..${sep}`) || isAbsolute(path)) return undefined;
  return path === "" ? "" : file.split(sep).slice(-path.split(sep).length).join("/");
}

/** A workspace with the names and the positions that the editor knows its files by. */
export class ServedWorkspace {
  /** The editor's documents, by workspace path. */
  readonly documents = new Map<string, TextDocument>();

  constructor(
    /** As the editor spells it, which may be through a link. */
    readonly root: string,
    readonly workspace: EditorWorkspace,
  ) {}

  pathOf(file: string): string | undefined {
    const path = pathWithin(this.root, file);
    return path && this.workspace.spelledAsOnDisk(path);
  }

  uriOf(path: string): string {
    return this.documents.get(path)?.uri ?? pathToFileURL(join(this.root, path)).href;
  }

  async offsetAt(path: string, position: Position): Promise<number> {
    const open = this.documents.get(path);
    if (open) return open.offsetAt(position);
    await this.workspace.ready();
    const { document, skipped } = this.linesOf(path);
    return document.offsetAt(position) + skipped;
  }

  rangesIn(path: string): (span: Span) => Range {
    const { document, skipped } = this.linesOf(path);
    return ({ start, end }) => ({
      start: document.positionAt(start - skipped),
      end: document.positionAt(end - skipped),
    });
  }

  rangeOf(place: Place): Range {
    return this.rangesIn(place.path)(place);
  }

  locationsOf(places: readonly Place[]): Location[] {
    const byPath = new Map<string, (span: Span) => Range>();
    return places.map((place) => {
      const rangeOf = byPath.get(place.path) ?? this.rangesIn(place.path);
      byPath.set(place.path, rangeOf);
      return { uri: this.uriOf(place.path), range: rangeOf(place) };
    });
  }

  /** Editors take a BOM off a file that they open, so positions in a closed file do not count it. */
  private linesOf(path: string): { document: TextDocument; skipped: number } {
    const text = this.workspace.shownText(path) ?? "";
    const skipped = text.startsWith(BOM) && !this.documents.has(path) ? BOM.length : 0;
    return { document: TextDocument.create("", "", 0, text.slice(skipped)), skipped };
  }
}
