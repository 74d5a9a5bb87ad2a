// A relation's control lists the related rows through a slice, which the form's users must be allowed to call.

import { extendedModules } from "../../akan/dependencies";
import { type Module, moduleLabel, partPath } from "../../akan/module";
import type { Draft } from "../../editing/draft";
import type { Project } from "../../project/project";
import type { SignalClass } from "../../syntax/outline";
import { capitalise, commandLine } from "../../text/words";

/** A module's slice class, then those of the lib modules that it extends. */
export function sliceClassesOf(project: Project, module: Module): SignalClass[] {
  const classOf = (each: Module): SignalClass[] =>
    (project.outline(partPath(each, "signal"))?.signals ?? []).filter(({ role }) => role === "slice");
  const own = classOf(module);
  return own[0]?.extendsLib ? [...own, ...extendedModules(project, module).flatMap(classOf)] : own;
}

/** The guards of a module's generated endpoints of one kind, such as `root` or `get`. */
export function generatedGuards(project: Project, module: Module, kind: string): string[] | undefined {
  return sliceClassesOf(project, module)[0]?.guards?.[kind];
}

/** The store's name for a slice of `related` that whoever saves `form` may call. Warns where there is none. */
export function pickerSlice(draft: Draft, form: Module, related: Module): string {
  const { project } = draft;
  const writers = (generatedGuards(project, form, "create") ?? generatedGuards(project, form, "cru"))?.filter(
    (name) => name !== "None",
  );
  // Who uses a scalar's form, or one that is still closed, is not known.
  const admits = (guards: readonly string[] = []): boolean =>
    guards.every((name) => name !== "None" && (name === "Public" || !writers?.length || writers.includes(name)));
  if (admits(generatedGuards(project, related, "root"))) return related.name;
  const open = sliceClassesOf(project, related)
    .flatMap(({ builder }) => builder?.object.items ?? [])
    .find((slice) => admits(slice.guards) && slice.arguments.every(({ kind }) => kind !== "param"));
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
