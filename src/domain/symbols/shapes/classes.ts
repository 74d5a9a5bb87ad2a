import type { ClassRole } from "../../akan/model";
import { modelClass } from "../../akan/model";
import { partPath } from "../../akan/module";
import { capitalise } from "../../text/words";
import { topLevelSymbol } from "../declarations";
import type { Shape } from "../shape";
import { loosened, UNKNOWN } from "../shape";
import { storeInstance } from "./client";
import type { ShapeContext } from "./environment";
import { enumClass, modelInstance } from "./models";
import { serverClass } from "./server";

const CLASS_ROLES: readonly ClassRole[] = ["full", "light", "input", "object", "insight"];

/** A class that one of the framework's factories makes in a module's file. The outline is enough to know it. */
export function akanClass(environment: ShapeContext, path: string, name: string): Shape | undefined {
  const outline = environment.project.outline(path);
  const factory = outline?.classes.find((known) => known.name === name)?.factory;
  const symbol = factory ? topLevelSymbol(environment.project, path, name) : undefined;
  const declared = outline?.enums.find((known) => known.name === name);
  if (declared && symbol) return enumClass(environment, { path, enumClass: declared }, symbol);
  const place = environment.placeOf(path);
  const module = place?.module;
  if (!place || !module) return undefined;
  const classOf = (instance: () => Shape): Shape => ({
    symbol,
    instance,
    parameter: (index) => (index === 0 ? loosened(instance()) : UNKNOWN),
  });
  if (factory === "via") {
    const role = CLASS_ROLES.find((known) => modelClass(outline, module, known)?.name === name);
    return role && path === partPath(module, "constant")
      ? classOf(() => modelInstance(environment, module, role))
      : undefined;
  }
  if (factory === "by" && name === capitalise(module.name))
    return classOf(() => modelInstance(environment, module, "document"));
  if (factory === "into" || factory === "serve")
    return { instance: () => serverClass(environment, module, factory === "serve" ? "service" : "document") };
  return factory === "store" ? { instance: () => storeInstance(environment, place) } : undefined;
}
