import type { ShelfData } from "../../domain/project/shelf";

/** Keeps named shelves for this workspace and this build of the program. It may lose them at any time, and never fails. */
export interface MemoStore {
  /** Undefined where there is none, or it is damaged. */
  load(name: string): ShelfData | undefined;
  save(name: string, shelf: ShelfData): void;
  remove(name: string): void;
}
