import { objectAt } from "../../../domain/json";
import type { Files } from "../../ports/files";
import type { JsonReader } from "../../ports/formats";
import { readJsonFile, setEntry, TRUST_FILE } from "../settings";

const TRUST_KEY = "akanKitUnconfinedShell";

/**
 * Remembers the answer "always in this workspace" to commands without a sandbox.
 * It is stored in the user's home folder, so that a workspace cannot trust itself.
 */
export class ShellTrust {
  constructor(
    private readonly workspace: string,
    private readonly home: Files,
    private readonly json: JsonReader,
  ) {}

  isGiven(): boolean {
    return objectAt(readJsonFile(this.json, this.home, TRUST_FILE), TRUST_KEY)[this.workspace] === true;
  }

  give(): void {
    setEntry(this.json, this.home, TRUST_FILE, TRUST_KEY, { [this.workspace]: true });
  }
}
