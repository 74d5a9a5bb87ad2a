import type { ImportDeclaration, ModuleExportName, Node } from "oxc-parser";
import type { Binding, Import, Outline } from "../../domain/syntax/outline";
import { spanOf } from "./ast";
import { bindingList, type ParsedFile } from "./parsed-file";

function nameOf(node: ModuleExportName): string {
  return node.type === "Identifier" ? node.name : node.value;
}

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
        name: nameOf(specifier.imported),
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

/** The tree has no node for an import's braces. */
function outsideComments({ text, comments }: ParsedFile, character: string, from: number, to: number): number {
  for (let at = text.indexOf(character, from); at !== -1 && at < to; at = text.indexOf(character, at + 1)) {
    if (!comments.some(({ start, end }) => start <= at && at < end)) return at;
  }
  return -1;
}

export function readExports(statement: Node, outline: Outline): void {
  if (statement.type === "ExportDefaultDeclaration") outline.exportedNames?.push("default");
  if (statement.type !== "ExportAllDeclaration" && statement.type !== "ExportNamedDeclaration") return;
  if (statement.source) outline.reexports.push({ name: statement.source.value, ...spanOf(statement.source) });
  if (statement.type === "ExportAllDeclaration") {
    if (statement.exported) outline.exportedNames?.push(nameOf(statement.exported));
    else outline.exportedNames = undefined;
    return;
  }
  for (const { exported } of statement.specifiers) outline.exportedNames?.push(nameOf(exported));
  const { declaration } = statement;
  if (declaration?.type === "VariableDeclaration") {
    for (const { id } of declaration.declarations) {
      const bound = bindingList(id);
      if (id.type === "Identifier") outline.exportedNames?.push(id.name);
      else if (bound?.opaque.length === 0) outline.exportedNames?.push(...bound.items.map(({ local }) => local));
      else outline.exportedNames = undefined;
    }
  } else if (declaration && "id" in declaration && declaration.id?.type === "Identifier") {
    outline.exportedNames?.push(declaration.id.name);
  }
}

export function readSources({ result: { module } }: ParsedFile): string[] {
  const requests = [...module.staticImports, ...module.staticExports.flatMap(({ entries }) => entries)];
  return requests.map(({ moduleRequest }) => moduleRequest?.value).filter((source) => source !== undefined);
}
