import type { ModuleKind } from "../akan/conventions";
import { isBarrel, isGenerated } from "../akan/conventions";
import { type Module, type ModuleAddress, moduleAddress, type Scope } from "../akan/module";
import { Failure } from "../failure";
import { isObject, type JsonObject } from "../json";
import type { Outline } from "../syntax/outline";
import type { Details, SourceParser } from "../syntax/source-parser";
import { type Position, positionsIn } from "../text/lines";
import { sortedByName } from "../text/name-order";
import { addressOf, findAddresses, findModule, findPackages, findScopes } from "./discovery";
import { Evaluator, type Query } from "./evaluator";
import { entryAt, type FolderEntry } from "./file-tree";
import { type IgnoreRules, isIgnoredBy } from "./ignore-rules";
import { digestOf, FILE, type FileValue, FOLDER, type Inputs, OUTER_IGNORES, type OuterIgnoreFile } from "./inputs";
import { Layer } from "./layer";
import type { Memo, Question, Trace } from "./memo";
import { childPath, isWithin } from "./paths";

export interface Readers {
  json: { parse(path: string, text: string): unknown };
  ignore: IgnoreRules;
  parser: SourceParser;
}

/** A project that was opened without the parser, which is slow to load. */
export type ProjectLayout = Omit<Project, "outline" | "details" | "isIgnored" | "fork">;

const QUERIES = new Map<string, Query<Project, unknown>>();

/**
 * One snapshot of the workspace. A file that is denied, too large, not text or not valid reads as absent:
 * `catchingFailures` tells why, and `strictly` throws instead.
 */
export class Project {
  protected readonly evaluator: Evaluator<Project>;

  constructor(
    protected readonly inputs: Inputs,
    protected readonly memo: Memo,
    private readonly readers: Readers,
    layered?: Map<Question, Trace>,
  ) {
    this.evaluator = new Evaluator<Project>(this, QUERIES, inputs, memo, layered);
  }

  list(folder: string): readonly FolderEntry[] {
    return this.noted(folder, this.inputs.folder(this.evaluator.read(FOLDER, folder))) ?? [];
  }

  /** A folder's entries without its generated barrel, so that a sync that writes it invalidates no reader. */
  listWritten(folder: string): readonly FolderEntry[] {
    return writtenEntries(this, folder);
  }

  entry(path: string): FolderEntry | undefined {
    return entryAt(this, path);
  }

  /** The exact text, with any BOM. */
  text(path: string): string | undefined {
    return this.noted(path, this.file(path))?.text;
  }

  /** A JSON file, which may hold comments and trailing commas. */
  json(path: string): JsonObject | undefined {
    return this.fromText(path, "json", (text) => {
      const value = this.readers.json.parse(path, text);
      if (!isObject(value)) throw new Failure("json-invalid", `${path} does not hold a JSON object.`, { path });
      return value;
    });
  }

  outline(path: string): Outline | undefined {
    return this.fromText(path, "outline", (text) => this.readers.parser.outline(path, text));
  }

  details<Part extends keyof Details>(path: string, part: Part): Details[Part] | undefined {
    return this.fromText(path, part, (text) => this.readers.parser.details(path, text, part));
  }

  positionAt(path: string, offset: number): Position | undefined {
    return this.fromText(path, "positions", positionsIn)?.(offset);
  }

  isIgnored(path: string): boolean {
    const files = { text: (file: string) => this.text(file), outer: () => this.outerIgnoreFiles() };
    return isIgnoredBy(this.readers.ignore, files, path, this.entry(path)?.kind === "folder");
  }

  catchingFailures<T>(work: () => T): { value: T; failures: Map<string, Failure> } {
    return this.evaluator.catchingFailures(work);
  }

  /** For work that must not take an unreadable file for an absent one. It throws the first failure that it met. */
  strictly<T>(work: () => T): T {
    const { value, failures } = this.catchingFailures(work);
    const [failure] = failures.values();
    if (failure) throw failure;
    return value;
  }

  ask<T>(query: Query<Project, T>, key: string): T {
    return this.evaluator.ask(query, key);
  }

  /** The names of the queries that this snapshot has answered. */
  get askedKinds(): Set<string> {
    return this.evaluator.askedKinds;
  }

  /** The keys for which a query would have to be computed. */
  unanswered(name: string, keys: readonly string[]): string[] {
    const query = QUERIES.get(name);
    return keys.filter((key) => {
      this.dropIfLarge();
      return query !== undefined && !this.evaluator.isAnswered(query, key);
    });
  }

  /** Computes a query by its name, as one step of a long pass. It first frees memory if too much is held. */
  answer(name: string, key: string): void {
    const query = QUERIES.get(name);
    this.dropIfLarge();
    if (query) this.ask(query, key);
  }

