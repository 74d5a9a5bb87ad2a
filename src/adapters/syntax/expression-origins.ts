import type { CallExpression, JSXElement, NewExpression, Node, ObjectExpression, TemplateLiteral } from "oxc-parser";
import type { CallOrigin, ObjectOrigin, Origin, Reference } from "../../domain/syntax/code";
import { HOLE, UNKNOWN_ORIGIN } from "../../domain/syntax/code";
import { dottedName, keyName, stringValue } from "./ast";
import type { ReferenceList } from "./reference-list";
import type { TypeReader } from "./type-origins";

const PLAIN: Origin = { kind: "plain" };
const NOTHING: Origin = { kind: "nothing" };
const MARKUP: Origin = { kind: "markup" };

/** What an expression leaves to the reader of declarations. */
export interface Declarations {
  /** Any node that is no plain expression, such as a function, a class or a statement. */
  read(node: Node, expected: Origin): Origin;
  assign(pattern: Node, value: Origin): void;
}

/** Records an expression's references and returns its origin. `expected` is what the surrounding code expects there. */
export class ExpressionReader {
  constructor(
    private readonly list: ReferenceList,
    private readonly types: TypeReader,
    private readonly declarations: Declarations,
  ) {}

  read(node: Node, expected: Origin = UNKNOWN_ORIGIN, form?: Reference["form"]): Origin {
    switch (node.type) {
      case "Identifier":
      case "JSXIdentifier":
        return node.name === "this" ? this.receiver(node) : this.list.variable(node, form);
      case "ThisExpression":
        return this.receiver(node);
      case "Literal":
        if (typeof node.value !== "string") return node.value === null ? NOTHING : PLAIN;
        return this.text(node, node.value, expected);
      case "TemplateLiteral":
        return this.template(node, expected);
      case "MemberExpression": {
        const of = this.read(node.object);
        const name = node.computed ? stringValue(node.property) : keyName({ key: node.property, computed: false });
        if (name !== undefined) return this.list.member(of, node.property, name, form);
        this.read(node.property, { kind: "key", of });
        return { kind: "element", of };
      }
      case "JSXMemberExpression":
        return this.list.member(this.read(node.object), node.property, node.property.name, form);
      case "CallExpression":
      case "NewExpression":
        return this.call(node);
      case "ObjectExpression":
        return this.object(node, expected);
      case "ArrayExpression": {
        const element: Origin = { kind: "element", of: expected };
        const options = node.elements.flatMap((item): Origin | [] => {
          if (item?.type === "SpreadElement") return { kind: "element", of: this.read(item.argument, expected) };
          return item ? this.read(item, element) : [];
        });
        return options.length === 0 ? NOTHING : { kind: "list", element: { kind: "either", options } };
      }
      case "JSXElement":
        return this.element(node);
      case "JSXText":
        return PLAIN;
      case "ParenthesizedExpression":
      case "ChainExpression":
      case "TSNonNullExpression":
      case "JSXExpressionContainer":
        return this.read(node.expression, expected, form);
      case "AwaitExpression": {
        const value = this.read(node.argument, expected);
        if (value.kind === "result") value.isAwaited = true;
        // The variable may also be used without `await`, so this use gets a wrapper and the shared origin is unchanged.
        return value.kind === "binding" ? { kind: "either", options: [value] } : value;
      }
      case "TSSatisfiesExpression":
        return this.read(node.expression, this.types.read(node.typeAnnotation));
      case "TSAsExpression":
      case "TSTypeAssertion": {
        const { typeAnnotation: type } = node;
        if (type.type === "TSTypeReference" && dottedName(type.typeName) === "const")
          return this.read(node.expression, expected);
        const cast = this.types.cast(type);
        // A cast may add members, so the value is read against an object that extends the type, not the type itself.
        this.read(node.expression, { kind: "object", members: new Map(), bases: [cast] });
        return cast;
      }
      case "ConditionalExpression":
        this.read(node.test);
        return { kind: "either", options: [this.read(node.consequent, expected), this.read(node.alternate, expected)] };
      case "LogicalExpression": {
        const left = this.read(node.left, node.operator === "&&" ? UNKNOWN_ORIGIN : expected);
        const right = this.read(node.right, expected);
        return node.operator === "&&" ? right : { kind: "either", options: [left, right] };
      }
      case "BinaryExpression":
        this.binary(node.operator, node.left, node.right);
        return PLAIN;
      case "AssignmentExpression": {
        if (!node.left.type.endsWith("Pattern")) return this.read(node.right, this.read(node.left));
        const value = this.read(node.right);
        this.declarations.assign(node.left, value);
        return value;
      }
      default:
        return this.declarations.read(node, expected);
    }
  }

  private receiver({ start, end }: Node): Origin {
    return this.list.scopes.find("this") ?? this.list.variable({ name: "this", start, end });
  }

