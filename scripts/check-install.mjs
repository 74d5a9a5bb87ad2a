// Installs the package in each way that the README gives, outside the checkout, and uses every install.
// BUN may name a Bun executable; otherwise one is installed from npm.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const MAX_INSTALLED_MIB = 60;
const BUN_VERSION = "1.5.0";
/** This version of Bun keeps using a proxy that it has loaded from `.env`, even after the variable is deleted. */
const OLD_BUN_VERSION = "1.3.11";
const TIMEOUT_MS = 600_000;

const project = join(import.meta.dirname, "..");
const example = join(project, "examples", "nursery");
const { devDependencies } = JSON.parse(readFileSync(join(project, "package.json"), "utf8"));
const scratch = mkdtempSync(join(tmpdir(), "akan-install-"));
const source = join(scratch, "source");
const gitUrl = `git+${pathToFileURL(source)}`;
const env = {
  ...process.env,
  XDG_CACHE_HOME: join(scratch, "cache"),
  npm_config_audit: "false",
  npm_config_fund: "false",
};

function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe", timeout: TIMEOUT_MS });
}

function install(cwd, ...args) {
  run(cwd, "npm", "install", "--prefer-offline", ...args);
}

function copyOfExample(name) {
  const folder = join(scratch, name);
  cpSync(example, folder, { recursive: true });
  // The framework itself is not needed, and would be installed along with this package.
  writeFileSync(join(folder, "package.json"), '{ "name": "nursery", "private": true, "type": "module" }\n');
  return folder;
}

/** The files as they are now, committed or not, as a repository with no node_modules. */
function snapshotSource() {
  const listed = run(project, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of listed.filter((path) => path && existsSync(join(project, path))))
    cpSync(join(project, path), join(source, path));
  run(source, "git", "init", "--quiet");
  run(source, "git", "add", "--all");
  run(source, "git", "-c", "user.name=Check", "-c", "user.email=check@example.com", "commit", "--message", "Snapshot");
}

async function listApps(cwd, program, ...args) {
  const server = spawn(program, args, {
    cwd,
    env: { ...env, CLAUDE_PROJECT_DIR: cwd },
    stdio: ["pipe", "pipe", "inherit"],
    timeout: TIMEOUT_MS,
  });
  const closed = once(server, "close");
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const ask = async (method, params) => {
    send({ id: method, method, params });
    return JSON.parse((await lines.next()).value).result;
  };
  try {
    await ask("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "check", version: "1" },
    });
    send({ method: "notifications/initialized" });
    return (await ask("tools/call", { name: "list_apps", arguments: {} })).content[0].text;
  } finally {
    server.stdin.end();
    await closed;
  }
}