  /** Keeps memory flat during a pass over many files. Call it where no outline is being held. */
  dropIfLarge(): void {
    this.memo.dropIfLarge();
  }

  /** A copy whose files can be replaced in memory. This project must not change while the copy is in use. */
  fork(): EditableProject {
    return new EditableProject(new Layer(this.inputs, this.memo), this.memo, this.readers, this.evaluator.layered);
  }

  /** Apps, then libs. */
  get scopes(): Scope[] {
    return allScopes(this);
  }

  /** Like `scopes`, but not stored, so that the caller hears of each unreadable folder that could hide a scope. */
  searchScopes(): Scope[] {
    return findScopes(this);
  }

  get libs(): Scope[] {
    return this.scopes.filter(({ type }) => type === "lib");
  }

  get packageNames(): string[] {
    return findPackages(this);
  }

  get modules(): Module[] {
    return this.scopes.flatMap((scope) => this.modulesOf(scope));
  }

  modulesOf(scope: Scope): Module[] {
    return scopeModules(this, scope.path);
  }

  addressesIn(scope: Scope): ModuleAddress[] {
    return scopeAddresses(this, scope.path);
  }

  moduleAt(address: ModuleAddress): Module | undefined {
    return findModule(address, this.listWritten(address.path));
  }

  module(scope: Scope, kind: ModuleKind, name: string): Module | undefined {
    return this.moduleAt(moduleAddress(scope, kind, name));
  }

  scopeAt(path: string): Scope | undefined {
    return this.scopes.find((scope) => isWithin(scope.path, path));
  }

  /** The module that a path is, or lies in. */
  moduleHolding(path: string): Module | undefined {
    const scope = this.scopeAt(path);
    const address = scope && addressOf(scope, path);
    return address && this.moduleAt(address);
  }

  private outerIgnoreFiles(): OuterIgnoreFile[] {
    return this.noted(".git", this.evaluator.read(OUTER_IGNORES, "").value as OuterIgnoreFile[] | Failure) ?? [];
  }

  private file(path: string): FileValue {
    return this.inputs.file(this.evaluator.read(FILE, path));
  }

  private fromText<T>(path: string, key: string, compute: (text: string) => T): T | undefined {
    return this.noted(path, this.noted(path, this.file(path))?.once(key, compute));
  }

  private noted<T>(path: string, value: T | Failure): T | undefined {
    if (!(value instanceof Failure)) return value;
    this.evaluator.noteFailure(value.path ?? path, value);
    return undefined;
  }
}

export class EditableProject extends Project {
  constructor(
    private readonly layer: Layer,
    memo: Memo,
    readers: Readers,
    layered: ReadonlyMap<Question, Trace>,
  ) {
    super(layer, memo, readers, new Map(layered));
  }

  /** Undefined removes the file or folder, and `UNREADABLE` makes reading it fail. */
  set(path: string, text: string | undefined): void {
    this.layer.set(path, text);
    this.evaluator.inputsChanged();
  }
}

export type Asked<T> = ((project: Project, key?: string) => T) & { queryName: string };

function define<T>(query: Query<Project, T>): Asked<T> {
  QUERIES.set(query.name, query);
  return Object.assign((project: Project, key = "") => project.ask(query, key), { queryName: query.name });
}

/**
 * A fact that is computed once, and again only after something that it read has changed. It must hold no closure.
 * With `digest`, a new value that has the same digest changes nothing that rests on it.
 */
export function query<T>(
  name: string,
  compute: (project: Project, key: string) => T,
  digest?: (value: T) => string,
): Asked<T> {
  return define({ name, isStored: false, digest, compute });
}

/**
 * A query whose value is JSON, with `null` for nothing. It is kept between runs, so it must hold no source text.
 * Files that it could not read are its own to report: its callers do not hear of them.
 */
export function storedQuery<T>(name: string, compute: (project: Project, key: string) => T): Asked<T> {
  return define({ name, isStored: true, compute });
}

const allScopes = storedQuery("scopes", findScopes);

const writtenEntries = query<readonly FolderEntry[]>(
  "written-entries",
  (project, folder) => {
    const entries = project.list(folder);
    const isWritten = ({ name }: FolderEntry): boolean =>
      !isBarrel(name) || !isGenerated(childPath(folder, name), project.scopeAt(folder));
    return entries.every(isWritten) ? entries : entries.filter(isWritten);
  },
  digestOf,
);

const scopeAddresses = query("addresses", (project, path) => {
  const scope = project.scopeAt(path);
  return scope ? findAddresses(project, scope) : [];
});

const scopeModules = query("modules", (project, path) =>
  sortedByName(
    scopeAddresses(project, path).flatMap((address) => findModule(address, project.list(address.path)) ?? []),
    (module) => module.path,
  ),
);
