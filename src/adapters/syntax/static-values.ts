import type { Node } from "oxc-parser";
import type { StaticValue } from "../../domain/syntax/outline";
import type { Details } from "../../domain/syntax/source-parser";
import { isFunction, keyName, type MaybeNode, returnedBy, spanOf, stringValue, unwrap, visitNodes } from "./ast";
import type { ParsedFile } from "./parsed-file";

export function readDefaultExport(file: ParsedFile): StaticValue {
  const exported = file.resolve(
    file.program.body.find((node) => node.type === "ExportDefaultDeclaration")?.declaration,
  );
  return staticValue(isFunction(exported) ? returnedBy(exported) : exported, file, new Map());
}

/** Reads each node once: constants may name each other many times over, or in a circle. */
function staticValue(wrapped: MaybeNode, file: ParsedFile, known: Map<Node, StaticValue>): StaticValue {
  const node = file.resolve(wrapped) ?? file.program;
  let value = known.get(node);
  if (!value) {
    known.set(node, { ...spanOf(node), kind: "unknown" });
    value = readValue(node, (child) => staticValue(child, file, known));
    known.set(node, value);
  }
  return value;
}

function readValue(node: Node, inner: (child: MaybeNode) => StaticValue): StaticValue {
  const span = spanOf(node);
  switch (node.type) {
    case "Literal": {
      const { value } = node;
      const isPlain = value === null || (typeof value !== "object" && typeof value !== "bigint");
      return isPlain ? { ...span, kind: "literal", value } : { ...span, kind: "unknown" };
    }
    case "TemplateLiteral": {
      const parts = node.expressions
        .map(inner)
        .map((part) => (part.kind === "literal" ? String(part.value) : undefined));
      if (parts.includes(undefined)) break;
      return {
        ...span,
        kind: "literal",
        value: node.quasis.map(({ value }, at) => value.cooked + (parts[at] ?? "")).join(""),
      };
    }
    case "ArrayExpression":
      return { ...span, kind: "array", items: node.elements.map(inner) };
    case "ObjectExpression": {
      const entries: Record<string, StaticValue> = Object.create(null);
      let isOpen = false;
      for (const property of node.properties) {
        const name = property.type === "Property" ? keyName(property) : undefined;
        const value = inner(property.type === "Property" ? property.value : property.argument);
        if (name !== undefined) entries[name] = value;
        else {
          const spread = property.type === "SpreadElement" && value.kind === "object" ? value : undefined;
          if (!spread || spread.isOpen) {
            // What cannot be read may override any key before it.
            for (const key of Object.keys(entries)) entries[key] = { ...spanOf(property), kind: "unknown" };
            isOpen = true;
          }
          Object.assign(entries, spread?.entries);
        }
      }
      return { ...span, kind: "object", entries, isOpen };
    }
  }
  return { ...span, kind: "unknown" };
}

export function readKeyedStrings({ program }: ParsedFile): Details["keyedStrings"] {
  const found: Details["keyedStrings"] = [];
  const add = (key: string | undefined, wrapped: MaybeNode): void => {
    const node = unwrap(wrapped);
    const value = stringValue(node);
    if (key !== undefined && value !== undefined) found.push({ key, value });
    else if (node?.type === "LogicalExpression") add(key, node.right);
    else if (node?.type === "ArrayExpression") for (const element of node.elements) add(key, element);
  };
  visitNodes(program, (node) => {
    if (node.type === "Property") add(keyName(node), node.value);
    else if (node.type === "VariableDeclarator" && node.id.type === "Identifier") add(node.id.name, node.init);
  });
  return found;
}
