// Gives origins their meaning, across files.

import { LIMITS } from "../limits";
import type { Project } from "../project/project";
import { keyOf } from "../project/query-keys";
import type { BindingOrigin, ClassOrigin, Origin } from "../syntax/code";
import { UNKNOWN_ORIGIN } from "../syntax/code";
import { moduleSymbol, topLevelSymbol } from "./declarations";
import type { Exported } from "./exports";
import { findExport, resolveName, scopeExport } from "./exports";
import { resolveImport } from "./imports";
import type { Arguments, Found, Namespace, Shape } from "./shape";
import { either, functionOf, LITERAL, loosened, NO_NAMES, NOTHING, objectOf, PLAIN, UNKNOWN } from "./shape";
import { akanClass } from "./shapes/classes";
import { scopeValue } from "./shapes/client";
import type { CodeSite, ShapeContext } from "./shapes/environment";
import { frameworkExport, languageGlobal } from "./shapes/framework";
import { listOf } from "./shapes/lists";
import { modelInstance } from "./shapes/models";
import { componentsOf, namespaceOf } from "./shapes/namespaces";

const NONE: Arguments = () => UNKNOWN;

/** Names that are taken as the framework's even where their import is missing, so that one mistake is reported once. */
const USUALLY_IMPORTED: Readonly<Record<string, string>> = { Field: "ui", Load: "ui", ModelProps: "client" };

/** It remembers what it has worked out, so it serves one pass over a project that does not change meanwhile. */
export class Resolver implements ShapeContext {
  private readonly shapes = new Map<Origin, Shape>();
  private readonly places = new Map<string, CodeSite | undefined>();
  private readonly exported = new Map<string, Shape>();
  private depth = 0;

  constructor(readonly project: Project) {}

  named(path: string, dotted: string): Shape {
    return this.remembered(keyOf(path, dotted), () => this.ofExported(resolveName(this.project, path, dotted), path));
  }

  classMember(path: string, className: string, name: string): Shape {
    const origin = this.project.details(path, "code")?.topLevel.get(className)?.value;
    if (origin?.kind !== "class") return UNKNOWN;
    const member = origin.members.get(name);
    if (member) return this.shapeOf(member, path);
    const given = origin.base.kind === "result" ? origin.base.arguments : [];
    const keys = given.findLast(({ kind }) => kind === "function" || kind === "object");
    const shape = keys ? this.shapeOf(keys, path) : UNKNOWN;
    return (shape.result?.(NONE) ?? shape).member?.(name) ?? UNKNOWN;
  }

  /** `path` is the file whose code has the origin. */
  shapeOf(origin: Origin, path: string): Shape {
    if (origin.kind === "unknown") return UNKNOWN;
    return this.shapes.get(origin) ?? this.firstShapeOf(origin, path);
  }

  /** The shape of a word's owner. Most owners are asked about once, so they are not remembered. */
  shapeOfOwner(origin: Origin, path: string): Shape {
    return origin.kind === "parameter" ? this.workOut(origin, path) : this.shapeOf(origin, path);
  }

  private firstShapeOf(origin: Origin, path: string): Shape {
    return this.once(this.shapes, origin, UNKNOWN, () => this.workOut(origin, path));
  }

  /** Caches `workOut`. A circular definition, or a chain that would overflow the stack, gets the fallback. */
  private once<Key, Value>(known: Map<Key, Value>, key: Key, fallback: Value, workOut: () => Value): Value {
    if (known.has(key)) return known.get(key) as Value;
    if (this.depth >= LIMITS.resolvedSteps) return fallback;
    known.set(key, fallback);
    this.depth++;
    try {
      const value = workOut();
      known.set(key, value);
      return value;
    } finally {
      this.depth--;
    }
  }

  private workOut(origin: Origin, path: string): Shape {
    switch (origin.kind) {
      case "unknown":
        return UNKNOWN;
      case "plain":
        return PLAIN;
      case "markup":
        return LITERAL;
      case "nothing":
        return NOTHING;
      case "text":
        return { identity: PLAIN.identity, members: NO_NAMES, text: origin.value };
      case "binding":
        return this.ofBinding(origin, path);
      case "import": {
        const target = resolveImport(this.project, path, origin.source);
        return this.ofExported(findExport(this.project, target, origin.name, this.placeOf(path)?.module), path);
      }
      case "global":
        return this.ofGlobal(origin.name, path);
      case "member":
        return this.shapeOf(origin.of, path).member?.(origin.name) ?? UNKNOWN;
      case "element":
        return this.shapeOf(origin.of, path).element?.() ?? UNKNOWN;
      case "receiver":
        return this.shapeOf(origin.of, path).receiver?.() ?? UNKNOWN;
      case "key":
        return { texts: loosened(this.shapeOf(origin.of, path)).members };
      case "parameter":
        return this.shapeOf(origin.of, path).parameter?.(origin.index, this.given(origin.arguments, path)) ?? UNKNOWN;
      case "result":
        return this.shapeOf(origin.of, path).result?.(this.given(origin.arguments, path)) ?? UNKNOWN;
      case "instance":
        return this.shapeOf(origin.of, path).instance?.(this.given(origin.typeArguments, path)) ?? UNKNOWN;
      case "list":
        return listOf(() => this.shapeOf(origin.element, path));
      case "either":
        return either(origin.options.map((option) => this.shapeOf(option, path)));
      case "function": {
        const parameters = this.given(origin.parameters, path);
        return { parameter: (index) => parameters(index), result: () => this.shapeOf(origin.result, path) };
      }
      case "object":
        return this.ofObject(origin.members, () => origin.bases.map((base) => this.shapeOf(base, path)), path);
      case "class":
        return this.ofClass(origin, path);
    }
  }

