// The nodes of one file that a survey asks the compiler about.

import { type CallExpression, type Expression, type Node, type SourceFile, SyntaxKind } from "typescript-native/ast";
import * as ast from "typescript-native/ast/is";

/** A place where the property's name is written, with its declaration or the node whose type has the property. */
export type WordSite = { word: Node; isShorthand?: boolean } & (
  | { role: "declaration" | "key"; declaration: Node }
  | { role: "read"; owner: Node }
  | { role: "attribute"; owner: Expression }
);

/** A value that may take on another type. */
export interface FlowSite {
  value: Expression;
  /** The cast, or the larger expression or the function whose type it becomes part of. */
  whole?: Node;
  /** The call that it is an argument of. */
  call?: Node;
  role: "cast" | "part" | "element" | "result" | "handed";
}

export interface Sites {
  words: WordSite[];
  flows: FlowSite[];
  calls: CallExpression[];
  /** Each class, with a type that it implements. */
  promises: [Node, Node][];
}

const PLAIN_VALUES = [
  SyntaxKind.StringLiteral,
  SyntaxKind.NumericLiteral,
  SyntaxKind.NoSubstitutionTemplateLiteral,
  SyntaxKind.TemplateExpression,
  SyntaxKind.TrueKeyword,
  SyntaxKind.FalseKeyword,
  SyntaxKind.NullKeyword,
  SyntaxKind.PrefixUnaryExpression,
  SyntaxKind.JsxElement,
  SyntaxKind.JsxSelfClosingElement,
  SyntaxKind.JsxFragment,
  SyntaxKind.OmittedExpression,
];
const CHOICES = [SyntaxKind.QuestionQuestionToken, SyntaxKind.BarBarToken];
const ASSIGNMENTS = [SyntaxKind.EqualsToken, SyntaxKind.QuestionQuestionEqualsToken, SyntaxKind.BarBarEqualsToken];

/** What is left of an expression without its casts, brackets and `await`. */
export function innermost(node: Expression): Expression {
  const isWrapped =
    ast.isParenthesizedExpression(node) ||
    ast.isAssertionExpression(node) ||
    ast.isNonNullExpression(node) ||
    ast.isAwaitExpression(node);
  return isWrapped ? innermost(node.expression) : node;
}

/** Strips casts, so that `x as unknown as T` counts as one cast of `x` to `T`. */
function uncast(node: Expression): Expression {
  return ast.isParenthesizedExpression(node) || ast.isAssertionExpression(node) ? uncast(node.expression) : node;
}

function isRecast({ parent }: Node): boolean {
  return ast.isParenthesizedExpression(parent) ? isRecast(parent) : ast.isAssertionExpression(parent);
}

/** As in `a.name = 1`. */
export function isAssigned({ parent: access }: Node): boolean {
  const { parent } = access;
  return ast.isBinaryExpression(parent) && parent.left === access && ASSIGNMENTS.includes(parent.operatorToken.kind);
}

/** The node at which the compiler reports a mistyped value: the name or the `return` before it, or else the value. */
export function reportedAt(value: Node): Node {
  const owner = ast.isJsxExpression(value.parent) ? value.parent.parent : value.parent;
  const isNamed = ast.isJsxAttribute(owner) || ast.isPropertyAssignment(owner) || ast.isVariableDeclaration(owner);
  return isNamed || ast.isReturnStatement(owner) ? owner : value;
}

/** A string's name starts after its quote. */
export function startOfName(word: Node): number {
  return word.getStart() + (ast.isIdentifier(word) ? 0 : 1);
}

function ownerOfTypeKey(key: Node): Node | undefined {
  const { parent } = key;
  if (ast.isUnionTypeNode(parent)) return ownerOfTypeKey(parent);
  if (ast.isIndexedAccessTypeNode(parent)) return parent.objectType;
  const isSelection = ast.isTypeReferenceNode(parent) && ["Pick", "Omit"].includes(parent.typeName.getText());
  return isSelection ? parent.typeArguments?.[0] : undefined;
}

