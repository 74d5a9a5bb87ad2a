export interface Locks {
  /** Takes a lock and returns its release, or undefined while a live process holds it. */
  tryAcquire(name: string): (() => void) | undefined;
  /** Waits for the lock and holds it while `work` runs. */
  exclusively<T>(name: string, work: () => T | Promise<T>): Promise<T>;
  isHeld(name: string): boolean;
}