  private given(origins: readonly Origin[], path: string): Arguments {
    return (index) => this.shapeOf(origins[index] ?? UNKNOWN_ORIGIN, path);
  }

  private remembered(key: string, workOut: () => Shape): Shape {
    return this.once(this.exported, key, UNKNOWN, workOut);
  }

  placeOf(path: string): CodeSite | undefined {
    if (!this.places.has(path)) {
      const scope = this.project.scopeAt(path);
      this.places.set(path, scope && { scope, module: this.project.moduleHolding(path) });
    }
    return this.places.get(path);
  }

  private ofBinding({ name, isTopLevel, value, type, isNarrowed }: BindingOrigin, path: string): Shape {
    let shape = value ? this.shapeOf(value, path) : UNKNOWN;
    if (type) shape = { ...shape, instance: () => this.shapeOf(type, path) };
    const symbol = isTopLevel && value?.kind !== "import" ? topLevelSymbol(this.project, path, name) : undefined;
    if (symbol && !shape.symbol) shape = { ...shape, symbol };
    return isNarrowed ? loosened(shape) : shape;
  }

  private ofGlobal(name: string, path: string): Shape {
    const place = this.placeOf(path);
    if (Object.hasOwn(USUALLY_IMPORTED, name)) return frameworkExport(this, place, name);
    const exported = place && scopeExport(place.scope, name);
    if (place && name === "l") return scopeValue(this, place, name);
    return exported ? this.ofExported(exported, path) : languageGlobal(name);
  }

  /** An object has its own members, and those of what it spreads or extends. */
  private ofObject(own: ReadonlyMap<string, Origin>, bases: () => Shape[], path: string): Shape {
    const answers = new Map<string, unknown>();
    // Bases can lead back here, or to one ancestor by many ways.
    const once = <T>(question: string, fallback: T, workOut: () => T): T =>
      this.once(answers, question, fallback, workOut) as T;
    const inherited = (): Shape[] => once("bases", [], () => bases().toReversed().map(loosened));
    const inheritedMembers = (): Namespace | undefined => {
      const spaces = inherited().flatMap(({ members }) => (members && members.kind !== "other" ? [members] : []));
      const find = (name: string): Found | undefined =>
        once(`find ${name}`, undefined, () =>
          spaces.map((space) => space.find(name)).find((found) => found?.links.length),
        );
      return spaces[0] && { ...spaces[0], find };
    };
    return {
      get members(): Namespace | undefined {
        return once("members", undefined, inheritedMembers);
      },
      get texts(): Namespace | undefined {
        return own.size === 0
          ? once("texts", undefined, () => inherited().find(({ texts }) => texts)?.texts)
          : undefined;
      },
      element: () =>
        once(
          "element",
          UNKNOWN,
          () =>
            inherited()
              .find(({ element }) => element)
              ?.element?.() ?? UNKNOWN,
        ),
      member: (name) => {
        const origin = own.get(name);
        if (origin) return this.shapeOf(origin, path);
        return once(
          `member ${name}`,
          UNKNOWN,
          () =>
            inherited()
              .map((base) => base.member?.(name))
              .find((found) => found && found !== UNKNOWN) ?? UNKNOWN,
        );
      },
    };
  }

  private ofClass(origin: ClassOrigin, path: string): Shape {
    const isTopLevel = this.project.details(path, "code")?.topLevel.get(origin.name)?.value === origin;
    const known = isTopLevel && akanClass(this, path, origin.name);
    if (known) return known;
    const base = (): Shape => this.shapeOf(origin.base, path).instance?.(NONE) ?? UNKNOWN;
    const instance = this.ofObject(origin.members, () => [base()], path);
    return { instance: () => instance };
  }

  ofExported(exported: Exported, from: string): Shape {
    const place = this.placeOf(from);
    switch (exported.kind) {
      case "declaration":
        return this.remembered(keyOf(exported.path, "", "", exported.name), () =>
          this.ofDeclaration(exported.path, exported.name),
        );
      case "namespace":
        return namespaceOf(this, exported.target, from);
      case "scope-value": {
        const module = place?.scope.path === exported.scope.path ? place.module : undefined;
        return scopeValue(this, { scope: exported.scope, module }, exported.name);
      }
      case "registry": {
        const blank = functionOf(() => modelInstance(this, exported.module, "full"));
        return {
          ...objectOf({ getDefault: () => blank, crystalize: () => blank }),
          symbol: moduleSymbol(exported.module),
        };
      }
      case "components":
        return componentsOf(this, exported.module, from);
      case "framework":
        return frameworkExport(this, place, exported.name);
      default:
        return UNKNOWN;
    }
  }

  private ofDeclaration(path: string, name: string): Shape {
    const known = akanClass(this, path, name);
    if (known) return known;
    const code = this.project.details(path, "code");
    const origin = name === "default" ? code?.defaultExport : code?.topLevel.get(name);
    return origin ? this.shapeOf(origin, path) : UNKNOWN;
  }
}