function wordSiteOf(word: Node): WordSite | undefined {
  const { parent } = word;
  const read = (owner: Node | undefined): WordSite | undefined => owner && { word, role: "read", owner };
  if (ast.isPropertyAccessExpression(parent) && parent.name === word) return read(parent.expression);
  if (ast.isBindingElement(parent) && (parent.propertyName ?? parent.name) === word) {
    const isKey = ast.isObjectBindingPattern(parent.parent) && !parent.dotDotDotToken;
    return isKey ? { word, role: "read", owner: parent.parent, isShorthand: !parent.propertyName } : undefined;
  }
  if (ast.isJsxAttribute(parent) && parent.name === word)
    return { word, role: "attribute", owner: parent.parent as Expression };
  if ("name" in parent && parent.name === word) {
    if (ast.isTypeElement(parent)) return { word, role: "declaration", declaration: parent };
    const isShorthand = ast.isShorthandPropertyAssignment(parent);
    return ast.isObjectLiteralExpression(parent.parent)
      ? { word, role: "key", declaration: parent, isShorthand }
      : undefined;
  }
  if (ast.isIdentifier(word)) return undefined;
  if (ast.isElementAccessExpression(parent)) return read(parent.expression);
  if (ast.isBinaryExpression(parent) && parent.operatorToken.kind === SyntaxKind.InKeyword) return read(parent.right);
  return ast.isLiteralTypeNode(parent) ? read(ownerOfTypeKey(parent)) : undefined;
}

function functionAround({ parent }: Node): Node | undefined {
  return !parent || ast.isFunctionLike(parent) ? parent : functionAround(parent);
}

/** Whether this is a `console` call. Logs are for people, so no program depends on the keys of a logged value. */
function isLogging(node: Node): boolean {
  const callee = ast.isCallExpression(node) ? node.expression : undefined;
  return (
    callee !== undefined &&
    ast.isPropertyAccessExpression(callee) &&
    ast.isIdentifier(callee.expression) &&
    callee.expression.text === "console"
  );
}

function flowSitesOf(node: Node): (Omit<FlowSite, "value"> & { value?: Expression })[] {
  const parts = (...values: Expression[]): FlowSite[] => values.map((value) => ({ value, role: "part", whole: node }));
  if (isLogging(node)) return [];
  if (ast.isCallExpression(node) || ast.isNewExpression(node))
    return (node.arguments ?? []).map((value) => ({ value, role: "handed", call: node }));
  if (ast.isAssertionExpression(node))
    return ast.isConstTypeReference(node.type) || isRecast(node)
      ? []
      : [{ value: uncast(node), role: "cast", whole: node }];
  if (ast.isSatisfiesExpression(node)) return [{ value: node.expression, role: "cast", whole: node.type }];
  if (ast.isConditionalExpression(node)) return parts(node.whenTrue, node.whenFalse);
  if (ast.isBinaryExpression(node)) {
    if (node.operatorToken.kind === SyntaxKind.AmpersandAmpersandToken) return parts(node.right);
    if (CHOICES.includes(node.operatorToken.kind)) return parts(node.left, node.right);
    return ASSIGNMENTS.includes(node.operatorToken.kind) ? [{ value: node.right, role: "handed" }] : [];
  }
  if (ast.isArrayLiteralExpression(node))
    return node.elements.map((value) => ({ value, role: "element", whole: node }));
  if (ast.isSpreadAssignment(node)) return [{ value: node.expression, role: "part", whole: node.parent }];
  if (ast.isReturnStatement(node)) return [{ value: node.expression, role: "result", whole: functionAround(node) }];
  if (ast.isArrowFunction(node) && !ast.isBlock(node.body)) return [{ value: node.body, role: "result", whole: node }];
  if (ast.isJsxExpression(node) || ast.isJsxSpreadAttribute(node) || ast.isYieldExpression(node))
    return [{ value: node.expression, role: "handed" }];
  if (ast.isPropertyAssignment(node)) return [{ value: node.initializer, role: "part" }];
  if (ast.isShorthandPropertyAssignment(node)) return [{ value: node.name as Expression, role: "part" }];
  const isVariable =
    ast.isVariableDeclaration(node) || ast.isPropertyDeclaration(node) || ast.isParameterDeclaration(node);
  return isVariable && node.type ? [{ value: node.initializer, role: "part" }] : [];
}

export function sitesIn(file: SourceFile, name: string): Sites {
  const sites: Sites = { words: [], flows: [], calls: [], promises: [] };
  const visit = (node: Node): void => {
    const isName = (ast.isIdentifier(node) || ast.isStringLiteralLikeNode(node)) && node.text === name;
    const word = isName && wordSiteOf(node);
    if (word) sites.words.push(word);
    for (const { value, ...site } of flowSitesOf(node))
      if (value && !PLAIN_VALUES.includes(value.kind)) sites.flows.push({ value, ...site });
    if (ast.isCallExpression(node)) sites.calls.push(node);
    if (ast.isHeritageClause(node) && node.token === SyntaxKind.ImplementsKeyword)
      for (const type of node.types) sites.promises.push([node.parent, type]);
    node.forEachChild(visit);
  };
  visit(file);
  return sites;
}
