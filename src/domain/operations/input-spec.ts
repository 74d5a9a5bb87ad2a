// An operation's inputs are described once. The checks, the TypeScript type, the flags and MCP's schema follow from it.

export interface InputSpec {
  /**
   * A `string` is trimmed and composed, and a `text` is kept exactly. A `label` is a text, or texts by language.
   * `json` is any JSON value, and `object-list` a list of objects that each have the inputs in `fields`.
   */
  type: "string" | "text" | "string-list" | "boolean" | "integer" | "label" | "json" | "object-list";
  description: string;
  required?: boolean;
  allowedValues?: readonly string[];
  fields?: InputSpecs;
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
  "object-list": Spec extends { fields: infer Fields extends InputSpecs } ? InputsOf<Fields>[] : never;
}[Spec["type"]];

type RequiredName<Specs> = {
  [Name in keyof Specs]: Specs[Name] extends { required: true } ? Name : never;
}[keyof Specs];

/** The inputs after they have been checked. */
export type InputsOf<Specs extends InputSpecs> = { -readonly [Name in RequiredName<Specs>]: ValueOf<Specs[Name]> } & {
  -readonly [Name in Exclude<keyof Specs, RequiredName<Specs>>]?: ValueOf<Specs[Name]>;
};

export function required(description: string): { type: "string"; description: string; required: true } {
  return { type: "string", description, required: true };
}

export const APP_INPUT = required("The app or lib. It may be left out where only one fits.");
export const MODULE_INPUT = required("The module's name.");
export const LABEL_INPUT = {
  type: "label",
  description: 'Its label by language, such as {"en":"Size","ko":"크기"}.',
} as const;

export interface ModuleInputs {
  app: string;
  module: string;
}
