import {
  type ArrayExpression,
  type ArrowFunctionExpression,
  type CallExpression,
  type Function as FunctionNode,
  type ModuleExportName,
  type Node,
  type ObjectProperty,
  visitorKeys,
} from "oxc-parser";
import type { List, Property, Span, TypeName } from "../../domain/syntax/outline";

export type MaybeNode = Node | null | undefined;
export type AnyFunction = ArrowFunctionExpression | FunctionNode;

export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

/** Sees through what does not change a value: parentheses, `as`, `satisfies` and `!`. */
export function unwrap(node: MaybeNode): Node | undefined {
  let inner = node;
  while (inner) {
    switch (inner.type) {
      case "ParenthesizedExpression":
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
      case "TSTypeAssertion":
      case "ChainExpression":
        inner = inner.expression;
        break;
      default:
        return inner;
    }
  }
  return undefined;
}

export function isFunction(node: MaybeNode): node is AnyFunction {
  const type = node?.type;
  return type === "ArrowFunctionExpression" || type === "FunctionExpression" || type === "FunctionDeclaration";
}

export function stringValue(wrapped: MaybeNode): string | undefined {
  const node = unwrap(wrapped);
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  return undefined;
}

/** A string or a number, as the key that it would be. */
function keyValue(wrapped: MaybeNode): string | undefined {
  const node = unwrap(wrapped);
  if (node?.type === "Literal" && typeof node.value === "number") return String(node.value);
  if (node?.type === "UnaryExpression" && node.operator === "-" && node.argument.type === "Literal") {
    return `-${node.argument.value}`;
  }
  return stringValue(node);
}

export function keyName({ key, computed }: { key: Node; computed: boolean }): string | undefined {
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return !computed && key.type === "Identifier" ? key.name : keyValue(key);
}

/** `a.b.c`, with `()` for each call on the way; undefined for any other expression. */
export function dottedName(wrapped: MaybeNode): string | undefined {
  const node = unwrap(wrapped);
  switch (node?.type) {
    case "Identifier":
    case "JSXIdentifier":
      return node.name;
    case "ThisExpression":
      return "this";
    case "AwaitExpression":
      return dottedName(node.argument);
    case "CallExpression":
      return joinNames(dottedName(node.callee), "()");
    case "TSQualifiedName":
      return joinNames(dottedName(node.left), `.${node.right.name}`);
    case "JSXMemberExpression":
      return joinNames(dottedName(node.object), `.${node.property.name}`);
    case "MemberExpression":
      return node.computed ? undefined : joinNames(dottedName(node.object), `.${node.property.name}`);
    default:
      return undefined;
  }
}

function joinNames(head: string | undefined, tail: string): string | undefined {
  return head === undefined ? undefined : head + tail;
}

export function typeNameOf(wrapped: MaybeNode, text: string): TypeName {
  let node = unwrap(wrapped);
  let depth = 0;
  while (node?.type === "ArrayExpression" && node.elements.length === 1) {
    node = unwrap(node.elements[0]);
    depth++;
  }
  if (node?.type === "ArrowFunctionExpression") {
    const inner = typeNameOf(node.body, text);
    return { name: inner.name, depth: depth + inner.depth, span: inner.span };
  }
  return {
    name: dottedName(node) ?? (node ? text.slice(node.start, node.end) : ""),
    depth,
    span: node && spanOf(node),
  };
}

export interface ChainLink {
  method: string;
  call: CallExpression;
  /** Where this link begins: at the end of the expression that the method is called on. */
  start: number;
}

/** Splits `a(…).b(…).c(…)` into its first call and the methods after it. */
export function callChain(wrapped: MaybeNode): { first: CallExpression; links: ChainLink[] } | undefined {
  let call = unwrap(wrapped);
  const links: ChainLink[] = [];
  while (call?.type === "CallExpression") {
    const { callee } = call;
    const receiver = callee.type === "MemberExpression" && !callee.computed ? unwrap(callee.object) : undefined;
    if (receiver?.type !== "CallExpression" || callee.type !== "MemberExpression" || callee.computed) {
      return { first: call, links: links.reverse() };
    }
    links.push({ method: callee.property.name, call, start: callee.object.end });
    call = receiver;
  }
  return undefined;
}

/** What a function finally returns. */
export function returnedBy({ body }: AnyFunction): Node | undefined {
  if (body?.type !== "BlockStatement") return unwrap(body);
  return unwrap(body.body.findLast((statement) => statement.type === "ReturnStatement")?.argument);
}

export function exportName(node: ModuleExportName): string {
  return node.type === "Identifier" ? node.name : node.value;
}

export function propertyOfKey({ start, end, key }: ObjectProperty, name: string): Property {
  return { name, start, end, keyEnd: key.end };
}

export function propertyList<T extends Span>(
  object: Span & { properties: Node[] },
  read: (property: ObjectProperty, name: string) => T | undefined,
): List<T> {
  const list: List<T> = { start: object.start, end: object.end, items: [], opaque: [] };
  for (const property of object.properties) {
    const name = property.type === "Property" ? keyName(property) : undefined;
    const item = name === undefined ? undefined : read(property as ObjectProperty, name);
    if (item) list.items.push(item);
    else list.opaque.push(spanOf(property));
  }
  return list;
}

/** An object literal's values by key. */
export function propertiesOf(wrapped: MaybeNode): [string, Node][] {
  const node = unwrap(wrapped);
  if (node?.type !== "ObjectExpression") return [];
  return node.properties.flatMap((property): [string, Node][] => {
    const name = property.type === "Property" ? keyName(property) : undefined;
    return name !== undefined && property.type === "Property" ? [[name, property.value]] : [];
  });
}

export function propertyOf(object: MaybeNode, key: string): Node | undefined {
  return propertiesOf(object).findLast(([name]) => name === key)?.[1];
}

export function forEachChild(node: Node, visit: (child: Node) => void): void {
  for (const key of visitorKeys[node.type] ?? []) {
    const value = (node as unknown as Record<string, MaybeNode | MaybeNode[]>)[key];
    if (Array.isArray(value)) {
      for (const child of value) if (child) visit(child);
    } else if (value) visit(value);
  }
}

export function visitNodes(root: Node, visit: (node: Node, parent: Node) => void): void {
  forEachChild(root, (child) => {
    visit(child, root);
    visitNodes(child, visit);
  });
}

/** The strings and numbers of an array. */
export function keyList(array: ArrayExpression): List {
  const list: List = { start: array.start, end: array.end, items: [], opaque: [] };
  for (const element of array.elements) {
    if (!element) continue;
    const name = keyValue(element);
    if (name === undefined) list.opaque.push(spanOf(element));
    else list.items.push({ name, start: element.start, end: element.end });
  }
  return list;
}
