import type { Node } from "oxc-parser";
import type { Origin, Reference, Span } from "../../domain/syntax/outline";
import { type AnyFunction, dottedName, forEachChild, isFunction, keyName, spanOf, stringValue, unwrap } from "./ast";
import { declaredType, elementOf, Origins } from "./origins";
import { declarationOf, type ParsedFile } from "./parsed-file";

const ENCLOSING_DEPTH = 8;
const COUNTED_ARGUMENTS = 4;
const ITERATORS: readonly string[] = ["map", "flatMap", "filter", "forEach", "find", "some", "every"];
const RELATION_CONTROL = /Field\.(Parent|Children)(Id)?$/;
const ROW_RENDERERS: readonly string[] = ["renderOption", "renderSelected"];

export function readReferences({ program }: ParsedFile): Reference[] {
  const collector = new ReferenceCollector(new Origins(program));
  collector.visit(program, []);
  return collector.references.sort((a, b) => a.start - b.start);
}

function listOf(list: Span, members: (Node | null)[]): NonNullable<Reference["item"]>["list"] {
  return { ...spanOf(list), items: members.flatMap((member) => (member ? [spanOf(member)] : [])), opaque: [] };
}

function attributeValue({ value }: Node & { type: "JSXAttribute" }): Node | undefined {
  return value?.type === "JSXExpressionContainer" ? value.expression : (value ?? undefined);
}

class ReferenceCollector {
  readonly references: Reference[] = [];
  /** Of the functions around the node, innermost last. */
  private readonly returnTypes: (string | undefined)[] = [];

  constructor(private readonly origins: Origins) {}

  visit(node: Node, enclosing: string[], item?: Reference["item"]): void {
    const children = (context = enclosing): void => forEachChild(node, (child) => this.visit(child, context));
    const inside = (label: string): string[] => [label, ...enclosing.slice(0, ENCLOSING_DEPTH)];
    if (isFunction(node)) {
      this.visitFunction(node, enclosing, {});
      return;
    }
    switch (node.type) {
      case "ImportDeclaration":
        break;
      case "Identifier":
      case "JSXIdentifier":
        this.add(node, node.name, { kind: "variable" });
        children();
        break;
      case "Literal":
        if (typeof node.value === "string") this.add(node, node.value, { kind: "string", enclosing, item });
        break;
      case "TemplateLiteral": {
        // A part of a template is not the whole argument.
        const around = node.expressions.length > 0 ? inside("${}") : enclosing;
        for (const quasi of node.quasis) this.add(quasi, quasi.value.raw, { kind: "string", enclosing: around });
        for (const expression of node.expressions) this.visit(expression, around);
        break;
      }
      case "MemberExpression": {
        this.visit(node.object, enclosing);
        const name = node.computed ? stringValue(node.property) : node.property.name;
        if (name === undefined) this.visit(node.property, enclosing);
        else this.add(node.property, name, { kind: "member", owner: this.origins.of(node.object) });
        break;
      }
      case "CallExpression":
        this.visitCall(node, enclosing);
        break;
      case "ArrayExpression": {
        const list = listOf(node, node.elements);
        for (const element of node.elements)
          if (element) this.visit(element, enclosing, { span: spanOf(element), list });
        break;
      }
      case "ObjectExpression":
      case "ObjectPattern":
        this.visitObject(node, enclosing, node.type === "ObjectPattern" ? this.origins.ofPattern(node, {}) : undefined);
        break;
      case "VariableDeclarator": {
        const value = this.origins.of(node.init);
        if (node.init) this.visitTyped(node.init, declaredType(node.id), inside("="));
        if (node.id.type === "ObjectPattern")
          this.visitObject(node.id, enclosing, this.origins.ofPattern(node.id, value));
        else this.visit(node.id, enclosing);
        if (node.init) this.origins.declare(node.id, value);
        break;
      }
      case "ReturnStatement":
        if (node.argument) this.visitTyped(node.argument, this.returnTypes.at(-1), enclosing);
        break;
      case "ForOfStatement":
        this.origins.inScope(() => {
          const [declared] = node.left.type === "VariableDeclaration" ? node.left.declarations : [];
          this.origins.declare(declared?.id, elementOf(this.origins.of(node.right)));
          children();
        });
        break;
      case "Program":
      case "BlockStatement":
      case "ForStatement":
      case "ForInStatement":
      case "SwitchStatement":
      case "CatchClause":
        this.origins.inScope(() => {
          this.declareAhead(node);
          children();
        });
        break;
      case "ClassDeclaration":
      case "ClassExpression":
        if (node.superClass) this.visit(node.superClass, enclosing);
        this.origins.inScope(() => {
          this.origins.bind("this", { type: node.id?.name });
          forEachChild(node, (child) => child !== node.superClass && child !== node.id && this.visit(child, []));
        });
        break;
      case "MethodDefinition":
      case "PropertyDefinition":
        this.origins.inScope(() => {
          if (node.static) this.origins.bind("this", {});
          children();
        });
        break;
      case "JSXOpeningElement": {
        const row = this.rowOf(node);
        forEachChild(node, (child) => {
          if (child.type !== "JSXAttribute") return this.visit(child, enclosing);
          const name = dottedName(child.name) ?? "";
          const value = attributeValue(child);
          if (value && isFunction(value) && ROW_RENDERERS.includes(name))
            return this.visitFunction(value, inside(`${name}=`), row);
          return value && this.visit(value, inside(`${name}=`));
        });
        break;
      }
      default:
        children();
    }
  }

