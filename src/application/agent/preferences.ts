import { EFFORTS, type Effort } from "../../domain/agent/model";
import { attempt, Failure } from "../../domain/failure";
import { type JsonObject, stringAt } from "../../domain/json";
import type { Files } from "../ports/files";
import type { JsonReader } from "../ports/formats";
import { readJsonFile, writeJsonFile } from "./settings";

const FILE = "preferences.json";

export interface Preferred {
  /** `provider/id`. */
  model?: string;
  effort?: Effort;
}

/** The model and effort that the user last picked, with which a new conversation starts. */
export class Preferences {
  constructor(
    private readonly home: Files,
    private readonly json: JsonReader,
  ) {}

  read(): Preferred {
    const stored = this.stored();
    return { model: stringAt(stored, "model"), effort: EFFORTS.find((effort) => effort === stored.effort) };
  }

  remember(preferred: Preferred): void {
    writeJsonFile(this.home, FILE, { ...this.stored(), ...preferred });
  }

  /** Only this program writes the file, and a damaged one costs no more than picking again. */
  private stored(): JsonObject {
    const stored = attempt(() => readJsonFile(this.json, this.home, FILE));
    return stored instanceof Failure ? {} : (stored ?? {});
  }
}
