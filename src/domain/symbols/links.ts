import { capitalise } from "../text/words";
import type { AkanSymbol } from "./declarations";

/** How a written word names a symbol: `setPriceOnPlant` is `set`, the field `price` with a capital, and `OnPlant`. */
export interface Link {
  symbol: AkanSymbol;
  before: string;
  after: string;
  isCapitalised: boolean;
}

export function linkTo(symbol: AkanSymbol, before = "", after = ""): Link {
  return { symbol, before, after, isCapitalised: /[A-Za-z0-9]$/.test(before) };
}

/** The word, with another name for the symbol if one is given. */
export function spell({ symbol, before, after, isCapitalised }: Link, name = symbol.name): string {
  return before + (isCapitalised ? capitalise(name) : name) + after;
}

/** `pattern` has a `*` where the symbol's name stands. */
export function linkBy(pattern: string, symbol: AkanSymbol): Link {
  const at = pattern.indexOf("*");
  return linkTo(symbol, pattern.slice(0, at), pattern.slice(at + 1));
}
