import { Failure } from "../failure";
import type { Code } from "./code";
import type { ClassNameUse, Component, JsxElement, Named, Outline, Span, StaticValue } from "./outline";

/** The parts of a file that few callers need, each read on demand. */
export interface Details {
  /** What it imports from, or exports from. */
  sources: string[];
  comments: Span[];
  code: Code;
  /** Every variable, local ones included. */
  identifiers: Named[];
  /** The keys of types, classes, objects and patterns. The span of a quoted one includes its quotes. */
  memberNames: Named[];
  elements: JsxElement[];
  classNames: ClassNameUse[];
  components: Component[];
  defaultExport: StaticValue;
  /** Keyed string values anywhere in the file: `password: "…"` and `const password = "…"`. */
  keyedStrings: { key: string; value: string }[];
}

/** Both calls throw a `SyntaxFailure` for text that does not parse. */
export interface SourceParser {
  outline(path: string, text: string): Outline;
  details<Part extends keyof Details>(path: string, text: string, part: Part): Details[Part];
}

export class SyntaxFailure extends Failure {
  constructor(
    path: string,
    readonly reason: string,
    readonly range: Span,
  ) {
    super("source-syntax", `${path} does not parse: ${reason}`, { path, next: "Fix the syntax error first." });
  }
}
