// Every use of one symbol in the workspace.

import { unreadableSourcesOf, usesCodeOf } from "../akan/dependencies";
import type { Module, Scope } from "../akan/module";
import type { Failure } from "../failure";
import type { Project } from "../project/project";
import { sourceFilesOf } from "../project/source-files";
import type { Reference } from "../syntax/code";
import { capitalise, escapeRegExp } from "../text/words";
import type { AkanSymbol, SymbolKind } from "./declarations";
import { symbolId } from "./declarations";
import type { Patterns } from "./framework-names";
import {
  ACTIONS_OF_FIELD,
  ACTIONS_OF_SLICE,
  BUNDLE_OF_SLICE,
  FETCH_OF_SLICE,
  METHODS_OF_FILTER,
  SLICE_NAME,
  STATE_OF_SLICE,
} from "./framework-names";
import type { Link } from "./links";
import { linkBy, linkTo, spell } from "./links";
import { filesReaching } from "./reach";
import type { NamespaceKind } from "./shape";
import { usesIn } from "./uses";

export interface SymbolUse {
  path: string;
  reference: Reference;
  /** Absent where the word is spelled like the symbol, but nothing proves that it is the symbol. */
  link?: Link;
  /** Set in place of `link`: how the word would name the symbol if it did. */
  guess?: Link;
  isListing: boolean;
  /** The word names the symbol where it is not available, as on a Light class that leaves the field out. */
  isMissing: boolean;
  namespace?: NamespaceKind;
}

/** The scopes whose code can name a symbol of this scope. */
export function scopesUsing(project: Project, owner: Scope): Scope[] {
  return project.scopes.filter((scope) => usesCodeOf(project, scope, owner));
}

const PATTERNS: Partial<Record<SymbolKind, readonly Patterns[]>> = {
  field: [ACTIONS_OF_FIELD],
  slice: [FETCH_OF_SLICE, BUNDLE_OF_SLICE, STATE_OF_SLICE, ACTIONS_OF_SLICE, SLICE_NAME],
  filter: [METHODS_OF_FILTER],
  endpoint: [{ other: ["subscribe*", "listen*"] }],
};

/** How a word that resolves to nothing would name the symbol, if it is spelled as the symbol would be. */
function guessedLink({ kind, name }: Reference, symbol: AkanSymbol, module: Module | undefined): Link | undefined {
  if (kind === "variable" || kind === "template") return undefined;
  const step = new RegExp(`(?<=^[$-]?|\\.)${escapeRegExp(symbol.name)}(?=$|\\.)`).exec(name);
  if (step) return linkTo(symbol, name.slice(0, step.index), name.slice(step.index + symbol.name.length));
  if (!module || !name.includes(capitalise(symbol.name))) return undefined;
  return (PATTERNS[symbol.kind] ?? [])
    .flatMap((group) => Object.values(group).flat())
    .map((pattern) =>
      linkBy(pattern.replace("#", pattern.startsWith("#") ? module.name : capitalise(module.name)), symbol),
    )
    .find((link) => spell(link) === name);
}

/** A migration speaks of rows as they were stored, so an old name in it is meant. */
export function isMigration(path: string): boolean {
  return path.includes("/script/migration/");
}

/** With more candidates than this, it pays to find out first which of them can hold the model at all. */
const FEW_FILES = 100;

export class UseFinder {
  private readonly ids: string[];
  private readonly module?: Module;
  private readonly spellings: string[];

  /** `symbols` are the declarations of one thing, all of one name. */
  constructor(
    private readonly project: Project,
    private readonly symbols: readonly [AkanSymbol, ...AkanSymbol[]],
  ) {
    const [{ path, name }] = symbols;
    this.ids = symbols.map(symbolId);
    this.module = project.moduleHolding(path);
    this.spellings = [name, capitalise(name)];
  }

  /** The hand-written files that can name the symbol. */
  get files(): string[] {
    const { project } = this;
    const owner = project.scopeAt(this.symbols[0].path);
    if (!owner) return [];
    // A folder or a file that cannot be read may hold the one import of the owner, so the caller must hear of it.
    return project
      .searchScopes()
      .flatMap((scope) =>
        usesCodeOf(project, scope, owner) ? sourceFilesOf(project, scope) : unreadableSourcesOf(project, scope),
      );
  }

  /** The files that can hold a value of the symbol's module, whether or not they name the symbol. */
  filesInReach(): string[] {
    const { project, module, files } = this;
    return module ? [...project.catchingFailures(() => filesReaching(project, module, files)).value] : files;
  }

  /** The files that hold the symbol's name at all. Only those are parsed. */
  candidates(): string[] {
    const { project, module, files } = this;
    // The name must not be followed by a lowercase letter or a digit, even inside a derived name.
    // A quote or a backslash in an enum's value may be written with an escape.
    const written = this.spellings.map((name) => escapeRegExp(name).replace(/["'`]|\\\\/g, "\\\\?$&"));
    const word = new RegExp(`(?:(?<![A-Za-z])${written.join("|")})(?![a-z0-9])`);
    const holdsWord = (path: string): boolean => word.test(project.text(path) ?? "");
    if (!module || this.symbols[0].kind !== "field") return files.filter(holdsWord);
    let found = 0;
    const isCommon = files.some((path) => holdsWord(path) && ++found > FEW_FILES);
    const reaching = isCommon ? filesReaching(project, module, files) : undefined;
    return files.filter((path) => (reaching?.has(path) ?? true) && holdsWord(path));
  }

  /** With `isGone`, the symbol has been taken out of the project, so a word that now names nothing may have named it. */
  usesIn(path: string, isGone = false): SymbolUse[] {
    const { project, module } = this;
    const isSpelled = ({ name }: Reference): boolean => this.spellings.some((spelling) => name.includes(spelling));
    return usesIn(project, path, isSpelled).flatMap(
      ({ reference, links, verdict, isListing, namespace }): SymbolUse[] => {
        const use = { path, reference, isListing, isMissing: verdict === "missing", namespace: namespace?.kind };
        const own = links.filter((link) => this.ids.includes(symbolId(link.symbol)));
        if (own.length > 0) return own.map((link) => ({ ...use, link }));
        const isOpen = verdict === "unknown" || (isGone && verdict === "missing");
        const guess = isOpen && !isMigration(path) && guessedLink(reference, this.symbols[0], module);
        return guess ? [{ ...use, guess }] : [];
      },
    );
  }

  /** With the files that were searched, and those that could not be. */
  all(): { uses: SymbolUse[]; searched: string[]; unread: Map<string, Failure> } {
    const { value, failures: unread } = this.project.catchingFailures(() => {
      const searched = this.candidates();
      return { uses: searched.flatMap((path) => this.usesIn(path)), searched };
    });
    return { ...value, unread };
  }
}
