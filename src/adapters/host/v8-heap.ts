import type { Heap } from "../../application/ports/heap";

/** By default V8 lets a heap grow to four times what is in use. Its flags hold for the whole process. */
export class V8Heap implements Heap {
  private isSmall = false;

  keepSmall(): void {
    if (this.isSmall || process.versions.bun) return;
    this.isSmall = true;
    const { setFlagsFromString } = process.getBuiltinModule("node:v8");
    setFlagsFromString("--heap-growing-percent=35");
    // The flag is reset before the code cache is saved, since V8 accepts a cache only under the same flags.
    process.prependListener("exit", () => setFlagsFromString("--heap-growing-percent=0"));
  }
}
