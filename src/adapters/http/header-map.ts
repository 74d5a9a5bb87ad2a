type Pair = [name: string, value: string];

/** The Fetch API's `Headers`, without the cost: Node's own loads the whole of undici when it is first named. */
export class HeaderMap implements Iterable<Pair> {
  private readonly byName = new Map<string, string[]>();

  constructor(init: RequestInit["headers"] | HeaderMap = []) {
    for (const [name = "", value = ""] of Symbol.iterator in init ? init : Object.entries(init)) {
      this.append(name, String(value));
    }
  }

  append(name: string, value: string): void {
    const key = name.toLowerCase();
    this.byName.set(key, [...(this.byName.get(key) ?? []), String(value).trim()]);
  }

  set(name: string, value: string): void {
    this.delete(name);
    this.append(name, value);
  }

  delete(name: string): void {
    this.byName.delete(name.toLowerCase());
  }

  get(name: string): string | null {
    return this.byName.get(name.toLowerCase())?.join(", ") ?? null;
  }

  has(name: string): boolean {
    return this.byName.has(name.toLowerCase());
  }

  getSetCookie(): string[] {
    return [...(this.byName.get("set-cookie") ?? [])];
  }

  forEach(visit: (value: string, name: string, headers: this) => void): void {
    for (const [name, value] of this) visit(value, name, this);
  }

  keys(): Iterable<string> {
    return this.byName.keys();
  }

  *values(): Iterable<string> {
    for (const [, value] of this) yield value;
  }

  *entries(): IterableIterator<Pair> {
    for (const [name, values] of this.byName) yield [name, values.join(", ")];
  }

  [Symbol.iterator](): IterableIterator<Pair> {
    return this.entries();
  }
}

// For esbuild's `inject`, which puts this class where the bundled SDKs name the global.
export { HeaderMap as Headers };
