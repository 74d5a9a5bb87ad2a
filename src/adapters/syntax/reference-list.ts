import type { Node } from "oxc-parser";
import type { Origin, Reference } from "../../domain/syntax/code";
import type { Named, Span } from "../../domain/syntax/outline";
import type { LexicalScopes } from "./lexical-scopes";

/** Collects a file's references, and resolves its variables. */
export class ReferenceList {
  readonly references: Reference[] = [];
  /** One origin for each name, so that its meaning is worked out once. */
  private readonly globals = new Map<string, Origin>();

  constructor(
    readonly scopes: LexicalScopes,
    private readonly variablesOnly: boolean,
  ) {}

  add(
    kind: Reference["kind"],
    { start, end }: Span,
    name: string,
    owner: Origin,
    form: Reference["form"] = "plain",
    value?: Origin,
  ): void {
    if (!this.variablesOnly || kind === "variable")
      this.references.push({ kind, name, start, end, owner, value, form, call: undefined });
  }

  /** A key, a property or a string. The reference leaves out any quotes. */
  addWord(kind: Reference["kind"], node: Node, name: string, owner: Origin, form?: Reference["form"]): void {
    const isQuoted = node.type === "TemplateLiteral" || (node.type === "Literal" && typeof node.value === "string");
    this.add(kind, isQuoted ? { start: node.start + 1, end: node.end - 1 } : node, name, owner, form);
  }

  variable({ start, name }: Named, form: Reference["form"] = "plain", isTypeName = false): Origin {
    const binding = this.scopes.find(name, isTypeName);
    if (!binding && name === "undefined") return { kind: "nothing" };
    const origin = binding ?? this.global(name);
    if (!binding || binding.isTopLevel) this.add("variable", { start, end: start + name.length }, name, origin, form);
    return origin;
  }

  member(of: Origin, property: Node, name: string, form?: Reference["form"]): Origin {
    this.addWord("member", property, name, of, form);
    return { kind: "member", of, name };
  }

  private global(name: string): Origin {
    const origin = this.globals.get(name) ?? { kind: "global", name };
    this.globals.set(name, origin);
    return origin;
  }
}
