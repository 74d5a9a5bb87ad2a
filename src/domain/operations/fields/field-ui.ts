// Chooses the component of a module in which a field is shown.

import { partPath } from "../../akan/module";
import { ComponentEditor } from "../../editing/component-edits";
import type { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { surfaceScaffold } from "../scaffolds/surfaces";
import { ControlWriter } from "./field-control";
import { RowWriter } from "./field-row";
import type { ShownField } from "./surface-writer";

export type FieldSurface = "Template" | "View" | "Unit";

/** Shows a field on a surface, creating the file where it is absent. What it cannot do becomes a warning. */
export function showField(draft: Draft, field: ShownField, surface: FieldSurface, dialect: Dialect): void {
  const { module } = field;
  const path = partPath(module, surface);
  if (!draft.project.entry(path) && dialect.isAtLeast("3.0.0"))
    draft.create(path, surfaceScaffold(module, surface, dialect), dialect.style);
  const components = draft.project.entry(path) ? draft.details(path, "components").filter(({ root }) => root) : [];
  const withProps = (...names: string[]): typeof components =>
    components.filter(({ props }) => names.every((name) => props.some((prop) => prop.name === name)));
  const withForm = components.filter(({ locals }) =>
    locals.some(({ callee }) => callee === `st.use.${module.name}Form()`),
  );
  const forms =
    module.kind === "scalar"
      ? withProps("value", "onChange")
      : [...components.filter(({ name }) => name === "General"), ...withForm];
  const candidates = surface === "Template" ? forms : withProps(module.name);
  const component = candidates.find(({ name }) => name === "General" || name === "Card") ?? candidates[0];
  const editor = component && new ComponentEditor(draft, path, component.name, dialect.scope(module.scope, "client"));
  const Writer = surface === "Template" ? ControlWriter : RowWriter;
  const writer = editor && new Writer(draft, path, editor, field, dialect);
  if (writer?.add()) return;
  const cause = writer
    ? "The framework has no ready control for this type"
    : `No component here shows a ${module.name}`;
  draft.warn(
    `primitive-${surface.toLowerCase()}-component-manual`,
    `${cause}, so add "${field.name}" to the ${surface} by hand.`,
    path,
  );
}
