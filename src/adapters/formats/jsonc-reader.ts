import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import type { JsonReader } from "../../application/ports/formats";
import { Failure } from "../../domain/failure";
import { positionsIn, withoutBom } from "../../domain/text/lines";
import { titleCase } from "../../domain/text/words";

export const jsoncReader: JsonReader = {
  parse(path, saved) {
    const text = withoutBom(saved);
    const errors: ParseError[] = [];
    let value: unknown;
    try {
      value = parse(text, errors, { allowTrailingComma: true });
    } catch {
      throw new Failure("json-invalid", `${path} is nested too deeply to read.`, { path });
    }
    const [error] = errors;
    if (!error) return value;
    const { line, column } = positionsIn(text)(error.offset);
    const cause = titleCase(printParseErrorCode(error.error)).toLowerCase();
    throw new Failure("json-invalid", `${path} is not valid JSON: ${cause} at line ${line}, column ${column}.`, {
      path,
    });
  },
};
