// An operation's inputs are described once. The checks, the TypeScript type, the flags and MCP's schema follow from it.

export interface InputSpec {
  /**
   * A `string` is trimmed and composed, and a `text` is kept exactly. A `label` is a text, or texts by language.
   * `json` is any JSON value, an `object` has any keys, and each item of an `object-list` has the inputs in `fields`.
   */
  type: "string" | "text" | "string-list" | "boolean" | "integer" | "label" | "json" | "object" | "object-list";
  description: string;
  required?: boolean;
  allowedValues?: readonly string[];
  fields?: InputSpecs;
  /** It names something that does not exist yet, so `app` cannot be inferred from it. */
  isNew?: boolean;
  cli?: FlagSpec;
}

/** How an input is given on the command line, where that is more than `--its-name <value>`. */
export interface FlagSpec {
  /** `f` for `-f`. A letter stands for one input's name in all workflows, and `o` and `w` are taken. */
  letter?: string;
  /** Another name for the flag, such as `arg` for the input `args`. */
  flag?: string;
  /** The one-step command also takes it as a bare argument, at this place (from 0) and shown under this name. */
  argument?: { place: number; name: string };
  /**
   * For an object list: the fields that one flag gives, joined by colons. With `["name", "type"]`, `reason:String` is
   * one item. Where the items have the field `optional`, a closing `?` sets it.
   */
  shorthand?: readonly string[];
  /** The one-step command's value where the flag is absent. */
  fallback?: string;
}

export type InputSpecs = Readonly<Record<string, InputSpec>>;

export type LabelInput = string | Record<string, string>;

type Word<Spec> = Spec extends { allowedValues: readonly (infer Allowed)[] } ? Allowed : string;

type ValueOf<Spec extends InputSpec> = {
  string: Word<Spec>;
  text: string;
  "string-list": Word<Spec>[];
  boolean: boolean;
  integer: number;
  label: LabelInput;
  json: unknown;
  object: Record<string, unknown>;
  "object-list": Spec extends { fields: infer Fields extends InputSpecs } ? InputsOf<Fields>[] : never;
}[Spec["type"]];

type RequiredName<Specs> = {
  [Name in keyof Specs]: Specs[Name] extends { required: true } ? Name : never;
}[keyof Specs];

/** The inputs after they have been checked. */
export type InputsOf<Specs extends InputSpecs> = { -readonly [Name in RequiredName<Specs>]: ValueOf<Specs[Name]> } & {
  -readonly [Name in Exclude<keyof Specs, RequiredName<Specs>>]?: ValueOf<Specs[Name]>;
};

export function required(
  description: string,
  cli?: FlagSpec,
): { type: "string"; description: string; required: true; cli?: FlagSpec } {
  return { type: "string", description, required: true, cli };
}

export const APP_INPUT = required("The app or lib. It may be left out where only one fits.", { letter: "a" });
export const MODULE_INPUT = required("The module's name.", { letter: "m" });
export const FIELD_INPUT = required("The field's name.", { letter: "f" });
export const TO_INPUT = required("Its new name.", { letter: "x" });

/** For the commands of the form `akan create-module <name> [sys]`. */
export const SYS_INPUT = { ...APP_INPUT, cli: { letter: "a", argument: { place: 1, name: "sys" } } } as const;

export function newName(letter?: string): ReturnType<typeof required> & { isNew: true } {
  return { ...required("Its name, in camelCase.", { letter, argument: { place: 0, name: "name" } }), isNew: true };
}

export const LABEL_INPUT = {
  type: "label",
  description: 'Its label by language, such as {"en":"Size","ko":"크기"}.',
} as const;

export interface ModuleInputs {
  app: string;
  module: string;
}
