import { addTo } from "../groups";
import type { ClassNameUse, Recipe } from "../syntax/outline";
import { escapeRegExp } from "../text/words";

const FEWEST_CLASSES = 3;
const SHARE = 0.7;
/** With this many classes in common, a className copies a recipe even if all are plain layout classes. */
const MANY_CLASSES = 6;
const LAYOUT_CLASS =
  /^-?((inline-)?(flex|grid|block)|hidden|relative|absolute|fixed|sticky|grow|shrink|(flex|grid|col|row|items|justify|self|content|place|gap|space|grow|shrink|basis|inset|overflow|(min-|max-)?[wh]|size|[mp][xytrbl]?)-.+)$/;
const PLAIN_CLASS_NAME = /className="([^"]*)"/;

/** Finds the recipes that a set of classes repeats. */
export class RecipeMatcher {
  /** For each class, the positions of the recipes that have it. */
  private readonly holders = new Map<string, number[]>();
  private readonly anyClass: RegExp;
  private readonly verdicts = new Map<string, boolean>();

  constructor(private readonly recipes: readonly Pick<Recipe, "classes">[]) {
    for (const [at, { classes }] of recipes.entries()) {
      if (classes.length < FEWEST_CLASSES) continue;
      for (const name of classes) addTo(this.holders, name, at);
    }
    const longestFirst = [...this.holders.keys()].sort((a, b) => b.length - a.length);
    this.anyClass = new RegExp(`(?:${longestFirst.map(escapeRegExp).join("|")})(?![\\w-])`, "g");
  }

  get isEmpty(): boolean {
    return this.holders.size === 0;
  }

  /** Whether a file is worth parsing: one plain className, or all of its other text together, has enough classes. */
  mayRepeat(text: string): boolean {
    const pieces = text.split(PLAIN_CLASS_NAME);
    const holdsRecipe = (part: string): boolean => this.likenesses(part.match(this.anyClass) ?? []).size > 0;
    const isRepeat = (plain: string): boolean => {
      const verdict = this.verdicts.get(plain) ?? holdsRecipe(plain);
      this.verdicts.set(plain, verdict);
      return verdict;
    };
    return (
      pieces.some((piece, at) => at % 2 === 1 && isRepeat(piece)) ||
      holdsRecipe(pieces.filter((_, at) => at % 2 === 0).join(" "))
    );
  }

  /** The indexes of the recipes that a className repeats: the closest first, and among equals the scope's own. */
  repeatedBy({ always, branches }: ClassNameUse, isOwn: (at: number) => boolean): number[] {
    const found = [[], ...branches].flatMap((branch) => [...this.likenesses([...always, ...branch])]);
    found.sort(([a, left], [b, right]) => right - left || Number(isOwn(b)) - Number(isOwn(a)) || a - b);
    return [...new Set(found.map(([at]) => at))];
  }

  /** For each recipe that the classes repeat, the fraction of the recipe's classes that are among them. */
  private likenesses(classes: readonly string[]): Map<number, number> {
    const likenesses = new Map<number, number>();
    if (classes.length < FEWEST_CLASSES) return likenesses;
    const present = new Set(classes);
    const counts = new Map<number, number>();
    for (const name of present)
      for (const at of this.holders.get(name) ?? []) counts.set(at, (counts.get(at) ?? 0) + 1);
    for (const [at, shared] of counts) {
      const own = this.recipes[at]?.classes ?? [];
      if (shared < Math.ceil(SHARE * own.length)) continue;
      if (shared >= MANY_CLASSES || own.some((name) => present.has(name) && !LAYOUT_CLASS.test(name)))
        likenesses.set(at, shared / own.length);
    }
    return likenesses;
  }
}
