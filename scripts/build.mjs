// Bundles the bin as CommonJS chunks, which bin/akan.cjs can run from V8's code cache, and the library as ESM.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, transform } from "esbuild";
import { licenceNotices } from "./build-licences.mjs";
import { buildTypes } from "./build-types.mjs";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const LIBRARY = "src/main/library.ts";

/** pi-tui builds its emoji pattern on import, which would hold back the first screen by 10 ms. */
const lateEmojiPattern = {
  name: "late-emoji-pattern",
  setup({ onLoad }) {
    onLoad({ filter: /pi-tui[\\/]dist[\\/]utils\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const [declaration, pattern] = /const rgiEmojiRegex = \/(.*)\/v;/.exec(source);
      const late = `let emoji; const rgiEmojiRegex = { test: (text) => (emoji ??= RegExp(${JSON.stringify(pattern)}, "v")).test(text) };`;
      return { contents: source.replace(declaration, () => late) };
    });
  },
};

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
  metafile: true,
  plugins: [lateEmojiPattern],
  // The model SDKs name `Headers`, which would load all of undici.
  inject: ["src/adapters/http/header-map.ts"],
  // The MCP SDK imports ajv for a default validator that we replace.
  alias: { ajv: "./scripts/no-ajv.mjs", "ajv-formats": "./scripts/no-ajv.mjs" },
};

async function buildBin() {
  const outdir = join(dist, "bin");
  const { outputFiles, metafile } = await build({ ...common, entryPoints: ["src/main/bin.ts"], outdir, write: false });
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
  return metafile;
}

async function buildLibrary() {
  // Bundled CommonJS packages call `require` for Node's own modules, and an ES module has none.
  const js = 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);';
  const { metafile } = await build({ ...common, entryPoints: [LIBRARY], outdir: join(dist, "lib"), banner: { js } });
  return metafile;
}

rmSync(dist, { recursive: true, force: true });
const [bin, library] = await Promise.all([buildBin(), buildLibrary(), buildTypes(root, LIBRARY, join(dist, "types"))]);
writeFileSync(join(dist, "THIRD-PARTY-LICENSES.txt"), licenceNotices(root, [bin, library]));
