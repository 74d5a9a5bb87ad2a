// Where a word is declared, and where else it is used.

import { classNameOf } from "../akan/model";
import { familyOf } from "../operations/fields/field-usages";
import type { Project } from "../project/project";
import type { AkanSymbol, SymbolKind } from "../symbols/declarations";
import { nameSpan, symbolsIn } from "../symbols/declarations";
import { UseFinder } from "../symbols/find-uses";
import { entriesUnder, entryOfKey } from "./labels";
import type { Place, Word } from "./word";
import { labelKeyOf, placeOf } from "./word";

/** TypeScript follows these by itself, and an editor would list both answers. */
const PLAIN_EXPORTS: readonly SymbolKind[] = ["model", "enum", "guard", "component", "page"];

function symbolOf({ link }: Word): AkanSymbol | undefined {
  return link && !PLAIN_EXPORTS.includes(link.symbol.kind) ? link.symbol : undefined;
}

/** A module has no name in any file, so its model class stands for it. */
function declarationOf(project: Project, symbol: AkanSymbol): Place {
  const model = symbol.kind === "module" ? classNameOf(symbol, "full") : undefined;
  return placeOf(
    symbolsIn(project, symbol.path).find(({ kind, name }) => kind === "model" && name === model) ?? symbol,
  );
}

/** A label key leads to its entry in the dictionary. That entry's key leads on to the symbol that it labels. */
export function definitionOf(project: Project, word: Word): Place | undefined {
  const key = labelKeyOf(word);
  const labelled = key === undefined ? undefined : entryOfKey(entriesUnder(project, word.path, key), key);
  const { path = "", entry, label } = labelled ?? {};
  if (entry) return { path, ...nameSpan(project.text(path) ?? "", entry.start, entry.keyEnd) };
  if (label) return placeOf({ ...label, path });
  const symbol = symbolOf(word);
  return symbol && declarationOf(project, symbol);
}

/** The symbol, and its redeclarations in the modules that extend its module. */
function declarationsOf(project: Project, symbol: AkanSymbol): [AkanSymbol, ...AkanSymbol[]] {
  const module = project.moduleHolding(symbol.path);
  const extending = module ? familyOf(project, module).slice(1) : [];
  const again = extending
    .flatMap(({ path }) => symbolsIn(project, path + symbol.path.slice(module?.path.length)))
    .filter(({ kind, name, owner }) => kind === symbol.kind && name === symbol.name && owner === symbol.owner);
  return [symbol, ...again];
}

/** Only uses that the index proves. */
export function referencesOf(project: Project, word: Word, withDeclarations: boolean): Place[] {
  const symbol = symbolOf(word);
  if (!symbol) return [];
  const symbols = declarationsOf(project, symbol);
  const places = new UseFinder(project, symbols)
    .all()
    // Many unrelated names derive from a module, so only uses of the same word count.
    .uses.filter(
      ({ link, reference }) => link && (symbol.kind !== "module" || reference.name === word.use?.reference.name),
    )
    .map(({ path, reference }) => placeOf({ ...reference, path }));
  return [...(withDeclarations ? symbols.map((each) => declarationOf(project, each)) : []), ...places];
}
