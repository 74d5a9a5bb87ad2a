import type { Project } from "../project/project";

/** A place in a file. Lines and columns count from 1. */
export interface At {
  file: string;
  line: number;
  column: number;
}

export function locate(project: Project, file: string, offset: number): At {
  const { line = 1, column = 1 } = project.positionAt(file, offset) ?? {};
  return { file, line, column };
}
