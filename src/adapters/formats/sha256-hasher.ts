import { createHash } from "node:crypto";
import type { Hasher } from "../../application/ports/formats";

export const sha256Hasher: Hasher = { digest: (text) => createHash("sha256").update(text).digest("hex") };
