import type { Details, Outline } from "../../domain/syntax/outline";

/** Both calls throw a `SyntaxFailure` for text that does not parse. */
export interface SourceParser {
  outline(path: string, text: string): Outline;
  details<Part extends keyof Details>(path: string, text: string, part: Part): Details[Part];
}
