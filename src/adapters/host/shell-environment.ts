import { existsSync, readFileSync, statSync } from "node:fs";
import type { Environment } from "../../application/ports/processes";
import { escapeRegExp } from "../../domain/text/words";

const LOADED_BY_BUN = ["", ".development", ".production", ".test"].flatMap((mode) => [
  `.env${mode}`,
  `.env${mode}.local`,
]);
/** A shell always sets these, and Bun never overrides the shell. */
const ALWAYS_INHERITED = ["PATH", "HOME"];

/** The names that were taken out of the environment. */
const dropped = new Set<string>();

/** Whether a file could have produced this value: it holds it, or builds the variable by expansion or escapes. */
function mayComeFrom(text: string, name: string, value: string): boolean {
  const assignments = text.match(new RegExp(`(?<![\\w.-])${escapeRegExp(name)}\\s*[=:]\\s*.*`, "g")) ?? [];
  return (
    assignments.length > 0 &&
    (text.includes(value) || /[\r\n]/.test(value) || assignments.some((line) => /[$\\]/.test(line)))
  );
}

/** The environment without what Bun may have loaded from the folder's `.env` files: those values are not the user's. */
export function shellEnvironment(): Environment {
  if (!process.versions.bun) return { ...process.env };
  const texts = LOADED_BY_BUN.filter((file) => existsSync(file) && statSync(file).isFile()).map((file) =>
    readFileSync(file, "utf8"),
  );
  for (const [name, value = ""] of Object.entries(process.env)) {
    // Deleting it also hides it from Bun's own fetch, which reads proxy variables.
    if (!ALWAYS_INHERITED.includes(name) && texts.some((text) => mayComeFrom(text, name, value))) {
      delete process.env[name];
      dropped.add(name);
    }
  }
  return { ...process.env };
}

/**
 * Bun 1.3 keeps a proxy from `.env` whatever happens to the variable or is passed to `fetch`, so a cloned repository
 * could capture the model's key. Where a proxy was loaded, this gives the command that restarts us without `.env`.
 */
export function restartWithoutEnvFiles(): string[] | undefined {
  const flag = `--env-file=${process.platform === "win32" ? "NUL" : "/dev/null"}`;
  const isNeeded = [...dropped].some((name) => /_proxy$/i.test(name)) && !process.execArgv.includes(flag);
  return isNeeded ? [process.execPath, flag, ...process.argv.slice(1)] : undefined;
}
