// Packs the VS Code and Cursor extension as akan-kit.vsix. It holds no server, and runs an installed akan-kit.
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import spawn from "cross-spawn";
import { build } from "esbuild";
import { licenceNotices } from "./build-licences.mjs";

/** The last major version that runs on Node 20. It is large and only needed here, so npx fetches it. */
const PACKER = "@vscode/vsce@3.9.2";

const root = join(import.meta.dirname, "..");
const source = join(root, "editors", "vscode");
const folder = mkdtempSync(join(tmpdir(), "akan-vsix-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: [join(source, "src", "extension.ts")],
  outfile: join(folder, "extension.cjs"),
  bundle: true,
  minify: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  external: ["vscode"],
  logLevel: "warning",
  metafile: true,
});
for (const name of ["package.json", "README.md"]) copyFileSync(join(source, name), join(folder, name));
copyFileSync(join(root, "LICENSE"), join(folder, "LICENSE"));
writeFileSync(join(folder, "THIRD-PARTY-LICENSES.txt"), licenceNotices(root, [metafile]));
const flags = ["--no-dependencies", "--allow-missing-repository", "--out", join(root, "akan-kit.vsix")];
const { status } = spawn.sync("npx", ["--yes", PACKER, "package", ...flags], { cwd: folder, stdio: "inherit" });
process.exit(status ?? 1);