  /** A relation control hands its renderers the rows of its slice. */
  private rowOf({ name, attributes }: Node & { type: "JSXOpeningElement" }): Origin {
    if (!RELATION_CONTROL.test(dottedName(name) ?? "")) return {};
    for (const attribute of attributes) {
      if (attribute.type !== "JSXAttribute") continue;
      const [key, value] = [dottedName(attribute.name), attributeValue(attribute)];
      if (key === "slice") return elementOf(this.origins.of(value));
      if (key === "sliceName" && stringValue(value)) return { expression: `fetch.slice.${stringValue(value)}[]` };
    }
    return {};
  }

  /** The keys of an object literal with a declared type are that type's members. */
  private visitTyped(value: Node, type: string | undefined, enclosing: string[]): void {
    const literal = value.type === "ParenthesizedExpression" ? value.expression : value;
    this.visit(value, type && literal.type === "ObjectExpression" ? [`<${type}>{}`, ...enclosing] : enclosing);
  }

  /** A block's names hide outer ones from its first line on. */
  private declareAhead(node: Node): void {
    if (node.type === "CatchClause") this.origins.declare(node.param, {});
    forEachChild(node, (child) => {
      const declaration = declarationOf(child);
      if (declaration.type === "VariableDeclaration")
        for (const { id } of declaration.declarations) this.origins.declare(id, {});
    });
  }

  private visitCall(node: Node & { type: "CallExpression" }, enclosing: string[]): void {
    const name = this.origins.of(node.callee).expression ?? dottedName(node.callee) ?? "";
    this.visit(node.callee, enclosing);
    if (node.typeArguments) this.visit(node.typeArguments, enclosing);
    const callee = unwrap(node.callee);
    const iterates =
      callee?.type === "MemberExpression" && !callee.computed && ITERATORS.includes(callee.property.name);
    for (const [at, argument] of node.arguments.entries()) {
      // A comma for each argument before it: `update(,)` is the second.
      const inside = [
        `${name}(${",".repeat(Math.min(at, COUNTED_ARGUMENTS))})`,
        ...enclosing.slice(0, ENCLOSING_DEPTH),
      ];
      if (iterates && isFunction(argument))
        this.visitFunction(argument, inside, elementOf(this.origins.of(callee.object)));
      else this.visit(argument, inside);
    }
  }

  private visitFunction(node: AnyFunction, enclosing: string[], firstArgument: Origin): void {
    this.returnTypes.push(declaredType(node));
    this.origins.inScope(() => {
      // Outside a class, `function` brings a `this` of its own.
      if (node.type !== "ArrowFunctionExpression" && enclosing.length > 0)
        this.origins.bind("this", { expression: "this" });
      for (const [at, parameter] of node.params.entries())
        this.origins.declare(parameter, at === 0 ? firstArgument : {});
      forEachChild(node, (child) => {
        if (child.type === "ObjectPattern" && child === node.params[0]) {
          this.visitObject(child, enclosing, this.origins.ofPattern(child, firstArgument));
        } else this.visitTyped(child, child === node.body ? declaredType(node) : undefined, enclosing);
      });
    });
    this.returnTypes.pop();
  }

  private visitObject(node: Node & { properties: Node[] }, enclosing: string[], owner?: Origin): void {
    const list = listOf(node, node.properties);
    forEachChild(node, (property) => {
      const name = property.type === "Property" ? keyName(property) : undefined;
      if (name === undefined || property.type !== "Property") return this.visit(property, enclosing);
      const { shorthand } = property;
      const item = { span: spanOf(property), list };
      this.add(property.key, name, { kind: owner ? "pattern" : "key", shorthand, owner, enclosing, item });
      return this.visit(property.value, [`${name}:`, ...enclosing.slice(0, ENCLOSING_DEPTH)]);
    });
  }

  private add({ start, end }: Span, name: string, rest: Omit<Reference, "name" | "start" | "end">): void {
    this.references.push({ name, start, end, ...rest });
  }
}
