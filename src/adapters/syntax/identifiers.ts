import type { Named } from "../../domain/syntax/outline";
import { keyName, visitNodes } from "./ast";
import type { ParsedFile } from "./parsed-file";

/** Every use or declaration of a name, local ones included. Property names and attribute names are none. */
export function readIdentifiers({ program }: ParsedFile): Named[] {
  const found: Named[] = [];
  visitNodes(program, (node, parent) => {
    if (node.type !== "Identifier" && node.type !== "JSXIdentifier") return;
    const isProperty = ("property" in parent && parent.property === node) || ("key" in parent && parent.key === node);
    const isName = (isProperty && !("computed" in parent && parent.computed)) || parent.type === "JSXAttribute";
    if (!isName) found.push({ name: node.name, start: node.start, end: node.end });
  });
  return found;
}

/** The name of each member that a type, a class, an object or a pattern spells out. */
export function readMemberNames({ program }: ParsedFile): Named[] {
  const found: Named[] = [];
  visitNodes(program, (node) => {
    if (!("key" in node && "computed" in node)) return;
    const name = keyName(node);
    if (name !== undefined) found.push({ name, start: node.key.start, end: node.key.end });
  });
  return found;
}
