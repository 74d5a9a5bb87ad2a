// Bundles the bin as CommonJS chunks, which bin/akan.cjs can run from V8's code cache, and the library as ESM.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, transform } from "esbuild";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");

const common = {
  absWorkingDir: root,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  external: ["oxc-parser", "@vscode/ripgrep", "koffi"],
  minify: !process.env.AKAN_BUILD_READABLE,
  legalComments: "eof",
  logLevel: "warning",
  // The MCP SDK imports ajv for a default validator that we replace.
  alias: { ajv: "./scripts/no-ajv.mjs", "ajv-formats": "./scripts/no-ajv.mjs" },
};

async function buildBin() {
  const outdir = join(dist, "bin");
  // The model SDKs name `Headers`, which would load all of undici.
  const inject = ["src/adapters/http/header-map.ts"];
  const { outputFiles } = await build({ ...common, entryPoints: ["src/main/bin.ts"], outdir, inject, write: false });
  mkdirSync(outdir, { recursive: true });
  writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
  for (const file of outputFiles) {
    const { code } = await transform(file.text, {
      format: "cjs",
      target: common.target,
      minify: common.minify,
      supported: { "dynamic-import": false },
      define: { "import.meta.dirname": "__dirname", "import.meta.url": "__filename" },
    });
    writeFileSync(join(outdir, basename(file.path)), code);
  }
}

rmSync(dist, { recursive: true, force: true });
await buildBin();
