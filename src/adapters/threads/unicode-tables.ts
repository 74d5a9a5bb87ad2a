/** What pi-tui asks for as it loads. */
const SCRIPT = String.raw`new RegExp("\\p{RGI_Emoji}", "v"); new Intl.Segmenter();`;

/**
 * Has another thread build ICU's tables of emoji and graphemes. That takes about 30 ms, once for the whole process,
 * and this thread can do other work meanwhile.
 */
export async function prepareUnicodeTables(): Promise<void> {
  const [{ Worker }, { availableParallelism }] = await Promise.all([import("node:worker_threads"), import("node:os")]);
  if (process.versions.bun || availableParallelism() < 2) return;
  const worker = new Worker(SCRIPT, { eval: true, env: {}, execArgv: [] });
  // Without the thread, the tables are built when they are first used.
  worker.on("error", () => undefined).unref();
}
