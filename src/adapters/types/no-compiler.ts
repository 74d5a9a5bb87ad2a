import type { TypeChecker } from "../../application/ports/type-checker";
import { Failure } from "../../domain/failure";

export function typesUnavailable(cause: string, next?: string): Failure {
  return new Failure("types-unavailable", `The type check cannot run: ${cause}`, { next });
}

function refuse(): Promise<never> {
  return Promise.reject(typesUnavailable("the compiler reads the real disk, and this workspace is not on it."));
}

/** For a workspace on a stand-in for `node:fs`. */
export const noCompiler: TypeChecker = { errors: refuse, members: refuse, stop: () => undefined };
