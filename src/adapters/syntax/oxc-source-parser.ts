import { type ParseResult, parseSync, rawTransferSupported } from "oxc-parser";
import type { Outline } from "../../domain/syntax/outline";
import type { Details, SourceParser } from "../../domain/syntax/source-parser";
import { SyntaxFailure } from "../../domain/syntax/source-parser";
import { spanOf } from "./ast";
import { readClassNames } from "./class-names";
import { readCode } from "./code";
import { readIdentifiers, readMemberNames } from "./identifiers";
import { readSources } from "./imports";
import { readComponents, readElements } from "./jsx";
import { crashesParser } from "./nesting-guard";
import { readOutline } from "./outline";
import { ParsedFile } from "./parsed-file";
import { readDefaultExport, readKeyedStrings } from "./static-values";

/** oxc's raw transfer is three times as fast but slow to set up, so it starts after this many parsed characters. */
const RAW_TRANSFER_AFTER = 60_000;
/**
 * The longest file for raw transfer, which reserves memory by the square of the number of imports.
 * From about 4,500 imports on, it aborts the process.
 */
const RAW_TRANSFER_FILE = 32_000;

const DETAIL_READERS: { [Part in keyof Details]: (file: ParsedFile, path: string) => Details[Part] } = {
  sources: readSources,
  comments: ({ comments }) => comments.map(spanOf),
  code: readCode,
  identifiers: readIdentifiers,
  memberNames: readMemberNames,
  elements: readElements,
  classNames: readClassNames,
  components: readComponents,
  defaultExport: readDefaultExport,
  keyedStrings: readKeyedStrings,
};

const FILE_START = { start: 0, end: 0 };

/** This many recent trees are kept, so that a file's outline and details come from one parse. */
const KEPT_TREES = 16;

function tooDeep(path: string): SyntaxFailure {
  return new SyntaxFailure(path, "It is nested too deeply", FILE_START);
}

export class OxcSourceParser implements SourceParser {
  /** Newest first. A `Map` would keep each tree that left it alive until the next full garbage collection. */
  private readonly recent: { path: string; file: ParsedFile }[] = [];
  private parsedLength = 0;
  private rawTransferWorks = true;

  outline(path: string, text: string): Outline {
    return this.read(path, text, readOutline);
  }

  details<Part extends keyof Details>(path: string, text: string, part: Part): Details[Part] {
    return this.read(path, text, DETAIL_READERS[part]);
  }

  private read<T>(path: string, text: string, reader: (file: ParsedFile, path: string) => T): T {
    try {
      return reader(this.parsed(path, text), path);
    } catch (error) {
      throw error instanceof RangeError ? tooDeep(path) : error;
    }
  }

  private parsed(path: string, text: string): ParsedFile {
    const known = this.recent.find((kept) => kept.path === path && kept.file.text === text);
    if (known) return known.file;
    if (crashesParser(path, text)) throw tooDeep(path);
    const result = this.parse(path, text);
    const error = result.errors.find(({ severity }) => severity === "Error");
    if (error) throw new SyntaxFailure(path, error.message, spanOf(error.labels[0] ?? FILE_START));
    const file = new ParsedFile(text, result);
    if (this.recent.unshift({ path, file }) > KEPT_TREES) this.recent.pop();
    return file;
  }

  private parse(path: string, text: string): ParseResult {
    this.parsedLength += text.length;
    const paysOff = this.parsedLength > RAW_TRANSFER_AFTER && text.length <= RAW_TRANSFER_FILE;
    if (paysOff && this.rawTransferWorks && rawTransferSupported()) {
      try {
        return parseSync(path, text, { sourceType: "module", rawTransfer: true });
      } catch {
        // Raw transfer reserves gigabytes of address space, which fails under a memory limit.
        this.rawTransferWorks = false;
      }
    }
    return parseSync(path, text, { sourceType: "module" });
  }
}
