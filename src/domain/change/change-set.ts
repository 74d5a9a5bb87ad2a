/** One file's expected and new text, or other content; undefined is an absent file. */
export interface FileChange<Content = string> {
  path: string;
  before?: Content;
  after?: Content;
}

/** What lay at a path, exactly: a link, or a file's mode and the id of its bytes in the checkpoint store. */
export type KeptFile = { kind: "file"; id: string; mode: number } | { kind: "link"; target: string };

/** A change that may concern any bytes, a mode or a link. Its path is taken as it is, and no link in it is followed. */
export type ExactChange = FileChange<KeptFile>;

export type AnyChange = FileChange | ExactChange;

export type ChangeSet = readonly FileChange[];

export interface ChangedFile {
  path: string;
  action: "create" | "modify" | "remove" | "sync";
  reason: string;
}

export function isExact(change: AnyChange): change is ExactChange {
  return typeof (change.before ?? change.after) === "object";
}

export function textChanges(changes: readonly AnyChange[]): FileChange[] {
  return changes.filter((change): change is FileChange => !isExact(change));
}

export function isSameFile(a: KeptFile | undefined, b: KeptFile | undefined): boolean {
  if (a?.kind === "file" && b?.kind === "file") return a.id === b.id && a.mode === b.mode;
  return a?.kind === "link" && b?.kind === "link" ? a.target === b.target : a === b;
}

export function invert<Change extends AnyChange>(change: Change): Change {
  return { ...change, before: change.after, after: change.before };
}

export function actionOf({ before, after }: AnyChange): "create" | "modify" | "remove" {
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
