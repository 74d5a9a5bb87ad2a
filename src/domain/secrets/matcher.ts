/** Up to this many words, a search for each costs less than one pass for all. */
const FEW_WORDS = 16;

/** The text read so far ends with the first `depth` characters of each of `words`. */
interface State {
  readonly depth: number;
  readonly words: string[];
  /** One word is exactly `depth` long. */
  isWord: boolean;
  /** Made when first needed. Most states lead to one other, and need no map. */
  next?: State | Map<number, State>;
  /**
   * The failure link: the state of the longest proper suffix.
   * Set when the state is first entered; the root has none.
   */
  fallback?: State;
  /** The nearest state among the fallbacks that is a word. */
  shorterWord?: State;
}

function newState(depth: number, words: string[]): State {
  return { depth, words, isWord: false, next: undefined, fallback: undefined, shorterWord: undefined };
}

function branches({ depth, words }: State): State | Map<number, State> {
  const [only] = words;
  if (words.length === 1 && only !== undefined && only.length > depth)
    return { ...newState(depth + 1, words), isWord: only.length === depth + 1 };
  const byCode = new Map<number, State>();
  for (const word of words) {
    if (word.length === depth) continue;
    const code = word.charCodeAt(depth);
    let branch = byCode.get(code);
    if (!branch) {
      branch = newState(depth + 1, []);
      byCode.set(code, branch);
    }
    branch.words.push(word);
    branch.isWord ||= word.length === depth + 1;
  }
  return byCode;
}

function branchOf(state: State, code: number): State | undefined {
  state.next ??= branches(state);
  if (state.next instanceof Map) return state.next.get(code);
  return state.words[0]?.charCodeAt(state.depth) === code ? state.next : undefined;
}

/**
 * Finds many words in one pass over a text (Aho-Corasick). States are made only as a text reaches them, so a matcher
 * of many words costs next to nothing until they turn up. No word is ever compiled into a regular expression, which
 * has a size limit and quotes its pattern when it fails.
 */
export class Matcher {
  readonly shortest: number = Number.POSITIVE_INFINITY;
  readonly longest: number = 0;
  private readonly root: State;
  /** By the low byte of a character: whether it may start a word. Most of a text is passed over by this alone. */
  private readonly starts = new Uint8Array(256);

  constructor(words: readonly string[]) {
    const kept = words.filter((word) => word !== "");
    for (const word of kept) {
      const { length } = word;
      this.starts[word.charCodeAt(0) & 0xff] = 1;
      this.shortest = Math.min(this.shortest, length);
      this.longest = Math.max(this.longest, length);
    }
    this.root = newState(0, kept);
  }

  /** Reports the longest word that ends at each place, and each start of a word that is `partLength` long or more. */
  findLongest(text: string, partLength: number, found: (start: number, end: number) => void): void {
    // Most texts hold no word.
    // The native `includes` shows that far sooner than the loop, which is slow until it is JIT-compiled.
    const { words } = this.root;
    if (words.length <= FEW_WORDS && !words.some((word) => text.includes(word.slice(0, partLength)))) return;
    let state = this.root;
    for (let end = 1; end <= text.length; end++) {
      state = this.step(state, text.charCodeAt(end - 1));
      const word = state.isWord || state.depth >= partLength ? state : state.shorterWord;
      if (word) found(end - word.depth, end);
    }
  }

  /** Reports every occurrence, also those inside another. This is for short words, of which few can end at one place. */
  findAll(text: string, found: (start: number, end: number) => void): void {
    let state = this.root;
    for (let end = 1; end <= text.length; end++) {
      state = this.step(state, text.charCodeAt(end - 1));
      for (let word = state.isWord ? state : state.shorterWord; word; word = word.shorterWord)
        found(end - word.depth, end);
    }
  }

  /** For each place in a text, how many characters before it are a word or the start of one. */
  openLengths(text: string): Int32Array {
    const lengths = new Int32Array(text.length + 1);
    let state = this.root;
    for (let end = 1; end <= text.length; end++) {
      state = this.step(state, text.charCodeAt(end - 1));
      lengths[end] = state.depth;
    }
    return lengths;
  }

  private step(from: State, code: number): State {
    if (from === this.root && this.starts[code & 0xff] === 0) return from;
    for (let state: State | undefined = from; state; state = state.fallback) {
      const next = branchOf(state, code);
      if (!next) continue;
      if (!next.fallback) this.link(state, code);
      return next;
    }
    return this.root;
  }

  /** A new state's fallback may be new too. A loop links them all, where recursion would overflow on a long word. */
  private link(parent: State, code: number): void {
    const unlinked: State[] = [];
    let fallback = this.root;
    for (let state: State | undefined = parent; state; state = state.fallback) {
      const next = branchOf(state, code);
      if (next?.fallback) {
        fallback = next;
        break;
      }
      if (next) unlinked.push(next);
    }
    for (const state of unlinked.reverse()) {
      state.fallback = fallback;
      state.shorterWord = fallback.isWord ? fallback : fallback.shorterWord;
      fallback = state;
    }
  }
}
