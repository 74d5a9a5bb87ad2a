// The launcher runs here on small chunks of the test's own, which report whether V8 took their cached code.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { BIN, scratchFolder } from "../support/scratch-workspace";

const SPY = `const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    console.error(this.cachedDataRejected === false ? "cached" : "compiled");
  }
};`;

function install() {
  const root = scratchFolder();
  const folder = `${root}/home/.cache/akan-kit`;
  const chunk = (name: string, source: string) => writeFileSync(`${root}/dist/bin/${name}`, source);
  mkdirSync(`${root}/dist/bin`, { recursive: true });
  cpSync(BIN, `${root}/bin/akan.cjs`);
  writeFileSync(`${root}/spy.cjs`, SPY);
  chunk("bin.js", 'console.log(require("./word.js").word);');
  chunk("word.js", 'exports.word = "fern";');
  function run(command = "doctor", env: object = { HOME: `${root}/home` }) {
    const args = ["--require", `${root}/spy.cjs`, `${root}/bin/akan.cjs`, command];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: root,
      env: { ...env },
      encoding: "utf8",
    });
    return `${status} ${stdout}${stderr}`.trim().replaceAll("\n", " ");
  }
  return { root, folder, chunk, run, file: () => `${folder}/${readdirSync(folder)[0]}` };
}

const COLD = "0 fern compiled compiled";
const WARM = "0 fern cached cached";

test("a second run uses the cache, and does not write it again", () => {
  const { run, file, folder } = install();
  expect(run()).toBe(COLD);
  const { ino } = statSync(file());
  expect([run(), statSync(file()).ino, statSync(folder).mode & 0o777]).toEqual([WARM, ino, 0o700]);
});

test("a chunk that changed and kept its length runs as it is now", () => {
  const { run, chunk } = install();
  run();
  chunk("word.js", 'exports.word = "moss";');
  expect([run(), run()]).toEqual(["0 moss cached compiled", "0 moss cached cached"]);
});

test("a chunk of over a megabyte, with Korean in it, runs from the cache", () => {
  const { run, chunk } = install();
  chunk("word.js", `exports.word = "${"고사리".repeat(200_000)}".slice(-3);`);
  expect([run(), run()]).toEqual(["0 고사리 compiled compiled", "0 고사리 cached cached"]);
});

const replacing = (from: string | RegExp, to: string) => (bytes: Buffer) =>
  Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");

test.each<[string, (bytes: Buffer) => Buffer, string]>([
  ["empty", () => Buffer.alloc(0), COLD],
  ["cut short", (bytes) => bytes.subarray(0, -20), "0 fern cached compiled"],
  ["changed inside the code", replacing("fern", "weed"), "0 fern cached compiled"],
  ["no JSON in its index", replacing("[[", "{{"), COLD],
  ["wrong about a length", replacing(/",\d/, '",-'), COLD],
])("a cache that is %s is replaced", (_, damage, expected) => {
  const { run, file } = install();
  run();
  writeFileSync(file(), damage(readFileSync(file())));
  expect([run(), run()]).toEqual([expected, WARM]);
});

test("the code of a chunk that only other runs need is kept", () => {
  const { run, chunk, root } = install();
  chunk("bin.js", 'console.log(require("./" + process.env.CHUNK).word);');
  chunk("other.js", 'exports.word = "moss";');
  const runs = ["word.js", "other.js", "word.js"].map((CHUNK) => run("doctor", { HOME: `${root}/home`, CHUNK }));
  expect(runs).toEqual([COLD, "0 moss cached compiled", WARM]);
});

test("a run that has lost its early code to the garbage collector saves none of what is left", () => {
  const { run, chunk, root, file } = install();
  // The flag ages all code at once.
  const longRun = `require("./late.js");
    const { setFlagsFromString } = require("node:v8");
    setTimeout(() => {
      setFlagsFromString("--stress-flush-code");
      gc();
      setFlagsFromString("--no-stress-flush-code");
    });`;
  chunk("bin.js", `console.log(require("./word.js").word); if (process.env.LONG) { ${longRun} }`);
  chunk("late.js", "exports.late = [1, 2].map((count) => count + 1);");
  const env = { HOME: `${root}/home`, NODE_OPTIONS: "--expose-gc" };
  run("mcp", env);
  const before = readFileSync(file());
  expect(run("mcp", { ...env, LONG: "1" })).toBe(`${WARM} compiled`);
  expect(readFileSync(file())).toEqual(before);
});

/** Makes the launcher's five seconds pass before the chunks' own timers. */
function hurried(root: string) {
  writeFileSync(
    `${root}/hurry.cjs`,
    "setTimeout = ((wait) => (run, ms) => wait(run, ms === 5000 ? 0 : ms))(setTimeout);",
  );
  return { HOME: `${root}/home`, NODE_OPTIONS: `--require ${root}/hurry.cjs` };
}

test("a server that is killed has saved its code", () => {
  const { run, chunk, root } = install();
  chunk("bin.js", 'console.log(require("./word.js").word); setTimeout(() => process.kill(process.pid, 9), 20);');
  const env = hurried(root);
  expect([run("lsp", env), run("lsp", env)]).toEqual(["null fern compiled compiled", "null fern cached cached"]);
});

test("a chunk that a server loads late is added, and the code of its start stays as it was", () => {
  const { run, chunk, root, file } = install();
  const late = 'function late() { console.log(require("./late.js").word + "-only-late"); }';
  chunk("bin.js", `${late} require("./word.js"); setTimeout(() => late(), 20);`);
  chunk("late.js", 'exports.word = "moss";');
  const env = hurried(root);
  run("mcp", env);
  expect(run("mcp", env)).toBe("0 moss-only-late cached cached cached");
  expect(readFileSync(file(), "latin1")).not.toContain("-only-late");
});

test("a chunk that another carries runs once, and is not compiled by itself", () => {
  const { run, chunk } = install();
  const carry = 'require.carry("./word.js", (exports) => { exports.word = "moss"; console.log("ran"); });';
  chunk("bin.js", `${carry} require("./word.js"); console.log(require("./word.js").word);`);
  expect([run(), run()]).toEqual(["0 ran moss compiled", "0 ran moss cached"]);
});

test("the code of chunks that were removed or changed is dropped", () => {
  const { run, chunk, root, file } = install();
  run();
  rmSync(`${root}/dist/bin/word.js`);
  chunk("bin.js", 'console.log("moss");');
  run();
  expect(readFileSync(file(), "latin1").match(/"\.\/\w+\.js:/g)).toEqual(['"./bin.js:']);
});

test("each command has its own file, and an argument cannot name one", () => {
  const { run, folder } = install();
  for (const command of ["doctor", "mcp-call", "../../elsewhere", "--version"]) run(command);
  const commands = readdirSync(folder).map((name) => name.split(`${process.arch}-`)[1]);
  expect(commands.toSorted()).toEqual(["doctor", "help", "mcp-call"]);
});

test("XDG_CACHE_HOME moves it, but not into the working folder", () => {
  const { run, root } = install();
  run("doctor", { XDG_CACHE_HOME: `${root}/xdg` });
  run("doctor", { XDG_CACHE_HOME: "relative", HOME: `${root}/home` });
  expect(readdirSync(root).toSorted()).toEqual(["bin", "dist", "home", "spy.cjs", "xdg"]);
});

test("it runs with no place for a cache", () => {
  const { run, root } = install();
  expect([run("doctor", {}), run("doctor", { HOME: `${root}/spy.cjs` })]).toEqual([COLD, COLD]);
});
