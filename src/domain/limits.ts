const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  fileBytes: 2 * MIB,
  journalBytes: 64 * MIB,
  journalEntries: 1000,
  /** The largest file of which a checkpoint keeps a copy. */
  checkpointFileBytes: 100 * MIB,
  /** How much of one workspace a checkpoint keeps, smallest files first. */
  checkpointBytes: 1024 * MIB,
  /** All checkpoints of all workspaces. */
  checkpointStoreBytes: 2048 * MIB,
  checkpointDays: 30,
  secretFileBytes: 32 * MIB,
  /** A larger graph is shortened where nothing asks for a part of it. */
  graphNodes: 600,
  /** The longest diff of one file that a review is given. */
  reviewedDiffCharacters: 200_000,
  /** How many names, members and calls the symbol index follows from one use. */
  resolvedSteps: 400,
  /** Items of one input, such as the steps of a batch or the fields of a new module. */
  inputObjects: 500,
  /** Items of one input, such as the values of an enum. */
  inputStrings: 5000,
  /** Of a name, a type or a path. */
  inputCharacters: 1000,
  /** Of one label, in all its languages. */
  labelCharacters: 100_000,
  inputLevels: 64,
  cacheBytes: 256 * MIB,
  frameBytes: 32 * MIB,
  /** Once escaped. Codex keeps 40,000 bytes of a result, its own framing included. */
  mcpResultBytes: 38 * KIB,
  toolResultBytes: 50 * KIB,
  toolResultLines: 2000,
  imageBytes: 5 * MIB,
  imagePixels: 8000,
  pageBytes: 5 * MIB,
  pageMs: 30_000,
  pageRedirects: 5,
  commandMs: 600_000,
  sandboxedSecretFiles: 500,
  backgroundJobs: 8,
} as const;

export function formatBytes(bytes: number): string {
  if (bytes < KIB) return `${bytes} bytes`;
  return bytes < MIB ? `${Math.round(bytes / KIB)} KiB` : `${Number((bytes / MIB).toFixed(1))} MiB`;
}
