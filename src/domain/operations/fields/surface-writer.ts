// What a field's control and its row have in common.

import { fieldsOf } from "../../akan/model";
import { type Module, scopeIdentifier } from "../../akan/module";
import type { ComponentEditor } from "../../editing/component-edits";
import type { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { ensureImport, findImport } from "../../editing/import-edits";
import { capitalise } from "../../text/words";
import { isInLight } from "./field-lookups";
import type { FieldType } from "./field-type";

export interface ShownField {
  module: Module;
  name: string;
  type: FieldType;
  optional: boolean;
  hasDescription: boolean;
}

/**
 * The field that represents a model in a list: its first required plain String, which for a domain model must be in the
 * Light class. A domain model falls back to `id`.
 */
export function captionOf(draft: Draft, module: Module): string | undefined {
  const caption = fieldsOf(draft.project, module, "model").fields.find((declared) => {
    const { type, kind, optional } = declared.field;
    const isText = type.name === "String" && type.depth === 0 && kind === "field" && !optional;
    return isText && (module.kind === "scalar" || isInLight(draft, module, declared));
  })?.field.name;
  return caption ?? (module.kind === "domain" ? "id" : undefined);
}

/** The name of one of `owner`'s classes in a file of `from`, without the leading `cnst.`. */
export function classPath(from: Module, owner: Module, name: string): string {
  return owner.scope.path === from.scope.path ? name : `${scopeIdentifier(owner.scope)}.${name}`;
}

/** Writes the code that shows one field in one component. */
export abstract class SurfaceWriter {
  constructor(
    protected readonly draft: Draft,
    protected readonly path: string,
    protected readonly editor: ComponentEditor,
    protected readonly field: ShownField,
    protected readonly dialect: Dialect,
  ) {}

  protected key(suffix = ""): string {
    return `${this.editor.translator()}(${this.draft.style(this.path).string(`${this.field.module.name}.${this.field.name}${suffix}`)})`;
  }

  /** The namespace of a scalar's components. */
  protected componentsOf(scalar: Module): string {
    const source = this.dialect.scope(scalar.scope, "client");
    const name = capitalise(scalar.name);
    const bound = findImport(this.draft.outline(this.path), name)?.statement.source;
    // A scalar may be named like one of the framework's components.
    const local = name === "Field" || (bound && !bound.endsWith("/client")) ? `${name}Scalar` : name;
    return ensureImport(this.draft, this.path, { source, name, local });
  }

  /** False where the framework has nothing that shows this type. */
  abstract add(): boolean;
}
