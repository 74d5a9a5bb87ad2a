/** Keeps one text for this workspace and this build of the program. It may lose it at any time, and never fails. */
export interface MemoStore {
  /** Undefined where there is none, or it is damaged. */
  load(): string | undefined;
  save(text: string): void;
}
