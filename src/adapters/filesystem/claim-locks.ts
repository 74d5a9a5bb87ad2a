import type { Files } from "../../application/ports/files";
import type { Locks } from "../../application/ports/locks";
import { ensureIgnoredFolder, LOCKS_FOLDER } from "../../domain/akan/stored-data";
import { Failure } from "../../domain/failure";

const WAIT_LIMIT_MS = 120_000;
/** A claim expires after this long if we cannot tell whether its process is alive. A write takes far less. */
const UNSEEN_OWNER_MS = 30_000;

export interface ProcessTable {
  /** Names this process, and no other that had or will have its id. */
  readonly self: string;
  /** Undefined for a process on the other side of a sandbox, which cannot be seen. */
  isAlive(identity: string): boolean | undefined;
}

/**
 * To take a lock, a process creates a claim file and then lists the folder. It wins if no other live claim is there.
 * Each claim has a unique name, so removing a dead process's claim can never remove a live one.
 */
export class ClaimLocks implements Locks {
  constructor(
    private readonly files: Files,
    private readonly processes: ProcessTable,
  ) {}

  tryAcquire(name: string): (() => void) | undefined {
    ensureIgnoredFolder(this.files, LOCKS_FOLDER);
    const own = `${name}@${this.processes.self}@${Math.random().toString(36).slice(2)}`;
    const release = (): void => this.files.remove(`${LOCKS_FOLDER}/${own}`);
    this.files.create(`${LOCKS_FOLDER}/${own}`, "");
    for (const claim of this.claims(name)) {
      if (claim === own) continue;
      if (this.isLive(claim)) {
        release();
        return undefined;
      }
      this.files.remove(`${LOCKS_FOLDER}/${claim}`);
    }
    return release;
  }

  async exclusively<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    const deadline = Date.now() + WAIT_LIMIT_MS;
    let release = this.tryAcquire(name);
    while (!release) {
      if (Date.now() > deadline) {
        throw new Failure("lock-busy", "Another akan process has been writing to this workspace for two minutes.", {
          next: "Let it finish, then try again.",
        });
      }
      // A random pause, so that two contenders do not meet again.
      await new Promise((resolve) => setTimeout(resolve, 2 + Math.random() * 20));
      release = this.tryAcquire(name);
    }
    try {
      return await work();
    } finally {
      release();
    }
  }

  isHeld(name: string): boolean {
    return this.claims(name).some((claim) => this.isLive(claim));
  }

  private claims(name: string): string[] {
    return this.files.list(LOCKS_FOLDER).flatMap((entry) => (entry.name.startsWith(`${name}@`) ? [entry.name] : []));
  }

  private isLive(claim: string): boolean {
    const filedAt = (): number => this.files.measure(`${LOCKS_FOLDER}/${claim}`)?.writtenAt ?? 0;
    return this.processes.isAlive(claim.split("@")[1] ?? "") ?? Date.now() - filedAt() < UNSEEN_OWNER_MS;
  }
}
