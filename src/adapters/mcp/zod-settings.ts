import { config } from "zod/v4/core";

/**
 * Zod writes and compiles a parser for each schema that it first meets, which a server's few messages never pay back.
 * A schema reads this setting as it is made, so call this before the SDK loads.
 */
export function parseWithoutCompiling(): void {
  config({ jitless: true });
}
