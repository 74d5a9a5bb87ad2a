import { Failure } from "../../domain/failure";

const CAUSES: Record<string, string> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  ELOOP: "its symbolic links form a loop",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a part of its path is not a folder",
  ENAMETOOLONG: "its name is too long",
  ERR_INVALID_ARG_VALUE: "its name is not valid",
};

export function errorCode(error: unknown): string {
  return (error as { code?: string } | undefined)?.code ?? "";
}

export function isAbsence(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(errorCode(error));
}

export function fileFailure(verb: "read" | "write", path: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const cause = CAUSES[errorCode(error)] ?? (errorCode(error) || String(error));
  return new Failure(`file-${verb}-failed`, `Cannot ${verb} ${path || "."}: ${cause}.`, { path });
}
