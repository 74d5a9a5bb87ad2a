// What the compiler knows about all properties of one name. Offsets are in the text without its BOM.

export interface CodePlace {
  path: string;
  start: number;
}

/** One declaration of the property. */
export interface Member extends CodePlace {
  /**
   * `type` is in an interface or a type literal, `literal` in an object literal, and `class` anywhere else in the
   * workspace. `package` is declared in a package, and its path is empty.
   */
  kind: "type" | "literal" | "class" | "package";
}

/** One place where the name is written as a property's. */
export interface MemberWord extends CodePlace {
  /** As in `{ name }`, where it is a variable too. */
  isShorthand: boolean;
  /** `declared` shapes a type that other code may use. `filled` gives a value to a member that is declared elsewhere. */
  role: "declared" | "filled" | "read";
  /** None where it is read from an untyped value. */
  members: Member[];
}

/** One place where a value that has the property takes on another type. */
export interface MemberFlow extends CodePlace {
  end: number;
  /**
   * - `assigned`: both types have the property.
   * - `implemented`: a class promises the interface.
   * - `received` and `sent`: the data comes from a call that can only claim its type, such as `JSON.parse`, or goes to
   *   a package's function that takes anything.
   * - `untyped`: it comes from or goes to another value that has no type.
   * - `passed`: it is handed on as it is. This is told only for a file that receives some.
   */
  kind: "assigned" | "implemented" | "received" | "sent" | "untyped" | "passed";
  /** It is an argument of a function that is known only by its signature. */
  isToSignature?: boolean;
  from: Member[];
  to: Member[];
}

export interface MemberSurvey {
  words: MemberWord[];
  flows: MemberFlow[];
}
