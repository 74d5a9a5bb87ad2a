export interface Span {
  start: number;
  end: number;
}

export interface Named extends Span {
  name: string;
}

/** A bracketed, comma-separated list; its span includes the brackets. */
export interface List<T extends Span = Named> extends Span {
  items: T[];
  /** Spreads and computed keys: members that cannot be named without running the code. */
  opaque: Span[];
}

/** A property; `keyEnd` ends its key as written, quotes included. */
export interface Property extends Named {
  keyEnd: number;
}

/** A function that returns an object, such as `(field) => ({ … })`. */
export interface Builder<T extends Span = Property> {
  start: number;
  /** The first parameter's name, where it is a plain one. */
  parameter?: string;
  /** The first parameter's keys, where it is destructured. */
  destructured?: List<Binding>;
  object: List<T>;
}

/** In `import { a as b }` or `{ a: b }`, `name` is `a` and `local` is `b`. */
export interface Binding extends Named {
  local: string;
  isType?: boolean;
}

export interface Import extends Span {
  source: string;
  sourceSpan: Span;
  isType: boolean;
  defaultName?: string;
  namespace?: string;
  /** Absent where the import has no braces. */
  names?: List<Binding>;
}

export interface TypeName {
  /** As written, such as `String` or `cnst.Plant`. */
  name: string;
  /** How many arrays wrap it. */
  depth: number;
  /** Where the name stands, inside any brackets. */
  span?: Span;
}

export type FieldKind = "field" | "hidden" | "secret" | "visual" | "resolve";

/** Where the parts of `field.secret([Int], { … }).optional()` stand. */
export interface FieldCall {
  callee: Span;
  /** With its brackets. */
  type: Span;
  /** Absent where the options are not an inline object literal. */
  options?: List<Property>;
  optional?: Span;
  /** Where the `field(…)` call itself ends, before any `.optional()`. */
  end: number;
}

export interface Field extends Property {
  kind: FieldKind;
  type: TypeName;
  optional: boolean;
  /** Each option's source text. */
  options?: Record<string, string>;
  /** Where the value of each option stands. */
  optionSpans?: Record<string, Span>;
  call?: FieldCall;
}

export interface ClassOutline extends Named {
  /** The function that the class extends the result of, such as `via` or `serve`. */
  factory?: string;
  body: Span;
  members: ClassMember[];
  /** The keys of the object that the factory is given: a store's state, or what a service is injected with. */
  declaredKeys?: List<Property>;
  /** The function that gives a service what it is injected with. */
  injections?: Builder;
  /** The factory's last arguments spread a lib's classes. */
  extendsLib: boolean;
}

export interface ClassMember extends Named {
  /** The name as written. */
  key: Span;
  isStatic: boolean;
  /** A method that is declared `async`, and is no generator. */
  isAsync?: boolean;
  /** Only for a method. A destructured parameter has an empty name. */
  parameters?: Parameter[];
}

export interface Parameter {
  name: string;
  optional: boolean;
}

/** A top-level declaration. Its span is the whole statement's. */
export interface Declaration extends Named {
  nameStart: number;
  kind: "class" | "function" | "value" | "type";
}

/** One exported name. It is a name of this file's, or of the file that `source` names. */
export interface Export extends Named {
  /** `*` for a namespace, and absent for an expression. */
  local?: string;
  source?: string;
  isType: boolean;
}

/** A class made by `via`. */
export interface ModelClass extends Named {
  bases: string[];
  /** It spreads a lib's classes: `...user.inputs`. */
  extendsLib: boolean;
  builder?: Builder<Field>;
  /** The builder is there but cannot be read, so the class may have more fields. */
  isOpen: boolean;
  lightFields?: List;
}

export interface EnumClass extends Named {
  refName: string;
  values: List;
  /** Enums whose values are spread in. */
  includes: string[];
  /** Some values cannot be read. */
  isOpen: boolean;
}

/** A list of texts, one for each language. */
export interface Translation extends Span {
  size: number;
  /** Each text's span includes its quotes. One that is computed has no `value`. */
  texts: (Span & { value?: string })[];
}

export interface Label extends Property {
  /** The label, then any description, then those of the arguments. */
  translations: Translation[];
  /** Absent where there is no `.arg(…)`. */
  arguments?: Builder<Label>;
}

