import { attempt, Failure } from "../../domain/failure";

/** One text of a file, with what was computed from it. */
export class LoadedFile {
  private readonly derived = new Map<string, unknown>();

  constructor(readonly text: string) {}

  has(key: string): boolean {
    return this.derived.has(key);
  }

  derive<T>(key: string, compute: (text: string) => T): T {
    let value = this.derived.get(key);
    if (value === undefined && !this.derived.has(key)) {
      value = attempt(() => compute(this.text));
      this.derived.set(key, value);
    }
    if (value instanceof Failure) throw value;
    return value as T;
  }
}
