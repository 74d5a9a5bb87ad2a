import type { Node } from "oxc-parser";
import type { Named, Recipe } from "../../domain/syntax/outline";
import { linesOf } from "../../domain/text/lines";
import { propertiesOf, propertyOf, unwrap } from "./ast";
import { classesIn } from "./class-names";
import type { ParsedFile } from "./parsed-file";

export function readRecipe(named: Named, value: Node, file: ParsedFile): Recipe | undefined {
  const outer = unwrap(value);
  if (outer?.type !== "CallExpression" || file.calleeName(outer) !== "recipe") return undefined;
  const inner = file.resolve(outer.arguments[0]);
  if (inner?.type !== "CallExpression" || file.calleeName(inner) !== "tv") return undefined;
  const config = file.resolve(inner.arguments[0]);
  const part = (key: string): Node | undefined => file.resolve(propertyOf(config, key));
  return {
    ...named,
    classes: [...new Set(classesIn(part("base")).always)],
    variants: propertiesOf(part("variants")).map(([name, options]) => {
      const chosen = unwrap(propertyOf(part("defaultVariants"), name));
      return {
        name,
        values: propertiesOf(file.resolve(options)).map(([option]) => option),
        defaultValue: chosen?.type === "Literal" ? String(chosen.value) : undefined,
      };
    }),
    summary: summaryBefore(named.start, file),
  };
}

/** The first line of the comment, or run of line comments, directly above an offset. */
function summaryBefore(offset: number, { comments, text }: ParsedFile): string | undefined {
  let top: (typeof comments)[number] | undefined;
  for (const comment of comments.filter(({ end }) => end <= offset).reverse()) {
    const touches = /^[ \t]*\r?\n?[ \t]*$/.test(text.slice(comment.end, top?.start ?? offset));
    if (!touches || (top && (top.type === "Block" || comment.type === "Block"))) break;
    top = comment;
  }
  return linesOf(top?.value ?? "")
    .map((line) => line.replace(/^\s*\*+/, "").trim())
    .find(Boolean);
}
