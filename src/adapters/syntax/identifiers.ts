import type { Named } from "../../domain/syntax/outline";
import { visitNodes } from "./ast";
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
