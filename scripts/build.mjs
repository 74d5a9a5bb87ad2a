// Bundles the bin as CommonJS chunks, which bin/akan.cjs can run from V8's code cache, and the library as ESM.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transform } from "esbuild";
import { asAscii, inOneChunk, withCarriedChunks, withDirectBindings, withoutUnusedFiles } from "./build-chunks.mjs";
import { licenceNotices, notice } from "./build-licences.mjs";
import { buildTypes } from "./build-types.mjs";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const LIBRARY = "src/main/library.ts";
const IN_EVERY_RUN = ["src/main/container.ts", "src/adapters/cli/run-cli.ts", "src/adapters/cli/command.ts"];
/** Files that load one right after the other, where a few milliseconds count. The bin comes first. */
const LOADED_TOGETHER = [
  ["src/main/bin.ts"],
  ["src/adapters/cli/commands/code.ts"],
  [
    "src/main/agent-scope.ts",
    "src/adapters/git/git-cli.ts",
    "src/adapters/process/find-program.ts",
    "src/adapters/filesystem/claim-locks.ts",
    "src/adapters/filesystem/process-table.ts",
    "src/adapters/conversations/file-conversation-store.ts",
    "src/adapters/http/node-fetch.ts",
    "src/adapters/models/sdk-model-client.ts",
  ],
  ["src/adapters/tui/chat.ts"],
  ["src/adapters/mcp/serve-mcp.ts"],
  ["src/adapters/cli/commands/doctor.ts"],
  ["src/application/doctor/run-doctor.ts"],
];

/** Identifies this build in the workspace cache, since an earlier build may have cached different answers. */
function sourceDigest() {
  const hash = createHash("sha256").update(readFileSync(join(root, "package.json")));
  for (const name of readdirSync(join(root, "src"), { recursive: true }).sort())
    if (name.endsWith(".ts")) hash.update(name).update(readFileSync(join(root, "src", name)));
  return hash.digest("hex").slice(0, 16);
}

const common = {
  define: { SOURCE_DIGEST: JSON.stringify(sourceDigest()) },
  absWorkingDir: root,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  // Clipanion's ES modules lie beside its CommonJS, and only the extension tells them apart.
  resolveExtensions: [".ts", ".mjs", ".js", ".json"],
  external: ["oxc-parser", "@vscode/ripgrep", "koffi"],
  minify: !process.env.AKAN_BUILD_READABLE,
  legalComments: "eof",
  logLevel: "warning",
  metafile: true,
  // The model SDKs name `Headers`, which would load all of undici.
  inject: ["src/adapters/http/header-map.ts"],
};

async function buildBin() {
  const outdir = join(dist, "bin");
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: ["src/main/bin.ts", "src/main/query-thread.ts"],
    plugins: [inOneChunk(root, IN_EVERY_RUN), withoutUnusedFiles(["jsonc-parser", "@inversifyjs"])],
    // pi-tui makes an `Intl.Segmenter` as it loads.
    inject: [...common.inject, "src/adapters/tui/graphemes.ts"],
    // The model SDKs ask whether a request's body is a web stream. Ours never is, and asking would load all of those.
    define: { ...common.define, "globalThis.ReadableStream": "undefined" },
    outdir,
    write: false,
    minify: false,
  });
  mkdirSync(outdir, { recursive: true });
  writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
  const chunks = new Map();
  for (const chunk of withDirectBindings(outputFiles)) {
    const { code } = await transform(chunk.code, {
      format: "cjs",
      target: common.target,
      minify: common.minify,
      supported: { "dynamic-import": false },
      define: { "import.meta.dirname": "__dirname", "import.meta.url": "__filename" },
    });
    chunks.set(chunk.name, asAscii(code));
  }
  for (const [name, code] of withCarriedChunks(chunks, metafile, LOADED_TOGETHER))
    writeFileSync(join(outdir, name), code);
  return metafile;
}

function buildVersionThread() {
  const outdir = join(dist, "bin");
  return build({ ...common, entryPoints: ["src/main/version-thread.ts"], outdir, splitting: false, format: "cjs" });
}

async function buildLibrary() {
  // Bundled CommonJS packages call `require` for Node's own modules, and an ES module has none.
  const js = 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);';
  const { metafile } = await build({ ...common, entryPoints: [LIBRARY], outdir: join(dist, "lib"), banner: { js } });
  return metafile;
}

/** The script and the styles that `akan graph --format html` puts into its page. */
async function buildPage() {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["main.ts", "main.css"].map((name) => `src/adapters/graph-page/browser/${name}`),
    outdir: join(dist, "page"),
    bundle: true,
    minify: true,
    target: "es2023",
    // The HTML page is shared without the package, so it carries the licence of the code in it.
    footer: { js: `/*\n${notice(join(root, "node_modules/@dagrejs/dagre"))}\n*/` },
    logLevel: "warning",
    metafile: true,
  });
  return metafile;
}

rmSync(dist, { recursive: true, force: true });
const [bin, library, page] = await Promise.all([
  buildBin(),
  buildLibrary(),
  buildPage(),
  buildVersionThread(),
  buildTypes(root, LIBRARY, join(dist, "types")),
]);
writeFileSync(join(dist, "THIRD-PARTY-LICENSES.txt"), licenceNotices(root, [bin, library, page]));
