import type { Arguments, Shape } from "../shape";
import { NO_NAMES, taking, UNKNOWN } from "../shape";

const SAME_LIST = new Set(
  "filter slice sort toSorted reverse toReversed concat splice toSpliced with set save delete toArray".split(" "),
);
const ONE_ELEMENT = new Set("find findLast at pop shift get pick pickAt".split(" "));
const TAKES_ELEMENT = new Set("includes indexOf lastIndexOf push unshift set has".split(" "));
const VISITS = new Set("map flatMap filter forEach find findLast findIndex findLastIndex some every".split(" "));
const NONE: Arguments = () => UNKNOWN;

/** An array, or the framework's list of rows. */
export function listOf(element: () => Shape): Shape {
  let known: Shape | undefined;
  const one = (): Shape => {
    known ??= element();
    return known;
  };
  const callback = (...at: number[]): Shape => ({ parameter: (index) => (at.includes(index) ? one() : UNKNOWN) });
  const parameterOf = (name: string, index: number): Shape => {
    if (TAKES_ELEMENT.has(name)) return one();
    if (index > 0) return UNKNOWN;
    if (VISITS.has(name)) return callback(0);
    if (name === "reduce" || name === "reduceRight") return callback(1);
    return name === "sort" || name === "toSorted" ? callback(0, 1) : name === "concat" ? list : UNKNOWN;
  };
  const resultOf = (name: string, given: Arguments): Shape => {
    if (name === "map") return listOf(() => given(0).result?.(NONE) ?? UNKNOWN);
    return SAME_LIST.has(name) ? list : ONE_ELEMENT.has(name) ? one() : UNKNOWN;
  };
  const list: Shape = {
    members: NO_NAMES,
    element: one,
    member(name) {
      if (name === "values") return { ...list, result: () => list };
      if (name === "then") return promised(list);
      return { parameter: (index) => parameterOf(name, index), result: (given) => resultOf(name, given) };
    },
  };
  return list;
}

/** The shape of `then` on a promise of `value`. A promise has the same shape as its value. */
export function promised(value: Shape): Shape {
  return {
    parameter: (index) => (index === 0 ? taking(() => value) : UNKNOWN),
    result: (given) => given(0).result?.(NONE) ?? UNKNOWN,
  };
}

export function nestedList(depth: number, element: () => Shape): Shape {
  return depth === 0 ? element() : listOf(() => nestedList(depth - 1, element));
}
