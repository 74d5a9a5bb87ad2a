import type { Surface } from "../../akan/conventions";
import { dictionaryOf } from "../../akan/labels";
import type { DeclaredField } from "../../akan/model";
import { fieldsOf, modelClass } from "../../akan/model";
import type { Module } from "../../akan/module";
import { partPath } from "../../akan/module";
import type { Dialect } from "../../editing/dialect";
import { findLabel } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { isInLight } from "../fields/field-lookups";
import { declaredTypeOf } from "../fields/field-type";
import type { FieldSurface } from "../fields/field-ui";
import { showField } from "../fields/field-ui";
import { surfaceScaffold } from "./surfaces";

/** A form edits Input fields, a Unit has the Light ones, and a View has all that reach the client. */
function fieldsFor(draft: Draft, module: Module, surface: FieldSurface): DeclaredField[] {
  const visible = fieldsOf(draft.project, module, "model").fields.filter(
    ({ field }) => field.kind !== "hidden" && field.kind !== "secret" && /^\w+$/.test(field.name),
  );
  if (module.kind === "scalar" || surface === "View") return visible;
  if (surface === "Unit") return visible.filter((declared) => isInLight(draft, module, declared));
  return visible.filter(
    ({ owner, module: declaring }) =>
      owner === modelClass(draft.outline(partPath(declaring, "constant")), declaring, "input"),
  );
}

/** Creates a component file that shows the module's fields. */
export function createSurface(draft: Draft, module: Module, surface: Surface, dialect: Dialect): void {
  draft.create(partPath(module, surface), surfaceScaffold(module, surface, dialect), dialect.style);
  if (surface === "Zone" && module.kind === "domain") {
    // A Zone renders the Unit and the View.
    for (const needed of ["Unit", "View"] as const)
      if (!draft.project.entry(partPath(module, needed))) createSurface(draft, module, needed, dialect);
  }
  if (surface === "Zone" || surface === "Util") return;
  for (const declared of fieldsFor(draft, module, surface)) {
    const { name, optional } = declared.field;
    const label = findLabel(dictionaryOf(draft.project, declared.module), { name: "model" }, name);
    const hasDescription = (label?.translations.length ?? 0) > 1;
    showField(
      draft,
      { module, name, optional, hasDescription, type: declaredTypeOf(draft.project, declared) },
      surface,
      dialect,
    );
  }
}
