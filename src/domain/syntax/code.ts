// How each value in a file's code is reached. It is read from that file alone; the symbol index gives it meaning.
import type { Named } from "./outline";

/** A name in a lexical scope. A value and a type of one name share it. */
export interface BindingOrigin {
  kind: "binding";
  name: string;
  isTopLevel: boolean;
  /** Absent for a name that is only a type. */
  value?: Origin;
  /** For an alias, an interface or a type parameter: the type, given as a value of that type. */
  type?: Origin;
  /** Tested with `in` or `instanceof`, so it may have more members than its declared type. */
  isNarrowed?: boolean;
}

export interface ObjectOrigin {
  kind: "object";
  members: Map<string, Origin>;
  /** What it spreads or extends. */
  bases: Origin[];
}

export interface ClassOrigin {
  kind: "class";
  name: string;
  base: Origin;
  members: Map<string, Origin>;
}

export interface FunctionOrigin {
  kind: "function";
  parameters: Origin[];
  result: Origin;
}

export interface CallOrigin {
  kind: "result";
  of: Origin;
  arguments: Origin[];
  /** An argument is spread, so their number is not known. */
  hasSpread?: boolean;
  isAwaited?: boolean;
}

/**
 * A value, told by how it is reached. The same terms say what a place expects: the first argument of `f(…)` is
 * `parameter` 0 of `f`, and a key in it is a `member` of that. A type stands for a value that has it.
 */
export type Origin =
  /** `plain` is a number, a string or the like. `nothing` is null, undefined or an empty list. */
  | { kind: "unknown" | "plain" | "nothing" }
  /** The value of an HTML attribute, which names nothing of the workspace's. */
  | { kind: "markup" }
  | { kind: "text"; value: string }
  /** `name` is `*` for a namespace. */
  | { kind: "import"; source: string; name: string }
  | { kind: "global"; name: string }
  | { kind: "member"; of: Origin; name: string }
  /** `receiver` is the `this` of a function, and `key` any of an object's keys. */
  | { kind: "element" | "receiver" | "key"; of: Origin }
  | { kind: "parameter"; of: Origin; index: number; arguments: Origin[] }
  | { kind: "instance"; of: Origin; typeArguments: Origin[] }
  | { kind: "list"; element: Origin }
  | { kind: "either"; options: Origin[] }
  | BindingOrigin
  | ObjectOrigin
  | ClassOrigin
  | FunctionOrigin
  | CallOrigin;

export const UNKNOWN_ORIGIN: Origin = { kind: "unknown" };

/** One word of the code. The span of a string leaves out its quotes. */
export interface Reference extends Named {
  /**
   * `member` is `a.name`, `key` is `{ name: … }`, `pattern` is `const { name } = a`, and `attribute` is a JSX prop.
   * `variable` is a use of a top-level or a global name, or a `this` that nothing binds.
   * `template` is a whole template with holes, and `fragment`
   * one of its texts. `object` is a whole object literal, and has no name.
   */
  kind: "member" | "key" | "pattern" | "attribute" | "variable" | "string" | "template" | "fragment" | "object";
  /** The object that a member or a pattern is taken from, or a variable's value. Otherwise, what the place expects. */
  owner: Origin;
  /** The value of an attribute or an object, or the holes of a template as the options of an `either`. */
  value: Origin | undefined;
  /** `shorthand` is `{ name }`. `type` is a use in a type, and `called` one that is called or rendered. */
  form: "plain" | "shorthand" | "type" | "called";
  /** The call of a member, as in `a.name(…)`. */
  call: CallOrigin | undefined;
}

/** Stands for each `${…}` in the name of a `template` reference. */
export const HOLE = "\0";

export interface Code {
  /** In source order. A dictionary has only its variables, since its outline has the rest. */
  references: Reference[];
  topLevel: ReadonlyMap<string, BindingOrigin>;
  defaultExport?: Origin;
}
