import type { Hasher } from "../../application/ports/formats";

/** Loading `node:crypto` takes a few milliseconds, and most runs never need it. */
export const sha256Hasher: Hasher = {
  digest: (text) => process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("hex"),
};
