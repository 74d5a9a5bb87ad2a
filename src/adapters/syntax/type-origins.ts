import type { Node, TSSignature } from "oxc-parser";
import type { Origin } from "../../domain/syntax/code";
import { UNKNOWN_ORIGIN } from "../../domain/syntax/code";
import type { MaybeNode } from "./ast";
import { forEachChild, keyName, stringValue, visitNodes } from "./ast";
import type { ReferenceList } from "./reference-list";

/** The first argument of these types is a module's name, and no use of a field that is called the same. */
const TAKES_MODULE_NAME = ["ModelProps", "ClientInit", "ClientView", "ClientEdit"];
const PLAIN: Origin = { kind: "plain" };
const NOTHING: Origin = { kind: "nothing" };

/** Reads a type as the origin of a value that has it. */
export class TypeReader {
  constructor(private readonly list: ReferenceList) {}

  /** Undefined where a declaration has no annotation. */
  annotationOf(node: Node): Origin | undefined {
    const annotation: MaybeNode = "typeAnnotation" in node ? node.typeAnnotation : undefined;
    return annotation ? this.read(annotation) : undefined;
  }

  arguments(node: MaybeNode): Origin[] {
    return node?.type === "TSTypeParameterInstantiation" ? node.params.map((type) => this.read(type)) : [];
  }

  /** Declares type parameters in the current scope. */
  parameters(node: MaybeNode): void {
    if (node?.type !== "TSTypeParameterDeclaration") return;
    for (const { name } of node.params) this.list.scopes.declareType(name.name);
    for (const parameter of node.params)
      for (const type of [parameter.constraint, parameter.default]) if (type) this.read(type);
  }

  /** A cast such as `x as { size: number }` claims that the value has those keys, so each key is a use of that name. */
  cast(type: Node): Origin {
    visitNodes({ type: "TSTypeAnnotation", typeAnnotation: type } as Node, (node) => {
      const name = node.type === "TSPropertySignature" ? keyName(node) : undefined;
      if (name !== undefined && "key" in node) this.list.addWord("key", node.key, name, UNKNOWN_ORIGIN, "type");
    });
    return this.read(type);
  }

  read(node: Node, expected: Origin = UNKNOWN_ORIGIN): Origin {
    switch (node.type) {
      case "TSTypeAnnotation":
      case "TSParenthesizedType":
        return this.read(node.typeAnnotation, expected);
      case "TSTypeReference":
        return this.instance(node.typeName, node.typeArguments);
      case "TSInterfaceHeritage":
      case "TSClassImplements":
        return this.instance(node.expression, node.typeArguments);
      case "TSArrayType":
        return { kind: "list", element: this.read(node.elementType) };
      case "TSUnionType":
        return { kind: "either", options: node.types.map((type) => this.read(type, expected)) };
      case "TSIntersectionType":
        return { kind: "object", members: new Map(), bases: node.types.map((type) => this.read(type)) };
      case "TSTypeLiteral":
        return this.object(node.members, []);
      case "TSTypeQuery":
        this.arguments(node.typeArguments);
        return this.entity(node.exprName, false);
      case "TSTypeOperator":
        return node.operator === "keyof"
          ? { kind: "key", of: this.read(node.typeAnnotation) }
          : this.read(node.typeAnnotation);
      case "TSIndexedAccessType": {
        const { indexType } = node;
        const of = this.read(node.objectType);
        const name = indexType.type === "TSLiteralType" ? stringValue(indexType.literal) : undefined;
        if (name !== undefined && "literal" in indexType) return this.list.member(of, indexType.literal, name, "type");
        this.read(indexType, { kind: "key", of });
        return indexType.type === "TSNumberKeyword" ? { kind: "element", of } : UNKNOWN_ORIGIN;
      }
      case "TSLiteralType": {
        const value = stringValue(node.literal);
        if (value === undefined) return PLAIN;
        this.list.addWord("string", node.literal, value, expected, "type");
        return { kind: "text", value };
      }
      case "TSFunctionType":
      case "TSConstructorType":
      case "TSMethodSignature":
      case "TSCallSignatureDeclaration":
      case "TSConstructSignatureDeclaration": {
        this.list.scopes.enter();
        this.parameters(node.typeParameters);
        for (const parameter of node.params) this.list.scopes.declarePattern(parameter);
        const parameters = node.params.map((parameter) => this.annotationOf(parameter) ?? UNKNOWN_ORIGIN);
        const result = node.returnType ? this.read(node.returnType) : UNKNOWN_ORIGIN;
        this.list.scopes.leave();
        return { kind: "function", parameters, result };
      }
      case "TSNullKeyword":
      case "TSUndefinedKeyword":
        return NOTHING;
      case "TSStringKeyword":
      case "TSNumberKeyword":
      case "TSBooleanKeyword":
        return PLAIN;
      default:
        // A bare name here is a label or a parameter, and not a reference.
        forEachChild(node, (child) => this.read(child));
        return UNKNOWN_ORIGIN;
    }
  }

  object(signatures: readonly TSSignature[], bases: Origin[]): Origin {
    const members = new Map<string, Origin>();
    for (const signature of signatures) {
      const name = "key" in signature ? keyName(signature) : undefined;
      if ("key" in signature && signature.computed) this.entity(signature.key, false);
      const type = signature.type === "TSPropertySignature" ? this.annotationOf(signature) : this.read(signature);
      if (name !== undefined) members.set(name, type ?? UNKNOWN_ORIGIN);
    }
    return { kind: "object", members, bases };
  }

  private instance(name: Node, list: MaybeNode): Origin {
    const of = this.entity(name, true);
    const [first, ...rest] = list?.type === "TSTypeParameterInstantiation" ? list.params : [];
    const namesModule = name.type === "Identifier" && TAKES_MODULE_NAME.includes(name.name);
    const subject = first && this.read(first, namesModule ? { kind: "markup" } : UNKNOWN_ORIGIN);
    const namesKeys = subject && of.kind === "global" && (of.name === "Pick" || of.name === "Omit");
    const others = rest.map((type) => this.read(type, namesKeys ? { kind: "key", of: subject } : UNKNOWN_ORIGIN));
    return { kind: "instance", of, typeArguments: subject ? [subject, ...others] : [] };
  }

  private entity(node: Node, isTypeName: boolean): Origin {
    if (node.type === "Identifier") return this.list.variable(node, "type", isTypeName);
    if (node.type === "ThisExpression") return this.list.scopes.find("this") ?? UNKNOWN_ORIGIN;
    if (node.type === "TSQualifiedName")
      return this.list.member(this.entity(node.left, isTypeName), node.right, node.right.name, "type");
    if (node.type === "MemberExpression" && !node.computed)
      return this.list.member(this.entity(node.object, isTypeName), node.property, node.property.name, "type");
    return UNKNOWN_ORIGIN;
  }
}
