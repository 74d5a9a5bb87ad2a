// What the syntax adapter makes of a source file: plain data, with offsets in UTF-16 units.
import { Failure } from "../failure";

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

/** `name` as its source calls it, and `local` as this file does. */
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
}

export type FieldKind = "field" | "hidden" | "secret" | "visual" | "resolve";

export interface Field extends Property {
  kind: FieldKind;
  type: TypeName;
  optional: boolean;
  /** Each option's source text. */
  options?: Record<string, string>;
}

export interface ClassOutline extends Named {
  /** The function that the class extends the result of, such as `via` or `serve`. */
  factory?: string;
  body: Span;
  members: Named[];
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
}

export interface Label extends Property {
  translations: Translation[];
}

/** One call of a dictionary's chain; it starts where the call before it ends. */
export interface Stage extends Named {
  /** The first argument of `.enum`. */
  refName?: string;
  typeArgument?: string;
  builder?: Builder<Label>;
  /** Those outside a builder's object: `.of`, `.error` and `.translate`. */
  translations: Translation[];
}

export interface Dictionary extends Span {
  /** Undefined where the list cannot be read. */
  languages?: string[];
  extendsLib: boolean;
  stages: Stage[];
}

export interface SignalArgument {
  /** `param`, `search`, `body`, `msg`, `room` or `with`. */
  kind: string;
  name: string;
  type?: TypeName;
  optional: boolean;
}

export interface SignalEntry extends Property {
  /** The builder that made it: `init`, `query`, `mutation`, … */
  kind: string;
  returns?: TypeName;
  guards?: string[];
  arguments: SignalArgument[];
}

export interface SignalClass extends Named {
  role: "slice" | "endpoint" | "internal";
  /** A slice's guards for the generated endpoints, by key. */
  guards?: Record<string, string[]>;
  /** It spreads a lib's classes: `...user.endpoints`. */
  extendsLib: boolean;
  builder?: Builder<SignalEntry>;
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
  imports: Import[];
  /** Sources of `export … from`. */
  reexports: Named[];
  /** Undefined where `export *` hides some. */
  exportedNames?: string[];
  classes: ClassOutline[];
  models: ModelClass[];
  enums: EnumClass[];
  dictionary?: Dictionary;
  signals: SignalClass[];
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

/** Where a name's value comes from, as far as the file itself says. */
export interface Origin {
  /** A dotted path such as `st.use.plantForm()`. A typed start is in angle brackets, and `[]` is an element. */
  expression?: string;
  /** A declared type such as `cnst.Plant`; for `this`, the class. */
  type?: string;
}

/** One use of a word in the code. */
export interface Reference extends Named {
  /**
   * `member` is `a.name`, `key` is `{ name: … }`, `pattern` is `const { name } = a`,
   * `variable` is a use of a binding, and `string` is a whole string or a part of a template.
   */
  kind: "member" | "key" | "pattern" | "variable" | "string";
  shorthand?: boolean;
  /** The object of a member or a pattern. */
  owner?: Origin;
  /** The calls and keys around a key or a string, innermost first, such as `["this.set()", "ripen:"]`. */
  enclosing?: string[];
  /** The property or array element that it is, or is the key of, with the list that holds it. */
  item?: { span: Span; list: List<Span> };
}

/** The classes that one `className` always holds, and those of each conditional branch. */
export interface ClassNameUse extends Span {
  always: string[];
  branches: string[][];
}

/** The parts of a file that few callers need, each read on demand. */
export interface Details {
  /** What it imports from, or exports from. */
  sources: string[];
  comments: Span[];
  references: Reference[];
  elements: JsxElement[];
  classNames: ClassNameUse[];
  components: Component[];
  defaultExport: StaticValue;
  /** Keyed string values anywhere in the file: `password: "…"` and `const password = "…"`. */
  keyedStrings: { key: string; value: string }[];
}

/** Both calls throw a `SyntaxFailure` for text that does not parse. */
export interface SourceParser {
  outline(path: string, text: string): Outline;
  details<Part extends keyof Details>(path: string, text: string, part: Part): Details[Part];
}

export class SyntaxFailure extends Failure {
  constructor(
    path: string,
    readonly reason: string,
    readonly range: Span,
  ) {
    super("source-syntax", `${path} does not parse: ${reason}`, { path, next: "Fix the syntax error first." });
  }
}
