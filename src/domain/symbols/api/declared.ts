// What one module gives to the API, as it is kept between runs: names, positions and digests.

import type { ModuleKind } from "../../akan/conventions";
import type { ClassRole } from "../../akan/model";
import type { FieldKind } from "../../syntax/outline";
import type { At } from "../location";

/** A type as it is declared, whatever name a file imports it under. */
export interface ApiType {
  /** A base type, or the class as it is declared. */
  name: string;
  /** How many arrays wrap it. */
  depth: number;
  /** The type is a Map, and the other members describe its values. */
  isMap?: true;
  /** For a model or a scalar: its module, and which of its classes this is. */
  model?: { name: string; folder: string; role: ClassRole; isScalar: boolean };
  /** For an enum. */
  enum?: { refName: string; file: string; values: string[] };
  /** The model that an `ID` points to. */
  ref?: { name: string; folder: string };
}

export interface ApiGuard {
  name: string;
  /** Where it is declared. The framework's guards have none. */
  at?: At;
  /** A digest of the guard's code. */
  digest?: string;
  /** It is an expression, or hidden in spread options, so only running the code would tell whom it admits. */
  isUnread?: true;
}

export interface ApiArgument {
  name: string;
  /** `param`, `search`, `body`, `msg` or `room`. */
  kind: string;
  type: ApiType;
  optional: boolean;
}

export interface DeclaredEndpoint {
  name: string;
  kind: string;
  args: ApiArgument[];
  returns?: ApiType;
  isNullable?: true;
  guards: ApiGuard[];
  /** The `.with` values that only a signed-in caller has. */
  signIn?: string[];
  /** A digest of the options that change its URL or its method. */
  route?: string;
  at: At;
}

export interface ApiField {
  name: string;
  type: ApiType;
  kind: FieldKind;
  declaredIn: string;
  optional?: true;
  hasDefault?: true;
  isInput?: true;
  isLight?: true;
  /** The options `min`, `max`, `minlength` and `maxlength`, where they are plain numbers. */
  bounds?: Record<string, number>;
  at: At;
}

/** The guards of the generated endpoints. A key that is `false` means that its endpoints are not mounted. */
export interface GeneratedGuards {
  byKey: Record<string, { guards: ApiGuard[] | false; at: At }>;
  /** A placeholder guard, set where some keys cannot be read. */
  unread?: ApiGuard;
  route?: string;
  at: At;
}

/** One module's part of the API, including what it inherits from a lib's module. */
export interface ModuleApi {
  name: string;
  kind: ModuleKind;
  folder: string;
  at: At;
  /** The start of its signal file, where it has one. */
  signalAt?: At;
  /** The folders of the libs' modules that give it fields. */
  extends: string[];
  fields: ApiField[];
  insight: ApiField[];
  generated?: GeneratedGuards;
  slices: DeclaredEndpoint[];
  endpoints: DeclaredEndpoint[];
  /** Code that may declare more than can be read. */
  unread: { what: "fields" | "endpoints"; at: At; digest?: string }[];
  /** The files that could not be read at all. */
  unreadable: string[];
}
