/** One file's expected and new text; undefined is an absent file. */
export interface FileChange {
  path: string;
  before?: string;
  after?: string;
}

export type ChangeSet = readonly FileChange[];

export interface ChangedFile {
  path: string;
  action: "create" | "modify" | "remove" | "sync";
  reason: string;
}

export function invert({ path, before, after }: FileChange): FileChange {
  return { path, before: after, after: before };
}

export function actionOf({ before, after }: FileChange): "create" | "modify" | "remove" {
  return before === undefined ? "create" : after === undefined ? "remove" : "modify";
}

/** One change for each file, from its first old text to its last new one. */
export function combine(changes: ChangeSet): FileChange[] {
  const byPath = new Map<string, FileChange>();
  for (const change of changes)
    byPath.set(change.path, { ...(byPath.get(change.path) ?? change), after: change.after });
  return [...byPath.values()].filter(({ before, after }) => before !== after);
}

/** `apply-20270102173328-k3x9qa`. */
export function makeRunId(prefix: string, now: Date, random: number): string {
  const time = now.toISOString().replace(/\D/g, "").slice(0, 14);
  return `${prefix}-${time}-${Math.floor(random * 36 ** 6)
    .toString(36)
    .padStart(6, "0")}`;
}

export function isRunId(text: string): boolean {
  return /^[a-z][a-z-]*-\d{14}-[a-z0-9]{6}$/.test(text);
}
