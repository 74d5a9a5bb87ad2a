// Every use of a name, with its line and the pages that it reaches.

import { usesCodeOf } from "../../akan/dependencies";
import type { Scope } from "../../akan/module";
import { isWithin, parentPath } from "../../project/paths";
import type { Project } from "../../project/project";
import { sourceFilesIn } from "../../project/source-files";
import { quotedLine } from "../../text/lines";
import { unreadableProblem } from "../api/served";
import type { AkanSymbol, SymbolKind } from "../declarations";
import { symbolId } from "../declarations";
import { derivedNames } from "../derived-names";
import type { SymbolUse } from "../find-uses";
import { UseFinder } from "../find-uses";
import { spell } from "../links";
import type { At } from "../location";
import { locate } from "../location";
import { usesIn } from "../uses";
import type { LinkedFolder } from "./folder-links";
import { linkedFolders } from "./folder-links";
import type { ReachedPage } from "./reached-pages";
import { PageFinder } from "./reached-pages";
import type { Target } from "./usage-targets";
import { findTargets, NAME_TABLES } from "./usage-targets";
import { folderMark, symbolMark, wordMark } from "./use-marks";

export interface UsageSite extends At {
  /** The word as it stands there, which may be a derived name. */
  as: string;
  /** False where the word is spelled like the symbol, but nothing proves that it is the symbol. */
  proven: boolean;
  code: string;
  /** The component, the method or other node that holds it. */
  within?: string;
  /** The routes of the pages that it reaches. */
  pages: string[];
}

export interface SymbolUsages {
  kind: SymbolKind;
  name: string;
  /** The class that it is in. */
  owner?: string;
  at: At;
  uses: UsageSite[];
}

export interface UsagesReport {
  schemaVersion: 1;
  name: string;
  symbols: SymbolUsages[];
  /** The pages that any proven use reaches. */
  pages: ReachedPage[];
  notChecked: string[];
}

/**
 * Where more folders than this have an unresolved word spelled like the symbol, only those of them that use something
 * from the symbol's folder are searched.
 */
const FEW_FOLDERS = 100;

function spellingsOf(project: Project, symbol: AkanSymbol): string[] {
  const module = project.moduleHolding(symbol.path);
  const derived = module ? NAME_TABLES.flatMap((table) => [...derivedNames(project, module, table).byName]) : [];
  return [
    symbol.name,
    ...derived.flatMap(([word, { link }]) => (symbolId(link.symbol) === symbolId(symbol) ? [word] : [])),
  ];
}

function foldersToSearch(project: Project, folders: readonly LinkedFolder[], { symbol }: Target): LinkedFolder[] {
  const ofFolder = folderMark(parentPath(symbol.path));
  if (symbol.kind === "module") return folders.filter(({ marks }) => marks.includes(ofFolder));
  const owner = project.scopeAt(symbol.path);
  const [own, words] = [symbolMark(symbol), spellingsOf(project, symbol).map(wordMark)];
  const possible = new Set(
    folders.filter(({ path, marks }) => {
      // The word comes first, because `usesCodeOf` may read all of a scope's source.
      const scope = words.some((word) => marks.includes(word)) && project.scopeAt(path);
      return scope && owner && usesCodeOf(project, scope, owner);
    }),
  );
  return folders.filter(
    (folder) =>
      folder.marks.includes(own) ||
      (possible.has(folder) && (possible.size <= FEW_FOLDERS || folder.marks.includes(ofFolder))),
  );
}

/** A module is used by the code outside it that names anything in it. */
function usesOfModule(project: Project, { symbol, word }: Target, path: string): SymbolUse[] {
  const folder = parentPath(symbol.path);
  if (word === undefined && isWithin(folder, path)) return [];
  return usesIn(project, path).flatMap(({ reference, links, isListing }) => {
    const link = links.find((known) => isWithin(folder, known.symbol.path));
    const isWanted = link && (word === undefined || (link.symbol.kind === "module" && spell(link) === word));
    return isWanted ? [{ path, reference, link, isListing, isMissing: false }] : [];
  });
}

export function findUsages(project: Project, name: string, scope?: Scope): UsagesReport {
  const folders = linkedFolders(project);
  const finder = new PageFinder(project, folders);
  const reached = new Set<ReachedPage>();
  const usageOf = ({ path, reference, link, isListing }: SymbolUse): UsageSite => {
    const { within, pages } = isListing ? { within: undefined, pages: [] } : finder.at(path, reference.start);
    if (link) for (const page of pages) reached.add(page);
    return {
      ...locate(project, path, reference.start),
      as: reference.name,
      proven: link !== undefined,
      code: quotedLine(project.text(path) ?? "", reference.start, reference.name),
      within,
      pages: pages.map(({ route }) => route),
    };
  };
  const symbols = findTargets(project, folders, name, scope).map((target): SymbolUsages => {
    const { symbol, word } = target;
    const search = new UseFinder(project, [symbol]);
    const uses = foldersToSearch(project, folders, target).flatMap(({ path: folder, owner }) => {
      project.dropIfLarge();
      const holder = project.scopeAt(owner);
      if (!holder || (scope && holder.type === "app" && holder.path !== scope.path)) return [];
      return sourceFilesIn(project, holder, folder)
        .flatMap((path) => (symbol.kind === "module" ? usesOfModule(project, target, path) : search.usesIn(path)))
        .map(usageOf);
    });
    return {
      kind: symbol.kind,
      name: word ?? symbol.name,
      owner: symbol.owner,
      at: locate(project, symbol.path, symbol.start),
      uses,
    };
  });
  const notChecked = folders.flatMap(({ unreadable }) => unreadable).map(unreadableProblem);
  return { schemaVersion: 1, name, symbols, pages: [...reached], notChecked };
}
