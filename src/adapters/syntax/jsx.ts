import type { JSXElement, JSXFragment, Node } from "oxc-parser";
import type { Component, JsxElement } from "../../domain/syntax/outline";
import {
  type AnyFunction,
  dottedName,
  isFunction,
  type MaybeNode,
  returnedBy,
  spanOf,
  unwrap,
  visitNodes,
} from "./ast";
import { bindingList, declarationOf, type ParsedFile } from "./parsed-file";

function isJsx(node: MaybeNode): node is JSXElement | JSXFragment {
  return node?.type === "JSXElement" || node?.type === "JSXFragment";
}

function readElement(node: JSXElement | JSXFragment, parent?: Node): JsxElement {
  const opening = node.type === "JSXElement" ? node.openingElement : undefined;
  return {
    ...spanOf(node),
    name: dottedName(opening?.name) ?? "",
    closingStart: (node.type === "JSXElement" ? node.closingElement : node.closingFragment)?.start,
    children: node.children.filter((child) => child.type !== "JSXText" || child.value.trim() !== "").map(spanOf),
    attributes: (opening?.attributes ?? []).map((attribute) => ({
      ...spanOf(attribute),
      name: attribute.type === "JSXAttribute" ? (dottedName(attribute.name) ?? "") : "",
    })),
    isChild: isJsx(parent),
  };
}

export function readElements({ program }: ParsedFile): JsxElement[] {
  const elements: JsxElement[] = [];
  visitNodes(program, (node, parent) => {
    if (isJsx(node)) elements.push(readElement(node, parent));
  });
  return elements;
}

export function readComponents({ program }: ParsedFile): Component[] {
  return program.body.flatMap((statement) => {
    const node = declarationOf(statement);
    if (node.type === "FunctionDeclaration") return readComponent(node.id?.name ?? "default", node);
    if (node.type !== "VariableDeclaration") return [];
    return node.declarations.flatMap(({ id, init }) => {
      const value = unwrap(init);
      // A wrapper such as `memo` takes the component as its argument.
      const inner = value?.type === "CallExpression" ? unwrap(value.arguments[0]) : value;
      return id.type === "Identifier" && isFunction(inner) ? readComponent(id.name, inner) : [];
    });
  });
}

function readComponent(name: string, node: AnyFunction): Component[] {
  const { body } = node;
  if (!body) return [];
  const root = returnedBy(node);
  const locals = (body.type === "BlockStatement" ? body.body : []).flatMap((statement) =>
    statement.type === "VariableDeclaration"
      ? statement.declarations.map(({ id, init }) => ({
          ...spanOf(statement),
          name: id.type === "Identifier" ? id.name : undefined,
          destructured: bindingList(id),
          callee: dottedName(init),
        }))
      : [],
  );
  return [
    {
      name,
      ...spanOf(node),
      props: bindingList(node.params[0])?.items ?? [],
      body: { ...spanOf(body), isBlock: body.type === "BlockStatement" },
      locals,
      root: isJsx(root) ? readElement(root) : undefined,
    },
  ];
}
