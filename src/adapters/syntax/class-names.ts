import type { ClassNameUse } from "../../domain/syntax/outline";
import { keyName, type MaybeNode, stringValue, unwrap, visitNodes } from "./ast";
import type { ParsedFile } from "./parsed-file";

type Classes = Pick<ClassNameUse, "always" | "branches">;

function split(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** The classes in strings, templates, arrays, `.join(" ")` and the arguments of calls such as `cn(…)`. */
export function classesIn(value: MaybeNode, found: Classes = { always: [], branches: [] }): Classes {
  const node = unwrap(value);
  const each = (children: MaybeNode[]): void => {
    for (const child of children) classesIn(child, found);
  };
  const branch = (child: MaybeNode): void => {
    const { always, branches } = classesIn(child);
    found.branches.push(always, ...branches.map((inner) => [...always, ...inner]));
  };
  switch (node?.type) {
    case "Literal":
      found.always.push(...split(stringValue(node) ?? ""));
      break;
    case "TemplateLiteral":
      for (const { value: quasi } of node.quasis) found.always.push(...split(quasi.cooked ?? ""));
      each(node.expressions);
      break;
    case "JSXExpressionContainer":
      each([node.expression]);
      break;
    case "ArrayExpression":
      each(node.elements);
      break;
    case "BinaryExpression":
      if (node.operator === "+") each([node.left, node.right]);
      break;
    case "CallExpression":
      each([node.callee.type === "MemberExpression" ? node.callee.object : undefined, ...node.arguments]);
      break;
    case "ConditionalExpression":
      branch(node.consequent);
      branch(node.alternate);
      break;
    case "LogicalExpression":
      branch(node.right);
      break;
    case "ObjectExpression":
      for (const property of node.properties) {
        if (property.type === "Property") found.branches.push(split(keyName(property) ?? ""));
      }
      break;
  }
  return found;
}

export function readClassNames({ program }: ParsedFile): ClassNameUse[] {
  const uses: ClassNameUse[] = [];
  visitNodes(program, (node) => {
    if (node.type !== "JSXAttribute" || node.name.name !== "className") return;
    const { always, branches } = classesIn(node.value);
    uses.push({ start: node.start, end: node.end, always, branches });
  });
  return uses;
}
