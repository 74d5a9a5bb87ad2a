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
  // Each command runs different functions, so each has a cache file of its own.
  const command = /^[a-z][a-z-]{0,19}$/.exec(process.argv[2] ?? "")?.[0] ?? "help";
  const install = checksum(chunkFolder).toString(36);
  return base && path.join(base, "akan-kit", `${install}-${process.version}-${process.arch}-${command}`);
}

function checksum(data) {
  return require("node:zlib").crc32(data);
}

/** Fresh memory is slow to touch, so every read reuses this buffer. Its bytes are valid only until the next read. */
let scratch = Buffer.allocUnsafeSlow(2 ** 20);

function scratchOf(length) {
  if (length > scratch.length) scratch = Buffer.allocUnsafeSlow(length);
  return scratch.subarray(0, length);
}

const OPENING = "(function(exports,require,module,__filename,__dirname){";
const CLOSING = "\n})";

/** A chunk's source, wrapped in a function. It is joined as bytes, since V8 would copy a joined string once more. */
function readChunk(filename) {
  const descriptor = fs.openSync(filename, "r");
  const { size } = fs.fstatSync(descriptor);
  const bytes = scratchOf(OPENING.length + size + CLOSING.length);
  bytes.write(OPENING);
  bytes.write(CLOSING, OPENING.length + fs.readSync(descriptor, bytes, OPENING.length, size, 0));
  fs.closeSync(descriptor);
  return { source: bytes.toString(), sum: checksum(bytes) };
}

/**
 * A cache file holds the length of its index, the index, then each chunk's compiled code. Runs of one command need
 * different chunks, so a chunk's code is read only when it is asked for.
 */
function openCache(file) {
  const places = new Map();
  let descriptor;
  function bytesAt(offset, length) {
    const bytes = scratchOf(length);
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, offset));
  }
  try {
    descriptor = fs.openSync(file, "r");
    const indexLength = bytesAt(0, 2).readUInt16LE();
    let offset = 2 + indexLength;
    for (const [key, length, sum] of JSON.parse(bytesAt(2, indexLength).toString("latin1"))) {
      places.set(key, { offset, length, sum });
      offset += length;
    }
  } catch {
    // What is missing or damaged is compiled again.
  }
  return {
    keys: () => [...places.keys()],
    codeOf(key) {
      const place = places.get(key);
      try {
        const code = place && bytesAt(place.offset, place.length);
        // V8 may crash on damaged code.
        return code && checksum(code) === place.sum ? code : undefined;
      } catch {
        return undefined;
      }
    },
    close: () => descriptor !== undefined && fs.closeSync(descriptor),
  };
}

function writeCache(file, entries) {
  const index = Buffer.from(JSON.stringify(entries.map(([key, code]) => [key, code.length, checksum(code)])));
  const bytes = Buffer.concat([Buffer.alloc(2), index, ...entries.map(([, code]) => code)]);
  const draft = `${file}.${process.pid}`;
  try {
    bytes.writeUInt16LE(index.length);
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
  let cache = openCache(file);
  const modules = new Map();
  const scripts = new Map();
  const carried = new Map();
  let isOutdated = false;

  function compile(id, filename) {
    const { source, sum } = readChunk(filename);
    // V8 compares only the length of the source, so without the checksum it would run the code of an older build.
    const key = `${id}:${sum}`;
    const cachedData = cache.codeOf(key);
    const script = new Script(source, { filename, cachedData });
    const isCached = cachedData && !script.cachedDataRejected;
    scripts.set(key, { script, isCached, firstLength: (isCached ? cachedData : script.createCachedData()).length });
    isOutdated ||= !isCached;
    return script.runInThisContext();
  }

  function load(id) {
    if (!id.startsWith("./")) return require(id);
    if (modules.has(id)) return modules.get(id).exports;
    const filename = chunkFolder + path.sep + id.slice("./".length);
    const chunk = { exports: {} };
    modules.set(id, chunk);
    (carried.get(id) ?? compile(id, filename))(chunk.exports, load, chunk, filename, chunkFolder);
    return chunk.exports;
  }

  // A chunk may bring copies of the small ones that it needs, which saves a read and a compile for each.
  load.carry = (id, run) => carried.set(id, run);

  function copyOf(key) {
    const code = cache.codeOf(key);
    return code && Buffer.from(code);
  }

  /**
   * In a long run V8 drops the compiled code of functions that ran only at the start. Saving that smaller cache would
   * slow every later start, so the old entry is kept, if there is one.
   */
  function codeToSave(key) {
    const { script, isCached, firstLength } = scripts.get(key);
    const code = script.createCachedData();
    return code.length >= firstLength ? code : isCached && copyOf(key);
  }

  function save() {
    if (!file || !isOutdated) return;
    const idOf = (key) => key.split(":")[0];
    const replaced = new Set([...scripts.keys()].map(idOf));
    const isStillOfUse = (id) => !replaced.has(id) && fs.existsSync(path.join(chunkFolder, id));
    const kept = cache.keys().filter((key) => isStillOfUse(idOf(key)));
    const entries = [
      // Cached chunks are saved again too: a run that needed a new chunk has also compiled more of their functions.
      ...[...scripts.keys()].map((key) => [key, codeToSave(key)]),
      ...kept.map((key) => [key, copyOf(key)]),
    ].filter(([, code]) => code);
    isOutdated = false;
    // Windows replaces no file that is open.
    cache.close();
    writeCache(file, entries);
    cache = openCache(file);
  }

  process.on("exit", save);
  // Saves early as well: an editor may kill the server, which skips the exit handler. By now the start-up code is
  // compiled, and V8 has not yet dropped it.
  setTimeout(() => {
    save();
    scripts.clear();
  }, 5000).unref();
  load("./bin.js");
}

if (process.versions.bun) require(path.join(chunkFolder, "bin.js"));
else runCached();
