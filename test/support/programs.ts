import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../../src/adapters/process/find-program";
import { BIN, scratchFolder } from "./scratch-workspace";

export const programPath = (name: string) => findProgram(name, process.env);

/** For a test that needs a program which `npm test` does not install. Without it the test is skipped, and says so. */
export function testWith(program: string, name: string, run: (path: string) => Promise<void>): void {
  const path = programPath(program);
  if (!path) process.stderr.write(`Skipped, since ${program} is not on PATH: ${name}\n`);
  (path ? test : test.skip)(name, () => run(path));
}

/** A PATH on which the built bin is `akan-kit`, as after a global install. */
export function pathWithKit(path: string): string {
  const folder = scratchFolder();
  symlinkSync(BIN, join(folder, "akan-kit"));
  return `${folder}:${path}`;
}
