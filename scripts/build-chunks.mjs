// How the bin's chunks are cut, and how they reach each other.
import { basename, relative, resolve } from "node:path";

const IMPORT = /^import \{([^}]*)\} from "(\.\/chunk-\w+\.js)";$/gm;
/** A chunk's export list, at its end before any licence comments. A similar line may occur in a template literal. */
const EXPORT = /^export \{([^}]*)\};\s*(?=\/\*!|(?![\s\S]))/m;
const CONSTANT = /^(?:var ([\w$]+) =|(?:async )?function\*? ([\w$]+)\()/gm;
const ASSIGNED = /(?<![.\w$]|(?:var|let|const) )([\w$]+)(?: [-+*/%&|^?<>]*= |\+\+|--)|(?:\+\+|--)([\w$]+)/g;

/** The pairs of a list such as `a, b as c`. */
function pairsOf(list) {
  const items = list.split(",").map((item) => item.trim());
  return items
    .filter(Boolean)
    .map((item) => item.split(" as "))
    .map(([from, to = from]) => ({ from, to }));
}

function namesMatching(text, pattern) {
  return new Set(Array.from(text.matchAll(pattern), ([, first, second]) => first ?? second));
}

function exportsOf(text) {
  const [constants, assigned] = [namesMatching(text, CONSTANT), namesMatching(text, ASSIGNED)];
  const imported = new Set([...text.matchAll(IMPORT)].flatMap(([, list]) => pairsOf(list).map(({ to }) => to)));
  return pairsOf(EXPORT.exec(text)?.[1] ?? "").map(({ from, to }) => ({
    from,
    to,
    isLive: imported.has(from) || !constants.has(from) || assigned.has(from),
  }));
}

/**
 * Takes unminified ES chunks, and gives each one's text with its imports and exports of other chunks as CommonJS.
 * esbuild's own CommonJS reaches every import through a getter, which slows each call across chunks and each start.
 * Here a chunk takes its imports once, as constants. Only a variable that is assigned later keeps its getter.
 */
export function withDirectBindings(files) {
  const exported = new Map(files.map(({ path, text }) => [`./${basename(path)}`, exportsOf(text)]));
  return files.map(({ path, text }) => {
    const own = exported.get(`./${basename(path)}`);
    const members = own.map(({ from, to, isLive }) => (isLive ? `get ${to}() { return ${from}; }` : `${to}: ${from}`));
    const code = text
      .replace(EXPORT, () => `module.exports = { __esModule: true, ${members.join(", ")} };`)
      .replace(IMPORT, (_, list, source) => {
        const isLive = ({ from }) => exported.get(source).find(({ to }) => to === from).isLive;
        const [live, fixed] = [pairsOf(list).filter(isLive), pairsOf(list).filter((pair) => !isLive(pair))];
        return [
          live.length > 0 ? `import { ${live.map(({ from, to }) => `${from} as ${to}`)} } from "${source}";` : "",
          `const { ${fixed.map(({ from, to }) => `${from}: ${to}`)} } = require("${source}");`,
        ].join("\n");
      });
    return { name: basename(path), code: `"use strict";\n${code}` };
  });
}

/**
 * esbuild makes a chunk for each set of `import()` targets that share files, and each chunk costs a read and a compile.
 * This makes each of our targets import `files` too, which every run loads, so they and their imports form one chunk.
 */
export function inOneChunk(root, files) {
  const importOf = (file) => JSON.stringify(resolve(root, file));
  return {
    name: "in-one-chunk",
    setup(build) {
      build.onResolve({ filter: /^\./ }, async ({ kind, path, importer, resolveDir }) => {
        if (kind !== "dynamic-import" || importer.includes("node_modules")) return undefined;
        const target = await build.resolve(path, { kind: "import-statement", resolveDir });
        return { errors: target.errors, path: relative(root, target.path), namespace: "target" };
      });
      build.onLoad({ filter: /./, namespace: "target" }, ({ path }) => ({
        contents: [...files.map((file) => `import ${importOf(file)};`), `export * from ${importOf(path)};`].join("\n"),
        resolveDir: root,
      }));
    },
  };
}

/**
 * For packages whose files only declare things, but whose `package.json` does not say so. Their unused files are then
 * left out, with the tables and classes that those would build at each start.
 */
export function withoutUnusedFiles(packages) {
  return {
    name: "without-unused-files",
    setup(build) {
      build.onResolve({ filter: /^\./ }, ({ importer, path, resolveDir }) =>
        packages.some((name) => importer.replaceAll("\\", "/").includes(`/node_modules/${name}/`))
          ? { path: resolve(resolveDir, path.endsWith(".js") ? path : `${path}.js`), sideEffects: false }
          : undefined,
      );
    },
  };
}

const LARGEST_CARRIED = 20_000;

/**
 * Takes the finished chunks by name. The chunk of each group's first file gets copies of the small chunks that the
 * group needs and the bin has not loaded. Only bin/akan.cjs uses them; Bun and threads load each chunk's own file.
 */
export function withCarriedChunks(chunks, { outputs }, groups) {
  const paths = Object.keys(outputs);
  function chunkOf(file) {
    const path = paths.find((path) => outputs[path].entryPoint?.replace("target:", "").replaceAll("\\", "/") === file);
    if (!path) throw new Error(`No import() loads ${file}, so it has no chunk of its own.`);
    return path;
  }
  function neededBy(files) {
    const needed = new Set(files.map(chunkOf));
    for (const path of needed)
      for (const { kind, external, path: next } of outputs[path].imports)
        if (kind === "import-statement" && !external) needed.add(next);
    return [...needed].map((path) => basename(path));
  }
  const loaded = neededBy(groups[0]);
  const result = new Map(chunks);
  for (const group of groups) {
    const [carrier, ...others] = neededBy(group);
    const copies = others
      .filter((name) => (group === groups[0] || !loaded.includes(name)) && chunks.get(name).length <= LARGEST_CARRIED)
      .map(
        (name) =>
          `require.carry?.("./${name}",function(exports,require,module,__filename,__dirname){${chunks.get(name)}});`,
      );
    result.set(carrier, `"use strict";${copies.join("")}${chunks.get(carrier)}`);
  }
  return result;
}

/**
 * esbuild leaves Korean in regular expressions as it is, and one such letter doubles the memory of a chunk's text and
 * the time to read it. An escape means the same everywhere but in a raw template, or after a backslash.
 */
export function asAscii(code) {
  if (/\.raw\b|\\[^\0-\x7f]/.test(code)) return code;
  return code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
