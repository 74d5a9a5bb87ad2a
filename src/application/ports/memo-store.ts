/** Keeps named texts for this workspace and this build of the program. It may lose them at any time, and never fails. */
export interface MemoStore {
  /** Undefined where there is none, or it is damaged. */
  load(name: string): string | undefined;
  save(name: string, text: string): void;
}
