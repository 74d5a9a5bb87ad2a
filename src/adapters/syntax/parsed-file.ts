import type { CallExpression, Comment, Node, ObjectProperty, ParseResult, Program } from "oxc-parser";
import type { Binding, Builder, List, Span } from "../../domain/syntax/outline";
import { isFunction, type MaybeNode, propertyList, returnedBy, unwrap } from "./ast";

const ALIAS_DEPTH = 8;

interface TopLevel {
  values: Map<string, Node>;
  /** For each import that was renamed, the name that its package gave it. */
  importedNames: Map<string, string>;
}

function topLevelOf({ body }: Program): TopLevel {
  const { values, importedNames }: TopLevel = { values: new Map(), importedNames: new Map() };
  for (const statement of body) {
    const node = declarationOf(statement);
    if (node.type === "VariableDeclaration" && node.kind === "const") {
      for (const { id, init } of node.declarations) if (id.type === "Identifier" && init) values.set(id.name, init);
    } else if (node.type === "FunctionDeclaration" && node.id) values.set(node.id.name, node);
    else if (node.type === "ImportDeclaration") {
      for (const specifier of node.specifiers) {
        if (specifier.type !== "ImportSpecifier" || specifier.imported.type !== "Identifier") continue;
        if (specifier.imported.name !== specifier.local.name)
          importedNames.set(specifier.local.name, specifier.imported.name);
      }
    }
  }
  return { values, importedNames };
}

/** A syntax tree with what its top level declares. A large file's tree is only built if it is asked for. */
export class ParsedFile {
  private declared?: TopLevel;

  constructor(
    readonly text: string,
    readonly result: ParseResult,
  ) {}

  get program(): Program {
    return this.result.program;
  }

  get comments(): Comment[] {
    return this.result.comments;
  }

  private get topLevel(): TopLevel {
    this.declared ??= topLevelOf(this.program);
    return this.declared;
  }

  /** Follows a name to the top-level constant that it stands for. */
  resolve(wrapped: MaybeNode): Node | undefined {
    let node = unwrap(wrapped);
    for (let depth = 0; node?.type === "Identifier" && depth < ALIAS_DEPTH; depth++) {
      const value = this.topLevel.values.get(node.name);
      if (!value) break;
      node = unwrap(value);
    }
    return node;
  }

  /** The called function as its package names it, also behind `import { via as v }` or a namespace. */
  calleeName({ callee }: CallExpression): string | undefined {
    if (callee.type === "Identifier") return this.topLevel.importedNames.get(callee.name) ?? callee.name;
    return callee.type === "MemberExpression" && !callee.computed ? callee.property.name : undefined;
  }

  builder<T extends Span>(
    argument: MaybeNode,
    read: (property: ObjectProperty, name: string) => T | undefined,
  ): Builder<T> | undefined {
    const node = this.resolve(argument);
    if (!isFunction(node)) return undefined;
    const object = this.resolve(returnedBy(node));
    if (object?.type !== "ObjectExpression") return undefined;
    const [parameter] = node.params;
    return {
      start: node.start,
      parameter: parameter?.type === "Identifier" ? parameter.name : undefined,
      destructured: bindingList(parameter),
      object: propertyList(object, read),
    };
  }
}

export function declarationOf(statement: Node): Node {
  const isExport = statement.type === "ExportNamedDeclaration" || statement.type === "ExportDefaultDeclaration";
  return (isExport ? statement.declaration : undefined) ?? statement;
}

export function bindingList(pattern: MaybeNode): List<Binding> | undefined {
  if (pattern?.type !== "ObjectPattern") return undefined;
  const list = propertyList(pattern, ({ start, end, value }, name) => {
    const bound = (value as Node).type === "AssignmentPattern" && "left" in value ? value.left : value;
    return bound.type === "Identifier" ? { name, local: bound.name, start, end } : undefined;
  });
  // A pattern's span runs on over its type annotation.
  return pattern.typeAnnotation ? { ...list, end: (pattern.typeAnnotation as Span).start } : list;
}
