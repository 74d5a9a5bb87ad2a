import type { TextEdit } from "../../domain/editing/text-edit";

export interface JsonReader {
  /** Reads JSON with comments, trailing commas or a BOM. Throws a `Failure` that names the path and the line. */
  parse(path: string, text: string): unknown;
}

export interface EnvReader {
  parse(text: string): Record<string, string>;
}

export interface WindowsText {
  /** Reads bytes as Korean Windows does: by their BOM, and as CP949 without one. */
  decode(base64: string): string;
}

export interface Differ {
  /** A unified diff of one file; undefined is an absent file. */
  unified(path: string, before: string | undefined, after: string | undefined): string;
  /** Edits that turn one text into the other, in order and word by word. None splits a character or a line end. */
  edits(before: string, after: string): TextEdit[];
}

export interface Hasher {
  /** A collision-resistant digest, in hex. */
  digest(text: string): string;
}

export interface YamlReader {
  /** Throws a `Failure` for text that is not YAML. */
  parse(text: string): unknown;
}
