/** Latin, punctuation, arrows, boxes and symbols, Han and composed Hangul. No two of these join into one grapheme. */
const STANDS_ALONE = /^[\t\n -\u02ff\u2010-\u2027\u2030-\u205e\u2190-\u2bff\u3131-\u318e\u4e00-\u9fff\uac00-\ud7a3]*$/;

/** The part of `Intl.Segmenter` that pi-tui uses. The real one takes 10 ms to set up, and most text needs none of it. */
export class Graphemes {
  private segmenter?: Intl.Segmenter;

  segment(input: string): Iterable<Intl.SegmentData> {
    if (STANDS_ALONE.test(input)) return input.split("").map((segment, index) => ({ segment, index, input }));
    this.segmenter ??= new globalThis.Intl.Segmenter();
    return this.segmenter.segment(input);
  }
}

// For esbuild's `inject`, which puts this class where pi-tui names the global.
export { Graphemes as "Intl.Segmenter" };
