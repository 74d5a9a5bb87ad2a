import { SURFACES } from "../../akan/conventions";
import type { Module } from "../../akan/module";
import { hasPart, partPath } from "../../akan/module";
import { baseName } from "../../project/paths";
import { capitalise } from "../../text/words";
import { moduleSymbol } from "../declarations";
import type { Exported } from "../exports";
import { exportedNames, findExport } from "../exports";
import type { ImportTarget } from "../imports";
import { lineageOf } from "../scope-names";
import type { NamespaceKind, Shape } from "../shape";
import { KNOWN, loosened, MISSING, UNKNOWN } from "../shape";
import type { ShapeContext } from "./environment";

/** The object of all that a file exports. */
export function namespaceOf(
  environment: ShapeContext,
  target: ImportTarget,
  from: string,
  kind: NamespaceKind = "export",
): Shape {
  const { project } = environment;
  const found = new Map<string, Exported>();
  const exported = (name: string): Exported => {
    found.set(name, found.get(name) ?? findExport(project, target, name, environment.placeOf(from)?.module));
    return found.get(name) as Exported;
  };
  if (target.kind !== "file" && target.kind !== "generated")
    return { member: (name) => environment.ofExported(exported(name), from) };
  return {
    members: {
      kind,
      title: baseName(target.kind === "file" ? target.path : target.file),
      find: (name) => (exported(name).kind === "missing" ? MISSING : KNOWN),
      names: () => exportedNames(project, target),
    },
    member: (name) => environment.ofExported(exported(name), from),
  };
}

/** `Plant.Unit.Card`. A module that extends a lib's may have that one's components too. */
export function componentsOf(environment: ShapeContext, module: Module, from: string): Shape {
  const lineage = lineageOf(environment.project, module);
  const surfaces = SURFACES.filter((surface) => lineage.some((member) => hasPart(member, surface)));
  return {
    symbol: moduleSymbol(module),
    members: {
      kind: "component",
      title: capitalise(module.name),
      find: (name) => (surfaces.some((surface) => surface === name) ? KNOWN : MISSING),
      names: () => [...surfaces],
    },
    member: (name) => {
      const surface = surfaces.find((known) => known === name);
      const [holder, other] = lineage.filter((member) => surface && hasPart(member, surface));
      if (!holder || !surface) return UNKNOWN;
      const file = namespaceOf(environment, { kind: "file", path: partPath(holder, surface) }, from, "component");
      return other ? loosened(file) : file;
    },
  };
}
