import { getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { EditorConfig } from "../../application/ports/editors";
import { applyEdits, insertAt, type TextEdit } from "../../domain/editing/text-edit";
import { Failure } from "../../domain/failure";
import type { JsonObject } from "../../domain/json";
import { BOM, indentAt, positionsIn } from "../../domain/text/lines";

interface JsonEditor extends Omit<EditorConfig, "readEntry" | "withEntry"> {
  /** The top-level key that holds the servers. */
  servers: string;
}

/** Of two equal keys, an editor's parser keeps the last. */
function member(object: Node | undefined, key: string): Node | undefined {
  return object?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

function treeOf({ path, servers: key }: JsonEditor, text: string): Node | undefined {
  const errors: ParseError[] = [];
  // A space in the BOM's place keeps the offsets true.
  const tree = parseTree(text.replace(BOM, " "), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const servers = member(tree, key);
  const misfit = [tree, servers].find((node) => node && node.type !== "object");
  const offset = errors[0]?.offset ?? misfit?.offset;
  if (offset === undefined) return tree;
  const cause = errors.length > 0 ? "is not valid JSON" : "does not hold an object where one belongs";
  throw new Failure(
    "editor-config-invalid",
    `${path} ${cause}, at line ${positionsIn(text)(offset).line}, so it is left alone.`,
    { path },
  );
}

/** Puts a key first in an object, which leaves its neighbours and their comments as they are. */
function insertFirst(
  text: string,
  object: Node,
  render: (margin: string) => string,
  key: string,
  indent: string,
): TextEdit[] {
  const outer = indentAt(text, object.offset);
  const first = object.children?.[0];
  const inner = text.slice(object.offset + 1, first?.offset ?? object.offset + object.length - 1);
  const margin = first && inner.includes("\n") ? indentAt(text, first.offset) : outer + indent;
  const rest = inner.includes("\n") ? "" : `\n${first ? margin : outer}`;
  const lineComment = /^[ \t]*\/\/[^\r\n]*/.exec(inner)?.[0] ?? "";
  return [
    insertAt(
      object.offset + 1 + lineComment.length,
      `\n${margin}"${key}": ${render(margin)}${first ? "," : ""}${rest}`,
    ),
  ];
}

export function jsonConfig(editor: JsonEditor): EditorConfig {
  const entryNode = (tree?: Node): Node | undefined => member(member(tree, editor.servers), "akan");
  return {
    ...editor,
    readEntry(text) {
      const node = entryNode(treeOf(editor, text));
      return node && getNodeValue(node);
    },
    withEntry(text = "", entry) {
      const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
      const json =
        (value: JsonObject) =>
        (margin: string): string =>
          JSON.stringify(value, null, indent).replaceAll("\n", `\n${margin}`);
      const tree = treeOf(editor, text);
      if (!tree)
        return applyEdits(text, [
          insertAt(
            text.length,
            `${text.trim() === "" ? "" : "\n"}${json({ [editor.servers]: { akan: entry } })("")}\n`,
          ),
        ]);
      const [servers, old] = [member(tree, editor.servers), entryNode(tree)];
      if (old)
        return applyEdits(text, [
          { start: old.offset, end: old.offset + old.length, text: json(entry)(indentAt(text, old.offset)) },
        ]);
      return applyEdits(
        text,
        servers
          ? insertFirst(text, servers, json(entry), "akan", indent)
          : insertFirst(text, tree, json({ akan: entry }), editor.servers, indent),
      );
    },
  };
}
