import type { CompilerError } from "../../domain/types/compiler-error";
import type { MemberSurvey } from "../../domain/types/member-survey";

/** Texts that stand in for the disk's, by workspace path. Undefined is an absent file. */
export type TextLayer = ReadonlyMap<string, string | undefined>;

export interface TypeRequest {
  /** Apps, libs or packages. Each is compiled by its own `tsconfig.json`, or else by the workspace's. */
  folders: readonly string[];
  layer?: TextLayer;
  signal?: AbortSignal;
}

export interface ErrorsRequest extends TypeRequest {
  only?: readonly string[];
  /** The disk has not changed since the last request, so a cached answer for this layer may be reused. */
  isDiskUnchanged?: boolean;
}

export interface MembersRequest extends TypeRequest {
  name: string;
  /** Files, or folders with all that the compiler reads in them. */
  only: readonly string[];
  except: readonly string[];
}

/**
 * The TypeScript compiler. It starts with the first request and stays warm, and never keeps this process alive.
 * Each request sees the disk as it is then. A compiler that cannot run is a `Failure` with the code `types-unavailable`.
 */
export interface TypeChecker {
  /** The errors in the folders' files and configuration. `only` limits which files are checked. */
  errors(request: ErrorsRequest): Promise<CompilerError[]>;
  /** Where the files in `only` mention the property `name`, and between which types its values flow. */
  members(request: MembersRequest): Promise<MemberSurvey>;
  /** Frees the compiler's memory. A later request starts it again. */
  stop(): void;
}
