import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "./example";
import { scratchFolder } from "./scratch-workspace";

const BIOME = {
  formatter: { indentStyle: "space", lineWidth: 120 },
  linter: {
    rules: {
      correctness: { noUnusedImports: "error", noUnusedFunctionParameters: "off" },
      suspicious: { noArrayIndexKey: "off" },
      nursery: { useTailwindSortedClasses: "error" },
    },
  },
};

/** Fails unless Biome's linter, formatter and import order accept every one of these files. */
export function expectBiomeAccepts(files: [path: string, text: string][], command = ["check", "--error-on-warnings"]) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "biome.json"), JSON.stringify(BIOME));
  const names = files.map(([path], at) => `${at}-${path.split("/").at(-1)}`);
  for (const [at, [, text]] of files.entries()) writeFileSync(join(folder, names[at]), text);
  const { status, stdout, stderr } = spawnSync(
    join(PROJECT, "node_modules/.bin/biome"),
    [...command, "--max-diagnostics=50", ...names],
    { cwd: folder, encoding: "utf8" },
  );
  expect([status, stdout + stderr]).toEqual([0, expect.stringMatching(`^Checked ${files.length} files`)]);
}
