import { Failure } from "../../domain/failure";

/** A word of the command line that this program lacks, and the framework's CLI may have. */
export class NotOurs extends Failure {
  constructor(
    readonly what: string,
    readonly word: string,
    readonly known: readonly string[],
  ) {
    super("not-ours", `There is no ${what} "${word}".`);
  }
}

export function ownedName<const T extends string>(what: string, word: string, known: readonly T[]): T {
  const found = known.find((name) => name === word);
  if (found === undefined) throw new NotOurs(what, word, known);
  return found;
}
