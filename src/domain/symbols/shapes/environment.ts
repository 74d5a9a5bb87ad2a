import type { Module, Scope } from "../../akan/module";
import type { Project } from "../../project/project";
import type { Exported } from "../exports";
import type { Shape } from "../shape";

/** What the shapes of Akan's concepts need of the resolver. */
export interface ShapeContext {
  readonly project: Project;
  placeOf(path: string): CodeSite | undefined;
  /** `from` is the file that imports it. */
  ofExported(exported: Exported, from: string): Shape;
  /** The class or value that a name such as `cnst.Plant` means at the top level of a file. */
  named(path: string, dotted: string): Shape;
  /** A member that a top-level class of a file has by its own code, or a key of the object that its factory is given. */
  classMember(path: string, className: string, name: string): Shape;
}

/** Where some code stands. */
export interface CodeSite {
  scope: Scope;
  module?: Module;
}
