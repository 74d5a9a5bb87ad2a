import type { ImportDeclaration, Node } from "oxc-parser";
import type { Binding, Declaration, Import, Named, Outline } from "../../domain/syntax/outline";
import { exportName, isFunction, spanOf, unwrap } from "./ast";
import { namesBoundBy } from "./lexical-scopes";
import type { ParsedFile } from "./parsed-file";
import { declarationOf } from "./parsed-file";

const DECLARATION_KINDS: Partial<Record<Node["type"], Declaration["kind"]>> = {
  ClassDeclaration: "class",
  FunctionDeclaration: "function",
  TSDeclareFunction: "function",
  TSInterfaceDeclaration: "type",
  TSTypeAliasDeclaration: "type",
};

export function readImport(node: ImportDeclaration, file: ParsedFile): Import {
  const result: Import = {
    start: node.start,
    end: node.end,
    source: node.source.value,
    sourceSpan: spanOf(node.source),
    isType: node.importKind === "type",
  };
  const items: Binding[] = [];
  for (const specifier of node.specifiers) {
    const { start, end, local } = specifier;
    if (specifier.type === "ImportDefaultSpecifier") result.defaultName = local.name;
    else if (specifier.type === "ImportNamespaceSpecifier") result.namespace = local.name;
    else
      items.push({
        name: exportName(specifier.imported),
        local: local.name,
        isType: specifier.importKind === "type",
        start,
        end,
      });
  }
  const start = outsideComments(file, "{", node.start, node.source.start);
  if (start !== -1) {
    const end = outsideComments(file, "}", items.at(-1)?.end ?? start, node.source.start) + 1;
    result.names = { start, end, items, opaque: [] };
  }
  return result;
}

/** Finds a character outside comments. An import's braces are found this way, since the tree has no node for them. */
function outsideComments({ text, comments }: ParsedFile, character: string, from: number, to: number): number {
  for (let at = text.indexOf(character, from); at !== -1 && at < to; at = text.indexOf(character, at + 1)) {
    if (!comments.some(({ start, end }) => start <= at && at < end)) return at;
  }
  return -1;
}

export function readDeclarations(statement: Node, outline: Outline): void {
  const node = declarationOf(statement);
  const declare = ({ name, start, end }: Named, kind: Declaration["kind"]): void => {
    outline.declarations.push({ name, start: statement.start, end: statement.end, nameStart: start, kind });
    if (statement.type === "ExportNamedDeclaration")
      outline.exports.push({ name, start, end, local: name, isType: kind === "type" });
  };
  if (node.type === "VariableDeclaration") {
    for (const { id, init } of node.declarations)
      for (const bound of namesBoundBy(id)) declare(bound, isFunction(unwrap(init)) ? "function" : "value");
  } else if ("id" in node && node.id?.type === "Identifier") declare(node.id, DECLARATION_KINDS[node.type] ?? "value");
}

export function readExports(statement: Node, outline: Outline): void {
  if (statement.type === "ExportDefaultDeclaration") {
    const { declaration } = statement;
    const id = "id" in declaration ? declaration.id : declaration;
    const local = id?.type === "Identifier" ? id.name : undefined;
    outline.exports.push({ name: "default", ...spanOf(statement), local, isType: false });
  }
  if (statement.type !== "ExportAllDeclaration" && statement.type !== "ExportNamedDeclaration") return;
  const source = statement.source?.value;
  const isType = statement.exportKind === "type";
  if (statement.source) outline.reexports.push({ name: statement.source.value, ...spanOf(statement.source), isType });
  if (statement.type === "ExportNamedDeclaration") {
    for (const { exported, local, exportKind } of statement.specifiers) {
      const names = { name: exportName(exported), local: exportName(local) };
      outline.exports.push({ ...names, ...spanOf(local), source, isType: isType || exportKind === "type" });
    }
  } else if (statement.exported)
    outline.exports.push({
      name: exportName(statement.exported),
      ...spanOf(statement.exported),
      local: "*",
      source,
      isType,
    });
  else outline.starSources.push(statement.source.value);
}

export function readSources({ result: { module } }: ParsedFile): string[] {
  const requests = [...module.staticImports, ...module.staticExports.flatMap(({ entries }) => entries)];
  return requests.map(({ moduleRequest }) => moduleRequest?.value).filter((source) => source !== undefined);
}
