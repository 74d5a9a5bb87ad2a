import type { Node, Program, TSSignature } from "oxc-parser";
import type { Origin } from "../../domain/syntax/outline";
import { dottedName, isFunction, keyName, type MaybeNode, stringValue, unwrap } from "./ast";
import { declarationOf } from "./parsed-file";

function extended({ type = "?", expression = `<${type}>` }: Origin, step: string): Origin {
  return { expression: expression + step };
}

export function elementOf(origin: Origin): Origin {
  return origin.type?.endsWith("[]") ? { type: origin.type.slice(0, -2) } : extended(origin, "[]");
}

/** Tracks what each name in scope is bound to, as far as annotations and initialisers say. */
export class Origins {
  private readonly scopes: Map<string, Origin>[] = [];
  private readonly declaredTypes = new Map<string, Node>();
  /** What a function such as `() => new Pot()` returns. */
  private readonly results = new WeakMap<Origin, Origin>();

  constructor(program: Program) {
    for (const node of program.body.map(declarationOf)) {
      if (node.type === "TSInterfaceDeclaration") this.declaredTypes.set(node.id.name, node.body);
      else if (node.type === "TSTypeAliasDeclaration") this.declaredTypes.set(node.id.name, node.typeAnnotation);
    }
  }

  inScope(work: () => void): void {
    this.scopes.push(new Map());
    work();
    this.scopes.pop();
  }

  bind(name: string, origin: Origin): void {
    this.scopes.at(-1)?.set(name, origin);
  }

  of(wrapped: MaybeNode): Origin {
    if (wrapped?.type === "TSAsExpression") return { type: typeLabel(wrapped.typeAnnotation) };
    if (wrapped?.type === "ParenthesizedExpression") return this.of(wrapped.expression);
    const node = unwrap(wrapped);
    switch (node?.type) {
      case "Identifier":
      case "ThisExpression": {
        const name = dottedName(node) ?? "";
        return this.scopes.findLast((scope) => scope.has(name))?.get(name) ?? { expression: name };
      }
      case "NewExpression":
        return { type: dottedName(node.callee) };
      case "AwaitExpression":
        return this.of(node.argument);
      case "MemberExpression": {
        const name = node.computed ? stringValue(node.property) : node.property.name;
        return name === undefined ? elementOf(this.of(node.object)) : extended(this.of(node.object), `.${name}`);
      }
      case "CallExpression": {
        const callee = this.of(node.callee);
        return this.results.get(callee) ?? extended(callee, "()");
      }
      case "ArrowFunctionExpression": {
        const origin = {};
        if (node.params.length === 0 && node.expression) this.results.set(origin, this.of(node.body));
        return origin;
      }
      default:
        return {};
    }
  }

  /** What a pattern takes apart: its annotation, else the value that it is given. */
  ofPattern(pattern: Node, value: Origin): Origin {
    const type = annotationOf(pattern);
    return type ? { type: typeLabel(type) } : value;
  }

  declare(pattern: MaybeNode, value: Origin): void {
    switch (pattern?.type) {
      case "Identifier":
        this.bind(pattern.name, this.ofPattern(pattern, value));
        break;
      case "AssignmentPattern":
        this.declare(pattern.left, value);
        break;
      case "RestElement":
        this.declare(pattern.argument, this.ofPattern(pattern, {}));
        break;
      case "ArrayPattern":
        for (const element of pattern.elements) this.declare(element, {});
        break;
      case "ObjectPattern":
        for (const property of pattern.properties) {
          if (property.type !== "Property") this.declare(property, {});
          else {
            const key = keyName(property) ?? "";
            const type = this.memberType(annotationOf(pattern), key);
            this.declare(property.value, type ? { type } : extended(this.ofPattern(pattern, value), `.${key}`));
          }
        }
        break;
    }
  }

  private memberType(type: MaybeNode, key: string): string | undefined {
    if (type?.type === "TSIntersectionType") return type.types.map((part) => this.memberType(part, key)).find(Boolean);
    if (type?.type === "TSTypeReference") {
      const name = dottedName(type.typeName) ?? "";
      const [first, second] = type.typeArguments?.params ?? [];
      // `ModelProps<"plant", cnst.LightPlant>` declares the prop `plant`.
      if (name === "ModelProps" && first?.type === "TSLiteralType") {
        return stringValue(first.literal) === key ? typeLabel(second) : undefined;
      }
      return signatureType(this.declaredTypes.get(name), key);
    }
    return signatureType(type, key);
  }
}

function signatureType(type: MaybeNode, key: string): string | undefined {
  const members: TSSignature[] =
    type?.type === "TSTypeLiteral" ? type.members : type?.type === "TSInterfaceBody" ? type.body : [];
  const member = members.find((signature) => signature.type === "TSPropertySignature" && keyName(signature) === key);
  return member && typeLabel(annotationOf(member));
}

export function declaredType(node: Node): string | undefined {
  return typeLabel(isFunction(node) ? node.returnType?.typeAnnotation : annotationOf(node));
}

function annotationOf(node: Node): Node | undefined {
  const annotation: MaybeNode = "typeAnnotation" in node ? node.typeAnnotation : undefined;
  return annotation?.type === "TSTypeAnnotation" ? annotation.typeAnnotation : undefined;
}

function typeLabel(type: MaybeNode): string | undefined {
  if (type?.type === "TSUnionType") {
    const present = type.types.filter((part) => part.type !== "TSNullKeyword" && part.type !== "TSUndefinedKeyword");
    return present.length === 1 ? typeLabel(present[0]) : undefined;
  }
  if (type?.type === "TSArrayType") return `${typeLabel(type.elementType)}[]`;
  return type?.type === "TSTypeReference" ? dottedName(type.typeName) : undefined;
}