  private text(node: Node, value: string, expected: Origin): Origin {
    if (expected !== MARKUP) this.list.addWord("string", node, value, expected);
    return { kind: "text", value };
  }

  private template(node: TemplateLiteral, expected: Origin): Origin {
    const texts = node.quasis.map(({ value }) => value.cooked ?? "");
    if (node.expressions.length === 0) return this.text(node, texts.join(""), expected);
    const holes: Origin = { kind: "either", options: node.expressions.map((hole) => this.read(hole)) };
    if (expected === MARKUP) return PLAIN;
    this.list.add("template", { start: node.start + 1, end: node.end - 1 }, texts.join(HOLE), expected, "plain", holes);
    for (const [at, quasi] of node.quasis.entries()) {
      // A quasi's span takes in the characters that open and close it.
      const start = quasi.start + 1;
      if (texts[at])
        this.list.add("fragment", { start, end: start + quasi.value.raw.length }, quasi.value.raw, UNKNOWN_ORIGIN);
    }
    return PLAIN;
  }

  private binary(operator: string, left: Node, right: Node): void {
    if (operator === "instanceof" || operator === "in") {
      const [tested, other] = operator === "in" ? [right, left] : [left, right];
      const subject = this.read(tested);
      let root = subject;
      while (root.kind === "member" || root.kind === "element") root = root.of;
      if (root.kind === "binding") root.isNarrowed = true;
      this.read(other, { kind: "key", of: subject });
      return;
    }
    const [first, second] = left.type === "Literal" ? [right, left] : [left, right];
    const compared = this.read(first);
    const isTypeTest = first.type === "UnaryExpression" && first.operator === "typeof";
    this.read(second, isTypeTest ? MARKUP : /^[=!]==?$/.test(operator) ? compared : UNKNOWN_ORIGIN);
  }

  private call(node: CallExpression | NewExpression): Origin {
    const of = this.read(node.callee, UNKNOWN_ORIGIN, "called");
    const callee = this.list.references.at(-1);
    const typeArguments = this.types.arguments(node.typeArguments);
    const given: Origin[] = [];
    let isCounted = true;
    for (const argument of node.arguments) {
      isCounted &&= argument.type !== "SpreadElement";
      const expected: Origin = isCounted
        ? { kind: "parameter", of, index: given.length, arguments: given }
        : UNKNOWN_ORIGIN;
      given.push(this.read(argument, expected));
    }
    if (node.type === "NewExpression") return { kind: "instance", of, typeArguments };
    const call: CallOrigin = { kind: "result", of, arguments: given, hasSpread: !isCounted, isAwaited: false };
    if (of.kind === "member" && callee?.owner === of.of && callee.name === of.name) callee.call = call;
    return call;
  }

  private object(node: ObjectExpression, expected: Origin): Origin {
    const object: ObjectOrigin = { kind: "object", members: new Map(), bases: [] };
    this.list.add("object", node, "", expected, "plain", object);
    for (const property of node.properties) {
      const name = property.type === "Property" ? keyName(property) : undefined;
      if (property.type !== "Property") object.bases.push(this.read(property.argument, expected));
      else if (name === undefined) {
        this.read(property.key, { kind: "key", of: expected });
        this.read(property.value);
        object.bases.push(UNKNOWN_ORIGIN);
      } else {
        this.list.addWord("key", property.key, name, expected, property.shorthand ? "shorthand" : "plain");
        object.members.set(name, this.read(property.value, { kind: "member", of: expected, name }));
      }
    }
    return object;
  }

  /** An element is a call of its component with one object. */
  private element({ openingElement: { name: tag, attributes, typeArguments }, children }: JSXElement): Origin {
    const isHtml = tag.type === "JSXNamespacedName" || (tag.type === "JSXIdentifier" && /^[a-z]/.test(tag.name));
    const given: ObjectOrigin | undefined = isHtml ? undefined : { kind: "object", members: new Map(), bases: [] };
    const props: Origin = given
      ? { kind: "parameter", of: this.read(tag, UNKNOWN_ORIGIN, "called"), index: 0, arguments: [given] }
      : MARKUP;
    this.types.arguments(typeArguments);
    for (const attribute of attributes) {
      if (attribute.type !== "JSXAttribute") {
        const spread = this.read(attribute.argument);
        given?.bases.push(spread);
        continue;
      }
      const name = attribute.name.type === "JSXIdentifier" ? attribute.name.name : "";
      const isMarkup = isHtml || name === "className";
      if (isMarkup && attribute.value?.type === "Literal") continue;
      const expected: Origin = isMarkup ? MARKUP : { kind: "member", of: props, name };
      const value = attribute.value ? this.read(attribute.value, expected) : PLAIN;
      given?.members.set(name, value);
      if (name !== "className") this.list.add("attribute", attribute.name, name, props, "plain", value);
    }
    for (const child of children) this.read(child);
    return PLAIN;
  }
}