/** One call of a dictionary's chain; it starts where the call before it ends. */
export interface Stage extends Named {
  /** The first argument of `.enum`. */
  refName?: string;
  typeArgument?: string;
  builder?: Builder<Label>;
  /** The keys of `.error` and `.translate`. */
  entries?: List<Label>;
  /** The texts outside a builder's object: those of `.of`, `.error` and `.translate`. */
  translations: Translation[];
}

export interface Dictionary extends Span {
  /** Undefined where the list cannot be read. */
  languages?: string[];
  /** Where the languages are written, in the call or in a constant. Absent if they cannot be read or none are given. */
  languageList?: List;
  /** Where the arguments of the first call end, at its `)`. */
  argumentsEnd: number;
  extendsLib: boolean;
  stages: Stage[];
}

export interface SignalArgument {
  /** `param`, `search`, `body`, `msg`, `room` or `with`; in a filter, `arg` or `opt`. */
  kind: string;
  name: string;
  /** The name as written. */
  span: Span;
  type?: TypeName;
  optional: boolean;
  /** Its options are spread or computed, so it may be optional all the same. */
  hasUnreadOptions?: boolean;
}

export interface SignalOptions extends Span {
  /** Where the value of each option stands. */
  values: Record<string, Span>;
}

export interface SignalEntry extends Property {
  /** The builder that made it: `init`, `query`, `mutation`, … */
  kind: string;
  returns?: TypeName;
  guards?: string[];
  /** Its options are spread or computed, so it may have guards that cannot be read. */
  hasUnreadOptions: boolean;
  options?: SignalOptions;
  arguments: SignalArgument[];
}

export interface SignalClass extends Named {
  role: "slice" | "endpoint" | "internal";
  /** A slice's guards for the generated endpoints, by key. */
  guards?: Record<string, string[]>;
  /** Where the value of each key of `guards` stands. */
  guardSpans: Record<string, Span>;
  /** A slice's options or guards are spread or computed, so more keys may have guards. */
  hasUnreadGuards: boolean;
  options?: SignalOptions;
  /** It spreads a lib's classes: `...user.endpoints`. */
  extendsLib: boolean;
  builder?: Builder<SignalEntry>;
}

export interface Filter extends Property {
  arguments: SignalArgument[];
}

/** A class made by `from`. */
export interface FilterClass extends Named {
  extendsLib: boolean;
  builder?: Builder;
  queries?: List<Filter>;
  sorts?: List<Property>;
  /** Some queries or sorts cannot be read. */
  isOpen: boolean;
}

export interface Recipe extends Named {
  /** The classes of `base`. */
  classes: string[];
  variants: { name: string; values: string[]; defaultValue?: string }[];
  /** The first line of its comment. */
  summary?: string;
}

export interface Outline {
  /** Where the hashbang and directives end. */
  prologueEnd: number;
  /** Such as `use client`. One that follows other code has no effect, and is not here. */
  directives: Named[];
  imports: Import[];
  declarations: Declaration[];
  exports: Export[];
  /** Sources of `export * from`. */
  starSources: string[];
  /** Sources of `export … from`. */
  reexports: (Named & { isType: boolean })[];
  classes: ClassOutline[];
  models: ModelClass[];
  enums: EnumClass[];
  dictionary?: Dictionary;
  signals: SignalClass[];
  filters?: FilterClass;
  recipes: Recipe[];
}

/** A value known without running the code. */
export type StaticValue = Span &
  (
    | { kind: "literal"; value: string | number | boolean | null }
    | { kind: "array"; items: StaticValue[] }
    | { kind: "object"; entries: Record<string, StaticValue>; isOpen: boolean }
    | { kind: "unknown" }
  );

export interface JsxElement extends Named {
  /** Where its closing tag starts; absent where it closes itself. */
  closingStart?: number;
  /** Child elements and expressions. */
  children: Span[];
  attributes: Named[];
  /** It is a child of another element, and not the value of an expression. */
  isChild: boolean;
}

export interface Component extends Named {
  /** The names that its first parameter destructures. */
  props: Binding[];
  /** The span of the function's body, which is a block or an expression. */
  body: Span & { isBlock: boolean };
  /** Top-level `const` declarations of the body: what each binds, and the callee that it takes it from. */
  locals: (Span & { name?: string; destructured?: List<Binding>; callee?: string })[];
  /** What it finally returns. */
  root?: JsxElement;
}

/** The classes that one `className` always holds, and those of each conditional branch. */
export interface ClassNameUse extends Span {
  always: string[];
  branches: string[][];
}
