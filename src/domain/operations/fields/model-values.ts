// Tells, from one file's syntax alone, whether a value is an instance of a model.

import { classNameOf } from "../../akan/model";
import type { Module } from "../../akan/module";
import { findImport } from "../../editing/imports";
import type { Origin, Outline } from "../../syntax/outline";
import { capitalise } from "../../text/words";
import { scopeIdentifier } from "../generated/scope-contents";

/** A field through which another model holds this one. */
export interface Holder {
  module: Module;
  field: string;
}

/** Query and update operators whose keys are still the model's fields. */
const FIELD_OPERATORS = /^\$(and|or|nor|set|setOnInsert|unset|inc|mul|min|max|push|pull|addToSet):$/;

function originOf(expression: string): Origin {
  return { type: /^<([^<>]+)>$/.exec(expression)?.[1], expression };
}

/** A pattern for the objects that have a model's generated server methods. */
function serverOf({ name }: Module): string {
  return `(^<(\\w+\\.)*${capitalise(name)}(Service|Model)>|\\.${name}(Service|Model))`;
}

function generatedValues(module: Module): RegExp {
  const [m, M, server] = [module.name, capitalise(module.name), serverOf(module)];
  const sources = [
    `^st\\.use\\.${m}((Form)?\\(\\)|List([A-Z]\\w*)?\\(\\)\\[\\])`,
    `^(<\\w+Store>|st)\\.(get|pick)\\(\\)\\.${m}(Form)?`,
    `^fetch\\.(${m}|(light|create|update|remove)${M})\\(\\)`,
    `^fetch\\.slice\\.${m}\\[\\]`,
    `${server}\\.(get|load|create|update|remove)${M}\\(\\)`,
    `${server}\\.((pick|find)(By|In|Any)\\w*\\(\\)|list(By|In|Any)\\w*\\(\\)\\[\\])`,
    `^<${M}Model>\\.${M}\\.((pick|find)(ById|One|And\\w+)\\(\\)|find\\(\\)\\[\\])`,
  ];
  return new RegExp(`(${sources.join("|")})$`);
}

export class ModelValues {
  constructor(
    private readonly module: Module,
    private readonly holders: readonly Holder[],
    private readonly path: string,
    private readonly outline: Outline,
  ) {}

  /** By its type, or by the generated call that made it. */
  isInstance({ type, expression = "" }: Origin): boolean {
    if (type) return this.isModelType(type);
    const source = expression.replace(/(\.(set|save|refresh)\(\))+$/, "");
    if (source !== expression) return this.isInstance(originOf(source));
    if (this.module.kind === "domain" && generatedValues(this.module).test(source)) return true;
    return this.holders.some(({ module, field }) => {
      const suffix = [`.${field}`, `.${field}[]`].find((ending) => source.endsWith(ending));
      const holder = new ModelValues(module, [], this.path, this.outline);
      return suffix !== undefined && holder.isInstance(originOf(source.slice(0, -suffix.length)));
    });
  }

  /** Whether the keys of an object in this place are the model's fields. */
  takesFields(enclosing: readonly string[], isOwnDocument: boolean): boolean {
    const [inner = "", outer, ...rest] = enclosing.filter((label) => !FIELD_OPERATORS.test(label));
    const M = capitalise(this.module.name);
    const owner = /^(.*)(\.set\(\)|\{\})$/.exec(inner)?.[1];
    if (owner !== undefined) return this.isInstance(originOf(owner));
    const calls = [
      `(${serverOf(this.module)}|^fetch)\\.(create${M}\\(\\)|update${M}\\(,\\))`,
      `^<${M}Model>\\.${M}\\.((?!aggregate|bulk)\\w+\\(\\)|(update\\w*|\\w+And(Update|Write)|(pick|find)(ById|One)?)\\(,\\))`,
    ];
    if (this.module.kind === "domain" && new RegExp(`(${calls.join("|")})$`).test(inner)) return true;
    if (!isOwnDocument) return false;
    const isInFilter = rest.includes("from(,)");
    return inner.endsWith(".index()") || (isInFilter && (inner.endsWith(".query()") || outer === "sort:"));
  }

  /** The name alone proves nothing: `File` and `User` are also the browser's and many a package's. */
  private isModelType(type: string): boolean {
    const { module } = this;
    const qualifiers = type.split(".");
    const name = qualifiers.pop() ?? "";
    if (!(["full", "light", "input", "object"] as const).some((role) => classNameOf(module, role) === name))
      return false;
    const [head, lib = scopeIdentifier(module.scope)] = qualifiers;
    if (head === "cnst" || head === "db") return lib === scopeIdentifier(module.scope);
    const imported = findImport(this.outline, head ?? name);
    const isModelFile = (path: string): boolean =>
      new RegExp(`/${module.name}\\.(constant|document)(\\.[jt]s)?$`).test(path);
    if (!imported) return head === undefined && isModelFile(this.path);
    const { source } = imported.statement;
    const isOfScope =
      /^(cnst|db)$/.test(imported.binding?.name ?? "") && source.split(/[@/]/).includes(module.scope.name);
    return isOfScope || isModelFile(source) || /^\.[./]*\/(lib\/)?(cnst|db)$/.test(source);
  }
}
