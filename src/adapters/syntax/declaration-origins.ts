import type { Class, Node } from "oxc-parser";
import type { ClassOrigin, Origin } from "../../domain/syntax/code";
import { UNKNOWN_ORIGIN } from "../../domain/syntax/code";
import type { Named } from "../../domain/syntax/outline";
import type { AnyFunction, MaybeNode } from "./ast";
import { forEachChild, keyName } from "./ast";
import type { Declarations } from "./expression-origins";
import { ExpressionReader } from "./expression-origins";
import type { LexicalScopes } from "./lexical-scopes";
import type { ReferenceList } from "./reference-list";
import { TypeReader } from "./type-origins";

/** Reads statements, functions and classes, and gives each name that they declare its origin. */
export class DeclarationReader implements Declarations {
  defaultExport?: Origin;
  private readonly types: TypeReader;
  private readonly expressions: ExpressionReader;
  /** For the innermost function: what its callers expect, and what it returns. */
  private returns?: { expected: Origin; options: Origin[] };

  constructor(
    private readonly scopes: LexicalScopes,
    private readonly list: ReferenceList,
  ) {
    this.types = new TypeReader(list);
    this.expressions = new ExpressionReader(list, this.types, this);
  }

  read(node: Node, expected: Origin): Origin {
    const { scopes, types, expressions } = this;
    switch (node.type) {
      case "ArrowFunctionExpression":
      case "FunctionExpression":
      case "TSEmptyBodyFunctionExpression":
        return this.function(node, expected);
      case "FunctionDeclaration":
      case "TSDeclareFunction":
        return this.named(node.id, this.function(node, UNKNOWN_ORIGIN));
      case "ClassDeclaration":
      case "ClassExpression":
        return this.class(node);
      case "VariableDeclaration":
        for (const { id, init } of node.declarations) {
          const declared = types.annotationOf(id);
          const value = init ? expressions.read(init, declared) : UNKNOWN_ORIGIN;
          this.bind(id, declared ?? value, true);
        }
        break;
      case "ReturnStatement":
        if (node.argument) {
          const value = expressions.read(node.argument, this.returns?.expected);
          this.returns?.options.push(value);
        }
        break;
      case "BlockStatement":
      case "StaticBlock":
      case "TSModuleBlock":
        this.inScope(node.body, () => {
          if (node.type !== "BlockStatement") scopes.declareVars(node);
          if (node.type === "StaticBlock") scopes.declareValue("this");
          this.children(node);
        });
        break;
      case "ForStatement":
        this.inScope([node.init], () => this.children(node));
        break;
      case "ForOfStatement":
      case "ForInStatement": {
        const of = expressions.read(node.right);
        const value: Origin = node.type === "ForOfStatement" ? { kind: "element", of } : UNKNOWN_ORIGIN;
        const { left } = node;
        this.inScope([left], () => {
          if (left.type !== "VariableDeclaration") this.bind(left, value, false);
          else for (const { id } of left.declarations) this.bind(id, value, true);
          expressions.read(node.body);
        });
        break;
      }
      case "SwitchStatement": {
        const subject = expressions.read(node.discriminant);
        this.inScope(
          node.cases.flatMap(({ consequent }) => consequent),
          () => {
            for (const { test, consequent } of node.cases) {
              if (test) expressions.read(test, subject);
              for (const statement of consequent) expressions.read(statement);
            }
          },
        );
        break;
      }
      case "CatchClause":
        this.inScope([], () => {
          scopes.declarePattern(node.param);
          if (node.param) this.bind(node.param, types.annotationOf(node.param) ?? UNKNOWN_ORIGIN, true);
          expressions.read(node.body);
        });
        break;
      case "TSTypeAliasDeclaration":
      case "TSInterfaceDeclaration": {
        const binding = scopes.find(node.id.name, true);
        this.inScope([], () => {
          types.parameters(node.typeParameters);
          const type =
            node.type === "TSTypeAliasDeclaration"
              ? types.read(node.typeAnnotation)
              : types.object(
                  node.body.body,
                  node.extends.map((base) => types.read(base)),
                );
          // An interface that merges with a class describes only a part of it, so the type counts as unknown.
          if (binding) binding.type = binding.value?.kind === "class" ? UNKNOWN_ORIGIN : type;
        });
        break;
      }
      case "ExportDefaultDeclaration":
        this.defaultExport = expressions.read(node.declaration);
        break;
      case "ExportNamedDeclaration":
        if (node.declaration) this.read(node.declaration, UNKNOWN_ORIGIN);
        for (const { local, exportKind } of node.source ? [] : node.specifiers) {
          const isType = exportKind === "type" || node.exportKind === "type";
          if (local.type === "Identifier")
            this.list.variable(local, isType ? "type" : "plain", !scopes.find(local.name));
        }
        break;
      case "ExpressionStatement":
        if (!node.directive) expressions.read(node.expression);
        break;
      case "LabeledStatement":
        return expressions.read(node.body);
      case "TSModuleDeclaration":
        return node.body ? this.read(node.body, UNKNOWN_ORIGIN) : UNKNOWN_ORIGIN;
      case "TSEnumDeclaration":
        for (const { initializer } of node.body.members) if (initializer) expressions.read(initializer);
        break;
      case "TSTypeParameterInstantiation":
        types.arguments(node);
        break;
      case "ImportDeclaration":
      case "ExportAllDeclaration":
      case "BreakStatement":
      case "ContinueStatement":
      case "MetaProperty":
        break;
      default:
        this.children(node);
    }
    return UNKNOWN_ORIGIN;
  }

  assign(pattern: Node, value: Origin): void {
    this.bind(pattern, value, false);
  }

