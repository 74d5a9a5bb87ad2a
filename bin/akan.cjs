#!/usr/bin/env node
// Runs the bundled chunks from V8's code cache: compiling them costs more than most commands do.
const fs = require("node:fs");
const path = require("node:path");

const chunkFolder = path.join(__dirname, "..", "dist", "bin");

function cacheFile() {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  // A relative path would put the cache into the workspace, and run whatever code a clone had put there.
  const base = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && path.join(HOME, ".cache")].find(
    (folder) => folder && path.isAbsolute(folder),
  );
  // Each command runs other functions, so each keeps its own cache.
  const command = /^[a-z][a-z-]{0,19}$/.exec(process.argv[2] ?? "")?.[0] ?? "help";
  const install = checksum(chunkFolder).toString(36);
  return base && path.join(base, "akan-kit", `${install}-${process.version}-${process.arch}-${command}`);
}

function checksum(data) {
  return require("node:zlib").crc32(data);
}

/** The file is a checksum, the length of an index, the index, then each chunk's code. */
function readCache(file) {
  try {
    const bytes = fs.readFileSync(file);
    // V8 may crash on damaged code.
    if (bytes.readUInt32LE(0) !== checksum(bytes.subarray(4))) return new Map();
    let offset = 8 + bytes.readUInt32LE(4);
    const cache = new Map();
    for (const [key, length] of JSON.parse(bytes.toString("latin1", 8, offset))) {
      cache.set(key, bytes.subarray(offset, offset + length));
      offset += length;
    }
    return cache;
  } catch {
    return new Map();
  }
}

function writeCache(file, cache) {
  const index = Buffer.from(JSON.stringify([...cache].map(([key, code]) => [key, code.length])));
  const bytes = Buffer.concat([Buffer.alloc(8), index, ...cache.values()]);
  bytes.writeUInt32LE(index.length, 4);
  bytes.writeUInt32LE(checksum(bytes.subarray(4)), 0);
  const draft = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, bytes);
    fs.renameSync(draft, file);
  } catch {
    // Without a cache the next start is only slower.
    if (fs.existsSync(draft)) fs.unlinkSync(draft);
  }
}

function runCached() {
  const { Script } = require("node:vm");
  const file = cacheFile();
  const cache = file ? readCache(file) : new Map();
  const modules = new Map();
  const scripts = new Map();
  let isOutdated = false;

  function load(id) {
    if (!id.startsWith("./")) return require(id);
    if (modules.has(id)) return modules.get(id).exports;
    const filename = chunkFolder + path.sep + id.slice("./".length);
    const source = fs.readFileSync(filename, "utf8");
    // V8 compares only the length of the source, so without the checksum it would run the code of an older build.
    const key = `${id}:${checksum(source)}`;
    const cachedData = cache.get(key);
    const wrapped = `(function(exports,require,module,__filename,__dirname){${source}\n})`;
    const script = new Script(wrapped, { filename, cachedData });
    scripts.set(key, script);
    isOutdated ||= !cachedData || script.cachedDataRejected;
    const chunk = { exports: {} };
    modules.set(id, chunk);
    script.runInThisContext()(chunk.exports, load, chunk, filename, chunkFolder);
    return chunk.exports;
  }

  function save() {
    if (!file || !isOutdated) return;
    const idOf = (key) => key.slice(0, key.lastIndexOf(":"));
    const replaced = new Set([...scripts.keys()].map(idOf));
    for (const key of cache.keys()) {
      if (replaced.has(idOf(key)) || !fs.existsSync(path.join(chunkFolder, idOf(key)))) cache.delete(key);
    }
    // A run that needed a new chunk has also compiled more of the others.
    for (const [key, script] of scripts) cache.set(key, script.createCachedData());
    isOutdated = false;
    writeCache(file, cache);
  }

  process.on("exit", save);
  // An editor may kill the server, which skips the exit handler.
  setTimeout(save, 5000).unref();
  load("./bin.js");
}

if (process.versions.bun) require(path.join(chunkFolder, "bin.js"));
else runCached();
