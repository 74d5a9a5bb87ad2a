import type { CompilerError } from "./compiler-error";
import type { MemberSurvey } from "./member-survey";

export interface CompilerRequest {
  folders: readonly string[];
  /** Texts that stand in for the disk's. Undefined is an absent file. */
  layer: ReadonlyMap<string, string | undefined>;
  only: readonly string[];
}

/** What an operation may ask of the compiler. One that cannot run is a `Failure` with the code `types-unavailable`. */
export interface Compiler {
  errors(request: CompilerRequest): Promise<CompilerError[]>;
  /** `only` may name folders too. */
  members(request: CompilerRequest & { name: string; except: readonly string[] }): Promise<MemberSurvey>;
}
