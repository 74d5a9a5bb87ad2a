import { Failure } from "../../domain/failure";
import { isObject, type JsonObject } from "../../domain/json";
import { type EditableView, type Entry, type SourceView, UNREADABLE } from "../../domain/project/file-view";
import { baseName, childPath, parentPath } from "../../domain/project/paths";
import { deniedFailure, isDenied } from "../../domain/secrets/denied-paths";
import type { Details, Outline } from "../../domain/syntax/outline";
import type { IgnoreRules, JsonReader } from "../ports/formats";
import type { SourceParser } from "../ports/source-parser";
import type { FileCache } from "./file-cache";
import { LoadedFile } from "./loaded-file";
import { type OuterIgnoreFile, outerIgnoreFiles } from "./repository";

export interface Readers {
  json: JsonReader;
  ignore: IgnoreRules;
  parser: SourceParser;
}

function findEntry(entries: readonly Entry[], name: string): Entry | undefined {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const entry = entries[middle] as Entry;
    if (entry.name === name) return entry;
    if (entry.name < name) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

abstract class View implements SourceView {
  constructor(protected readonly readers: Readers) {}

  abstract list(folder: string): readonly Entry[];
  abstract file(path: string): LoadedFile | undefined;
  abstract outerIgnoreFiles(): OuterIgnoreFile[];

  entry(path: string): Entry | undefined {
    return findEntry(this.list(parentPath(path)), baseName(path));
  }

  text(path: string): string | undefined {
    return this.file(path)?.text;
  }

  derive<T>(path: string, key: string, compute: (text: string) => T): T | undefined {
    return this.file(path)?.derive(key, compute);
  }

  json(path: string): JsonObject | undefined {
    return this.derive(path, "json", (text) => {
      const value = this.readers.json.parse(path, text);
      if (!isObject(value)) throw new Failure("json-invalid", `${path} does not hold a JSON object.`, { path });
      return value;
    });
  }

  outline(path: string): Outline | undefined {
    return this.derive(path, "outline", (text) => this.readers.parser.outline(path, text));
  }

  passingOutline(path: string): Outline | undefined {
    const file = this.file(path);
    return !file || file.has("outline") ? this.outline(path) : this.readers.parser.outline(path, file.text);
  }

  details<Part extends keyof Details>(path: string, part: Part): Details[Part] | undefined {
    return this.derive(path, part, (text) => this.readers.parser.details(path, text, part));
  }

  isIgnored(path: string): boolean {
    const target = this.entry(path)?.kind === "folder" ? `${path}/` : path;
    // The nearest file with a matching rule decides.
    for (let folder = parentPath(path); ; folder = parentPath(folder)) {
      for (const file of folder === "" ? [".gitignore", ".git/info/exclude"] : [`${folder}/.gitignore`]) {
        const rules = this.text(file);
        const verdict = rules && this.readers.ignore.decide(rules, target.slice(folder === "" ? 0 : folder.length + 1));
        if (verdict) return verdict === "ignored";
      }
      if (folder === "") return this.isIgnoredFromAbove(target);
    }
  }

  private isIgnoredFromAbove(target: string): boolean {
    const verdictOn = (path: string): string | undefined =>
      this.outerIgnoreFiles()
        .map(({ rules, prefix }) => this.readers.ignore.decide(rules, prefix + path))
        .find(Boolean);
    // A repository that ignores the whole workspace says nothing about its parts.
    return verdictOn(target) === "ignored" && verdictOn("") !== "ignored";
  }

  fork(): EditableView {
    return new ForkedView(this, this.readers);
  }
}

function extensionOf(path: string): string {
  return baseName(path).split(".").slice(1).at(-1) ?? "";
}

/** The disk for the length of one request: each path is looked at once. */
export class Snapshot extends View {
  private readonly listings = new Map<string, readonly Entry[]>();
  private readonly files = new Map<string, LoadedFile | undefined>();
  private readonly linkedFolders = new Map<string, boolean>();
  private outerFiles?: OuterIgnoreFile[];

  constructor(
    private readonly cache: FileCache,
    readers: Readers,
  ) {
    super(readers);
  }

  list(folder: string): readonly Entry[] {
    let entries = this.listings.get(folder);
    if (!entries) {
      entries = folder === "" || this.entry(folder)?.kind === "folder" ? this.cache.list(folder) : [];
      this.listings.set(folder, entries);
    }
    return entries;
  }

  file(path: string): LoadedFile | undefined {
    const known = this.files.get(path);
    if (known || this.files.has(path)) return known;
    const entry = this.entry(path);
    if (entry) this.refuseSecrets(path, entry);
    const file = entry && this.cache.file(path);
    this.files.set(path, file);
    return file;
  }

  outerIgnoreFiles(): OuterIgnoreFile[] {
    this.outerFiles ??= outerIgnoreFiles(this.cache.reader);
    return this.outerFiles;
  }

  private refuseSecrets(path: string, entry: Entry): void {
    if (isDenied(path)) throw deniedFailure(path);
    if (!entry.isLink && !this.isLinked(parentPath(path))) return;
    const real = this.cache.reader.realPath(path);
    // A link may leave the workspace for a file of its own kind, as a shared lib does, but not for a key file.
    if (isDenied(real) || (real.startsWith("../") && extensionOf(real) !== extensionOf(path)))
      throw deniedFailure(path);
  }

  private isLinked(folder: string): boolean {
    if (folder === "") return false;
    let linked = this.linkedFolders.get(folder);
    if (linked === undefined) {
      linked = this.entry(folder)?.isLink === true || this.isLinked(parentPath(folder));
      this.linkedFolders.set(folder, linked);
    }
    return linked;
  }
}

class ForkedView extends View implements EditableView {
  private readonly replaced = new Map<string, LoadedFile | undefined>();
  private readonly listings = new Map<string, Entry[]>();

  constructor(
    private readonly base: View,
    readers: Readers,
  ) {
    super(readers);
  }

  list(folder: string): readonly Entry[] {
    return this.listings.get(folder) ?? this.base.list(folder);
  }

  file(path: string): LoadedFile | undefined {
    if (!this.replaced.has(path)) return this.base.file(path);
    const file = this.replaced.get(path);
    if (file?.text !== UNREADABLE) return file;
    // Where the real file cannot be read either, it fails in the same words.
    this.base.file(path);
    throw new Failure("file-not-text", `${path} cannot be read as text.`, { path });
  }

  outerIgnoreFiles(): OuterIgnoreFile[] {
    return this.base.outerIgnoreFiles();
  }

  set(path: string, text: string | undefined): void {
    if (isDenied(path)) this.replaced.delete(path);
    else this.replaced.set(path, text === undefined ? undefined : new LoadedFile(text));
    if (text === undefined) this.unlist(path);
    else this.enlist(path, "file");
  }

  private enlist(path: string, kind: Entry["kind"]): void {
    if (path === "" || this.entry(path)) return;
    const folder = parentPath(path);
    const entries = [...this.list(folder), { name: baseName(path), kind, isLink: false }];
    this.listings.set(
      folder,
      entries.sort((a, b) => (a.name < b.name ? -1 : 1)),
    );
    this.enlist(folder, "folder");
  }

  private unlist(path: string): void {
    const folder = parentPath(path);
    const entries = this.list(folder).filter(({ name }) => childPath(folder, name) !== path);
    this.listings.set(folder, entries);
    if (entries.length === 0 && folder !== "") this.unlist(folder);
  }
}
