// What the index knows of a value. A shape reads the project lazily, so it must not be kept in a query's answer.

import type { ClassRole } from "../akan/model";
import type { Module } from "../akan/module";
import type { AkanSymbol } from "./declarations";
import type { Link } from "./links";

export type NamespaceKind =
  | "export"
  /** A member of a model's instance. */
  | "property"
  /** A field's name in a query, an index or a setter. */
  | "field-path"
  | "enum-value"
  | "label-key"
  | "error-key"
  | "fetch"
  | "state"
  | "action"
  | "method"
  | "slice"
  | "bundle"
  | "component"
  /** Holds no name of the workspace's. */
  | "other";

export interface Found {
  links: readonly Link[];
  /** The name is surely not there. A field that the Light class leaves out has its link all the same. */
  isMissing?: boolean;
}

/** The name exists, but the workspace does not declare it. */
export const KNOWN: Found = { links: [] };
export const MISSING: Found = { links: [], isMissing: true };

/** The names that may stand in one place. */
export interface Namespace {
  kind: NamespaceKind;
  /** For messages, such as `LightPlant` or `st.do`. */
  title: string;
  /** The members of a form, which holds what a user has typed and not what the server has sent. */
  isForm?: boolean;
  /** Undefined where it cannot tell. */
  find(name: string): Found | undefined;
  /** The names worth suggesting for the text that has been written so far. */
  names(written: string): string[];
}

/** The arguments of a call, each worked out when it is asked for. */
export type Arguments = (index: number) => Shape;

/** What is known of a value. An absent property means that nothing is known about that aspect of it. */
export interface Shape {
  /** The model, the enum, the guard or the component that this value is. */
  symbol?: AkanSymbol;
  /** Equal for values that have the same members. */
  identity?: string;
  /** The string that it is. */
  text?: string;
  /** The strings that it can be. */
  texts?: Namespace;
  members?: Namespace;
  /** Set where it is an instance of a model. `isWhole` means that a literal for it must have every required field. */
  model?: { module: Module; role: ModelRole; isWhole: boolean };
  member?(name: string): Shape;
  element?(): Shape;
  result?(given: Arguments): Shape;
  parameter?(index: number, given: Arguments): Shape;
  receiver?(): Shape;
  instance?(typeArguments: Arguments): Shape;
}

export type ModelRole = ClassRole | "document";

export const UNKNOWN: Shape = {};
/** Null or undefined, which adds nothing to a union. */
export const NOTHING: Shape = {};

export const NO_NAMES: Namespace = { kind: "other", title: "", find: () => KNOWN, names: () => [] };

/** A primitive, such as a number or a string. Unlike with `LITERAL`, a string in such a place may name a symbol. */
export const PLAIN: Shape = { identity: "plain", members: NO_NAMES };
/** Data or an option's value. A string in such a place surely names no symbol. */
export const LITERAL: Shape = { identity: "plain", members: NO_NAMES, texts: NO_NAMES };

export function functionOf(result: () => Shape, parameter?: Shape["parameter"]): Shape {
  return { result, parameter };
}

/** A function whose first argument is known. */
export function taking(first: () => Shape, result: () => Shape = () => UNKNOWN): Shape {
  return { result, parameter: (index) => (index === 0 ? first() : UNKNOWN) };
}

export function objectOf(members: Readonly<Record<string, () => Shape>>): Shape {
  return { member: (name) => (Object.hasOwn(members, name) ? members[name]?.() : undefined) ?? UNKNOWN };
}

function lenient(namespace: Namespace | undefined): Namespace | undefined {
  return namespace && { ...namespace, find: (name) => unlessMissing(namespace.find(name)) };
}

function unlessMissing(found: Found | undefined): Found | undefined {
  return found?.isMissing ? { links: found.links } : found;
}

/** The same value, where it may have more or fewer members than its type says. */
export function loosened(shape: Shape): Shape {
  const { member, element, model } = shape;
  if (!shape.members && !member && !shape.texts) return shape;
  return {
    ...shape,
    members: lenient(shape.members),
    texts: lenient(shape.texts),
    model: model && { ...model, isWhole: false },
    member: member && ((name) => loosened(member(name))),
    element: element && (() => loosened(element())),
  };
}

/** A value that is one of several is known only where all agree. */
export function either(options: readonly Shape[]): Shape {
  const [first = NOTHING, ...rest] = options.filter((option) => option !== NOTHING);
  if (rest.every((option) => option === first)) return first;
  if (first.identity === undefined || rest.some(({ identity }) => identity !== first.identity)) return UNKNOWN;
  if (first.identity === "plain") return PLAIN;
  return rest.every(({ model }) => model?.role === first.model?.role) ? first : loosened(first);
}
