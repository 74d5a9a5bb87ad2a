// A relation's control lists the related rows through a slice, which the form's users must be allowed to call.

import { type Module, moduleLabel, partPath } from "../../akan/module";
import { signalsOf } from "../../akan/signals";
import type { Draft } from "../../editing/draft";
import type { Project } from "../../project/project";
import type { SignalEntry } from "../../syntax/outline";
import { capitalise, commandLine } from "../../text/words";

/** A module's slices, then those of the lib modules that it extends. */
export function declaredSlices(project: Project, module: Module): SignalEntry[] {
  return signalsOf(project, module, "slice").flatMap(({ signal }) => signal.builder?.object.items ?? []);
}

/** The guards of a module's generated endpoints of one kind, such as `root` or `get`. */
export function generatedGuards(project: Project, module: Module, kind: string): string[] | undefined {
  return signalsOf(project, module, "slice")[0]?.signal.guards?.[kind];
}

/** The store's name for a slice of `related` that whoever saves `form` may call. Warns where there is none. */
export function pickerSlice(draft: Draft, form: Module, related: Module): string {
  const { project } = draft;
  const writers = (generatedGuards(project, form, "create") ?? generatedGuards(project, form, "cru"))?.filter(
    (name) => name !== "None",
  );
  // The users of a scalar's form, or of one guarded by `None`, are unknown. Then any guard but `None` will do.
  const admits = (guards: readonly string[] = []): boolean =>
    guards.every((name) => name !== "None" && (name === "Public" || !writers?.length || writers.includes(name)));
  if (admits(generatedGuards(project, related, "root"))) return related.name;
  const open = declaredSlices(project, related).find(
    (slice) => admits(slice.guards) && slice.arguments.every(({ kind }) => kind !== "param"),
  );
  if (open) return related.name + capitalise(open.name);
  const guard = writers?.length ? writers.join(",") : "Public";
  const target = ["--app", related.scope.name, "--module", related.name];
  const command = commandLine("akan", "add-slice", ...target, "--slice", "toPick", "--all", "--guard", guard);
  draft.warn(
    "workflow-picker-closed",
    `The form's users may call no slice of ${moduleLabel(related)}, so its picker stays empty. ` +
      `Add one, and give the control ${related.name}ToPick: ${command}`,
    partPath(form, "Template"),
  );
  return related.name;
}
