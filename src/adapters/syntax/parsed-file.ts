import type { CallExpression, Comment, Node, ObjectProperty, Program } from "oxc-parser";
import type { Binding, Builder, List, Span } from "../../domain/workspace/outline";
import { isFunction, type MaybeNode, propertyList, returnedBy, unwrap } from "./ast";

const ALIAS_DEPTH = 8;

/** A syntax tree with what its top level declares. */
export class ParsedFile {
  private readonly values = new Map<string, Node>();
  private readonly importedNames = new Map<string, string>();

  constructor(
    readonly text: string,
    readonly program: Program,
    readonly comments: Comment[],
  ) {
    for (const statement of program.body) {
      const node = declarationOf(statement);
      if (node.type === "VariableDeclaration" && node.kind === "const") {
        for (const { id, init } of node.declarations)
          if (id.type === "Identifier" && init) this.values.set(id.name, init);
      } else if (node.type === "FunctionDeclaration" && node.id) this.values.set(node.id.name, node);
      else if (node.type === "ImportDeclaration") {
        for (const specifier of node.specifiers) {
          if (specifier.type !== "ImportSpecifier" || specifier.imported.type !== "Identifier") continue;
          if (specifier.imported.name !== specifier.local.name) {
            this.importedNames.set(specifier.local.name, specifier.imported.name);
          }
        }
      }
    }
  }

  /** Follows a name to the top-level constant that it stands for. */
  resolve(wrapped: MaybeNode): Node | undefined {
    let node = unwrap(wrapped);
    for (let depth = 0; node?.type === "Identifier" && depth < ALIAS_DEPTH; depth++) {
      const value = this.values.get(node.name);
      if (!value) break;
      node = unwrap(value);
    }
    return node;
  }

  /** The called function as its package names it, also behind `import { via as v }` or a namespace. */
  calleeName({ callee }: CallExpression): string | undefined {
    if (callee.type === "Identifier") return this.importedNames.get(callee.name) ?? callee.name;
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
