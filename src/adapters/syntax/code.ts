import type { Code } from "../../domain/syntax/code";
import { UNKNOWN_ORIGIN } from "../../domain/syntax/code";
import { DeclarationReader } from "./declaration-origins";
import { LexicalScopes } from "./lexical-scopes";
import type { ParsedFile } from "./parsed-file";
import { ReferenceList } from "./reference-list";

export function readCode({ program, text }: ParsedFile, path: string): Code {
  const scopes = new LexicalScopes(/\bvar[\s{[/]/.test(text));
  const list = new ReferenceList(scopes, path.endsWith(".dictionary.ts"));
  const reader = new DeclarationReader(scopes, list);
  scopes.declareStatements(program.body);
  scopes.declareVars(program);
  for (const statement of program.body) reader.read(statement, UNKNOWN_ORIGIN);
  return {
    references: list.references.sort((a, b) => a.start - b.start),
    topLevel: scopes.topLevel,
    defaultExport: reader.defaultExport,
  };
}