  private children(node: Node): void {
    forEachChild(node, (child) => this.expressions.read(child));
  }

  private inScope(statements: readonly MaybeNode[], work: () => void): void {
    this.scopes.enter();
    this.scopes.declareStatements(statements);
    work();
    this.scopes.leave();
  }

  private named(id: Named | null, value: Origin): Origin {
    const binding = id && this.scopes.find(id.name);
    if (binding) binding.value = value;
    return value;
  }

  private bind(pattern: MaybeNode, value: Origin, declares: boolean): void {
    switch (pattern?.type) {
      case undefined:
        break;
      case "AssignmentPattern":
        this.expressions.read(pattern.right, value);
        this.bind(pattern.left, value, declares);
        break;
      case "RestElement":
        this.bind(pattern.argument, value, declares);
        break;
      case "ArrayPattern":
        for (const element of pattern.elements)
          this.bind(element, element?.type === "RestElement" ? value : { kind: "element", of: value }, declares);
        break;
      case "ObjectPattern":
        for (const property of pattern.properties) {
          if (property.type !== "Property") {
            this.bind(property, { kind: "object", members: new Map(), bases: [value] }, declares);
            continue;
          }
          const name = keyName(property);
          if (name === undefined) this.expressions.read(property.key);
          else this.list.addWord("pattern", property.key, name, value, property.shorthand ? "shorthand" : "plain");
          this.bind(
            property.value,
            name === undefined ? UNKNOWN_ORIGIN : { kind: "member", of: value, name },
            declares,
          );
        }
        break;
      default:
        if (declares && pattern?.type === "Identifier") this.named(pattern, value);
        else if (pattern) this.expressions.read(pattern);
    }
  }

  /** `receiver` is the `this` of a method. */
  private function(node: AnyFunction, expected: Origin, receiver?: Origin): Origin {
    const { scopes, types } = this;
    const outer = this.returns;
    const parameters: Origin[] = [];
    scopes.enter();
    types.parameters(node.typeParameters);
    if (node.type !== "ArrowFunctionExpression")
      scopes.declareValue("this", receiver ?? { kind: "receiver", of: expected });
    if (node.type === "FunctionExpression" && node.id) scopes.declareValue(node.id.name);
    for (const parameter of node.params) scopes.declarePattern(parameter);
    for (const written of node.params) {
      const parameter = written.type === "TSParameterProperty" ? written.parameter : written;
      for (const decorator of ("decorators" in written && written.decorators) || []) this.children(decorator);
      const given: Origin = { kind: "parameter", of: expected, index: parameters.length, arguments: [] };
      const isRest = parameter.type === "RestElement";
      const declared = types.annotationOf(parameter.type === "AssignmentPattern" ? parameter.left : parameter);
      this.bind(parameter, declared ?? (isRest ? UNKNOWN_ORIGIN : given), true);
      if (!isRest && !(parameter.type === "Identifier" && parameter.name === "this"))
        parameters.push(declared ?? given);
    }
    const declared = node.returnType ? types.read(node.returnType) : undefined;
    const returns: { expected: Origin; options: Origin[] } = {
      expected: declared ?? { kind: "result", of: expected, arguments: [] },
      options: [],
    };
    this.returns = returns;
    if (node.body?.type === "BlockStatement") {
      scopes.declareVars(node.body);
      this.read(node.body, UNKNOWN_ORIGIN);
    } else if (node.body) returns.options.push(this.expressions.read(node.body, returns.expected));
    this.returns = outer;
    scopes.leave();
    return { kind: "function", parameters, result: declared ?? { kind: "either", options: returns.options } };
  }

  private class(node: Class): Origin {
    const { scopes, types, expressions } = this;
    const known = node.type === "ClassDeclaration" && node.id ? scopes.find(node.id.name)?.value : undefined;
    const origin: ClassOrigin =
      known?.kind === "class" ? known : { kind: "class", name: "", base: UNKNOWN_ORIGIN, members: new Map() };
    const instance: Origin = { kind: "instance", of: origin, typeArguments: [] };
    scopes.enter();
    types.parameters(node.typeParameters);
    if (node.type === "ClassExpression" && node.id) scopes.declareValue(node.id.name, origin);
    for (const decorator of node.decorators) this.children(decorator);
    if (node.superClass) origin.base = expressions.read(node.superClass);
    types.arguments(node.superTypeArguments);
    for (const promised of node.implements ?? []) types.read(promised);
    for (const member of node.body.body) {
      if (!("key" in member)) {
        if (member.type === "StaticBlock") this.read(member, UNKNOWN_ORIGIN);
        else types.read(member);
        continue;
      }
      for (const decorator of member.decorators) this.children(decorator);
      if (member.computed) expressions.read(member.key);
      const value = this.member(member, member.static ? UNKNOWN_ORIGIN : instance);
      const name = keyName(member);
      const isSetter = "kind" in member && member.kind === "set";
      if (name !== undefined && !member.static && !isSetter) origin.members.set(name, value);
    }
    scopes.leave();
    return origin;
  }

  private member(member: Node & { value: MaybeNode }, receiver: Origin): Origin {
    if (member.type === "MethodDefinition" || member.type === "TSAbstractMethodDefinition") {
      const method = this.function(member.value, UNKNOWN_ORIGIN, receiver);
      return member.kind === "get" ? { kind: "result", of: method, arguments: [] } : method;
    }
    this.scopes.enter();
    this.scopes.declareValue("this", receiver);
    const declared = this.types.annotationOf(member);
    const value = member.value ? this.expressions.read(member.value, declared) : UNKNOWN_ORIGIN;
    this.scopes.leave();
    return declared ?? value;
  }
}
