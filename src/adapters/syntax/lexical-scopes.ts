import type { Node } from "oxc-parser";
import { type BindingOrigin, type Origin, UNKNOWN_ORIGIN } from "../../domain/syntax/code";
import { exportName, forEachChild, isFunction, type MaybeNode } from "./ast";
import { declarationOf } from "./parsed-file";

/** The names that a pattern binds. */
export function namesBoundBy(pattern: MaybeNode, found: (Node & { name: string })[] = []): (Node & { name: string })[] {
  switch (pattern?.type) {
    case "Identifier":
      found.push(pattern);
      break;
    case "AssignmentPattern":
      return namesBoundBy(pattern.left, found);
    case "RestElement":
      return namesBoundBy(pattern.argument, found);
    case "TSParameterProperty":
      return namesBoundBy(pattern.parameter, found);
    case "ArrayPattern":
      for (const element of pattern.elements) namesBoundBy(element, found);
      break;
    case "ObjectPattern":
      for (const property of pattern.properties)
        namesBoundBy(property.type === "Property" ? property.value : property, found);
      break;
  }
  return found;
}

/** JavaScript's scopes, with types in a space of their own. A name is declared before any code of its scope is read. */
export class LexicalScopes {
  readonly topLevel = new Map<string, BindingOrigin>();
  /** Innermost last. Most scopes declare nothing, and get no map. */
  private readonly stack: (Map<string, BindingOrigin> | undefined)[] = [this.topLevel];

  constructor(private readonly hasVar: boolean) {}

  enter(): void {
    this.stack.push(undefined);
  }

  leave(): void {
    this.stack.pop();
  }

  find(name: string, isType = false): BindingOrigin | undefined {
    for (let at = this.stack.length - 1; at >= 0; at--) {
      const binding = this.stack[at]?.get(name);
      if (!binding) continue;
      const { value, type } = binding;
      if (isType ? type || value?.kind === "import" || value?.kind === "class" : value) return binding;
    }
    return undefined;
  }

  declareValue(name: string, value: Origin = UNKNOWN_ORIGIN): void {
    this.binding(name).value = value;
  }

  declareType(name: string, type: Origin = UNKNOWN_ORIGIN): void {
    this.binding(name).type = type;
  }

  declarePattern(pattern: MaybeNode): void {
    for (const { name } of namesBoundBy(pattern)) this.declareValue(name);
  }

  /** What the statements of one block declare, except with `var`. */
  declareStatements(statements: readonly MaybeNode[]): void {
    for (const statement of statements) {
      const node = statement && declarationOf(statement);
      switch (node?.type) {
        case "VariableDeclaration":
          if (node.kind !== "var") for (const { id } of node.declarations) this.declarePattern(id);
          break;
        case "FunctionDeclaration":
        case "TSDeclareFunction":
          if (node.id) this.declareValue(node.id.name);
          break;
        case "ClassDeclaration":
          if (node.id)
            this.declareValue(node.id.name, {
              kind: "class",
              name: node.id.name,
              base: UNKNOWN_ORIGIN,
              members: new Map(),
            });
          break;
        case "TSInterfaceDeclaration":
        case "TSTypeAliasDeclaration":
          this.declareType(node.id.name);
          break;
        case "TSEnumDeclaration":
        case "TSModuleDeclaration":
        case "TSImportEqualsDeclaration":
          if (node.id.type !== "Identifier") break;
          this.declareValue(node.id.name);
          this.declareType(node.id.name);
          break;
        case "ImportDeclaration":
          for (const specifier of node.specifiers) {
            const name = specifier.type === "ImportSpecifier" ? exportName(specifier.imported) : undefined;
            const whole = specifier.type === "ImportDefaultSpecifier" ? "default" : "*";
            this.declareValue(specifier.local.name, { kind: "import", source: node.source.value, name: name ?? whole });
          }
          break;
      }
    }
  }

  /** A `var` belongs to its whole function, from whatever block. */
  declareVars(node: Node): void {
    if (!this.hasVar) return;
    forEachChild(node, (child) => {
      if (child.type === "VariableDeclaration" && child.kind === "var")
        for (const { id } of child.declarations) this.declarePattern(id);
      if (!isFunction(child) && child.type !== "StaticBlock") this.declareVars(child);
    });
  }

  private binding(name: string): BindingOrigin {
    const at = this.stack.length - 1;
    const scope = this.stack[at] ?? new Map<string, BindingOrigin>();
    this.stack[at] = scope;
    let binding = scope.get(name);
    if (!binding) {
      binding = { kind: "binding", name, isTopLevel: at === 0, value: undefined, type: undefined, isNarrowed: false };
      scope.set(name, binding);
    }
    return binding;
  }
}
