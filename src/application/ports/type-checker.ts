import type { CompilerError } from "../../domain/types/compiler-error";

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
  /** The layer may lie on the disk as the last request saw it, so that an earlier answer can be given again. */
  isDiskUnchanged?: boolean;
}

/**
 * The TypeScript compiler. It starts with the first request and stays warm, and never keeps this process alive.
 * Each request sees the disk as it is then. A compiler that cannot run is a `Failure` with the code `types-unavailable`.
 */
export interface TypeChecker {
  /** The errors in the folders' files, or in `only` those of them, and the errors of their configuration. */
  errors(request: ErrorsRequest): Promise<CompilerError[]>;
  /** Frees the compiler's memory. A later request starts it again. */
  stop(): void;
}
