export interface GrepRequest {
  pattern: string;
  glob?: string;
  ignoreCase?: boolean;
  literal?: boolean;
  context?: number;
}

export interface GrepLine {
  path: string;
  line: number;
  text: string;
  isMatch: boolean;
}

/** Paths are relative to the workspace. Links, git-ignored and secret files are not searched. A visitor ends the search with false. */
export interface Search {
  grep(path: string, request: GrepRequest, signal: AbortSignal, visit: (line: GrepLine) => boolean): Promise<void>;
  /** A glob without a slash matches a name at any depth. */
  find(folder: string, glob: string, signal: AbortSignal, visit: (path: string) => boolean): Promise<void>;
  /** The files that hold a text. This search alone covers what git ignores, though not packages or other tools' caches. */
  filesHolding(text: string): Promise<string[]>;
}