/** Runs doctor, a workflow, a guideline and the MCP server, the last also through the entry that editors get. */
async function use(workspace, ...program) {
  const akan = (line) => run(workspace, ...program, ...line.split(" "));
  const report = (line) => JSON.parse(akan(`${line} --format json`));
  assert.equal(report("doctor --strict --types").status, "passed");
  const { planPath } = report("workflow plan add-field --app nursery --module plant --field height --type Int");
  akan(`workflow apply ${planPath}`);
  assert.match(readFileSync(join(workspace, "apps/nursery/lib/plant/plant.constant.ts"), "utf8"), /height: field\(Int/);
  assert.match(akan("guideline show fieldRule"), /^# /);
  assert.match(await listApps(workspace, ...program, "mcp"), /nursery/);
  if (program.length > 1) return;
  akan("mcp-install claude");
  const { command, args } = JSON.parse(readFileSync(join(workspace, ".mcp.json"), "utf8")).mcpServers.akan;
  assert.match(await listApps(workspace, command, ...args), /nursery/);
}

async function useLocally(name, from) {
  const workspace = copyOfExample(name);
  install(workspace, "--save-dev", from);
  assert.ok(!existsSync(join(workspace, "node_modules/.bin/tsc")), "The install brings a tsc of its own.");
  await use(workspace, join(workspace, "node_modules/.bin/akan-kit"));
  return workspace;
}

async function useGlobally(name, ...from) {
  const prefix = join(scratch, `${name}-prefix`);
  install(scratch, "--global", "--prefix", prefix, ...from);
  await use(copyOfExample(name), join(prefix, "bin/akan"));
}

function checkSize(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const mib = files.reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0) / 2 ** 20;
  console.log(`     installed size with dependencies: ${mib.toFixed(1)} MiB`);
  assert.ok(mib <= MAX_INSTALLED_MIB, `The limit is ${MAX_INSTALLED_MIB} MiB.`);
}

function findBun(version) {
  if (process.env.BUN) return process.env.BUN;
  const folder = join(scratch, `bun-${version}`);
  install(scratch, "--prefix", folder, `bun@${version}`);
  return join(folder, "node_modules/.bin/bun");
}

const TYPED_CALLER = `import { type DoctorReport, Failure, openWorkspace, type Ports } from "akan-kit";

const progress: Ports["progress"] = { fileRead() {} };
const workspace = await openWorkspace("../library-workspace", { ports: { progress } });
const report: DoctorReport = await workspace.doctor({ strict: true });
// @ts-expect-error A type that had decayed to any would let this pass.
const status: number = report.status;
const error: unknown = await workspace.apply("absent.json").catch((failure) => failure);
console.log(status, (await workspace.context()).apps[0]?.name, error instanceof Failure);
`;

function useLibrary(tarball, bun) {
  const folder = join(scratch, "library");
  copyOfExample("library-workspace");
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }\n');
  writeFileSync(join(folder, "caller.ts"), TYPED_CALLER);
  cpSync(join(project, "examples/library/try-in-memory.mjs"), join(folder, "example.mjs"));
  install(folder, tarball, ...["typescript", "memfs"].map((name) => `${name}@${devDependencies[name]}`));
  for (const [module, resolution] of [
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ]) {
    const flags = `--strict --target es2022 --module ${module} --moduleResolution ${resolution} --skipLibCheck false`;
    run(folder, join(folder, "node_modules/.bin/tsc"), ...flags.split(" "), "caller.ts");
  }
  for (const runtime of [process.execPath, bun]) {
    assert.equal(run(folder, runtime, "caller.js"), "passed nursery true\n");
    assert.match(run(folder, runtime, "example.mjs", example), /exists: true\nDoctor: passed\n.*exists: false/);
  }
}

async function step(title, work) {
  try {
    const result = await work();
    console.log(`ok   ${title}`);
    return result;
  } catch (error) {
    process.exitCode = 1;
    console.log(`FAIL ${title}\n${error.message}\n${error.stdout ?? ""}`);
  }
}

try {
  snapshotSource();
  await step("npm start in a fresh clone", () => assert.match(run(source, "npm", "start"), /height: field\(Int/));
  const tarball = await step("npm pack", () => {
    const [{ filename, files }] = JSON.parse(run(source, "npm", "pack", "--json", "--pack-destination", scratch));
    for (const wanted of ["LICENSE", "dist/THIRD-PARTY-LICENSES.txt"])
      assert.ok(
        files.some(({ path }) => path === wanted),
        `${wanted} is not packed.`,
      );
    return join(scratch, filename);
  });
  const bun = await step("Bun is at hand", () => findBun(BUN_VERSION));
  await step("the tarball, in a workspace", async () =>
    checkSize(join(await useLocally("tarball", tarball), "node_modules")),
  );
  await step("the tarball, globally", () => useGlobally("tarball-global", tarball));
  await step("the tarball, installed and run by Bun", () => {
    const workspace = copyOfExample("tarball-bun");
    run(workspace, bun, "add", "--dev", tarball);
    return use(workspace, bun, join(workspace, "node_modules/.bin/akan-kit"));
  });
  await step("the agent on Bun, beside a .env", () => {
    for (const runtime of new Set([bun, findBun(OLD_BUN_VERSION)])) {
      env.BUN = runtime;
      run(project, "npm", "run", "jest", "--", "--testMatch", "**/*.on-bun.ts");
    }
  });
  await step("the library and its types, on Node and Bun", () => useLibrary(tarball, bun));
  await step("the git URL, in a workspace", () => useLocally("git", gitUrl));
  // Without --install-links, npm leaves a link to a clone that it has deleted.
  await step("the git URL, globally", () => useGlobally("git-global", "--install-links", gitUrl));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
