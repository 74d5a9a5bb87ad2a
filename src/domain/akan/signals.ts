import type { Project } from "../project/project";
import type { SignalClass } from "../syntax/outline";
import { extendedModules } from "./dependencies";
import type { Module } from "./module";
import { partPath } from "./module";

export interface DeclaredSignal {
  signal: SignalClass;
  module: Module;
}

/** A module's signal classes of one role, then those of the lib modules that they extend. */
export function signalsOf(project: Project, start: Module, role: SignalClass["role"]): DeclaredSignal[] {
  const found: DeclaredSignal[] = [];
  const modules = new Map([[start.path, start]]);
  for (const module of modules.values()) {
    for (const signal of project.outline(partPath(module, "signal"))?.signals ?? []) {
      if (signal.role !== role) continue;
      found.push({ signal, module });
      for (const parent of signal.extendsLib ? extendedModules(project, module) : []) modules.set(parent.path, parent);
    }
  }
  return found;
}
