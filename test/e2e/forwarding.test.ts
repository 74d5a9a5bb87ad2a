import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { jest } from "@jest/globals";
import { BIN, scratchFolder, scratchWorkspace } from "../support/scratch-workspace";

jest.setTimeout(30_000);

const INSTALL = "bun install -g @akanjs/cli";
const ECHO = `#!/bin/sh\nprintf '[%s]' "$@"; cat; echo "in $PWD" >&2; exit 7\n`;
/** Leads back to this program without naming it, as a version manager's shim does. */
const SHIM = '#!/bin/sh\nexec "$SHIM_RUNTIME" "$SHIM_TARGET" "$@"\n';

/** A workspace with one `akan` on PATH for each script, in order. */
function withOnPath(...scripts: string[]) {
  const workspace = scratchWorkspace();
  const folders = scripts.map((script) => {
    const folder = scratchFolder();
    if (script === BIN) symlinkSync(BIN, join(folder, "akan"));
    else workspace.write(join(folder, "akan"), script, 0o755);
    return folder;
  });
  const PATH = [...folders, workspace.env.PATH].join(":");
  Object.assign(workspace.env, { PATH, SHIM_RUNTIME: process.execPath, SHIM_TARGET: BIN });
  return workspace;
}

const [withCli, withoutCli] = [withOnPath(BIN, ECHO), withOnPath(BIN)];

test("arguments, streams, folder and exit code pass through, outside a workspace too", async () => {
  const args = ["create-workspace", "내 작업", "", "$HOME;*", "--libs", "true", "--help", "--", "-1"];
  const cwd = scratchFolder();
  expect(await withCli.run(args, { cwd, input: "typed" })).toEqual({
    code: 7,
    stdout: `${args.map((arg) => `[${arg}]`).join("")}typed`,
    stderr: `in ${cwd}\n`,
  });
});

test.each([
  ["sync nursery", "akan sync needs", 1],
  ["s", "akan s needs", 1],
  ["deploy-everything", '"deploy-everything"', 2],
  ["workflow plan split-module --app nursery --to x", '"split-module"', 2],
  ["workflow explain split-module", '"split-module"', 2],
  ["create-module order nursery --page", '"--page"', 2],
  ["create-module order --page=true", '"--page"', 2],
  ["workflow plan add-field --optional false --gesture swipe", '"--gesture"', 2],
  ["workflow plan add-slice -z byName", '"-z"', 2],
  ["agent install rules --force", '"rules"', 2],
  ["guideline search guards", '"search"', 2],
])("`%s` is handed over unchanged, or else refused by name", async (line, named, code) => {
  const args = line.split(" ");
  const [handed, refused] = await Promise.all([withCli.run(args), withoutCli.run(args)]);
  expect(handed).toMatchObject({ code: 7, stdout: args.map((arg) => `[${arg}]`).join("") });
  expect(refused).toMatchObject({ code, stdout: "", stderr: expect.stringContaining(named) });
  expect(refused.stderr).toContain(INSTALL);
});

test.each([
  ["doctro", "doctor"],
  ["snyc", "sync"],
  ["workflow aply", "apply"],
  ["workflow plan add-feild", "add-field"],
  ["doctor --strcit", "--strict"],
  ["doctor --fromat=json", "--format"],
  ["mcp-install curser", "cursor"],
])("the typo `%s` gets the nearest name, and is not handed over", async (line, nearest) => {
  expect(await withCli.run(line.split(" "))).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(`Did you mean "${nearest}"`),
  });
});

test.each(["create-module a b c", "mcp-install --mode", "mcp-install all --no-force extra", "guideline show"])(
  "the misuse `%s` points to the help, and is not handed over",
  async (line) => {
    const { code, stderr } = await withCli.run(line.split(" "));
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/^.*\.\n(For example:\n( {2}akan .*\n)+)?See: akan [a-z -]+ --help\n$/),
    ]);
  },
);

test("the workspace's own CLI comes before PATH, from a subfolder too", async () => {
  const { write, run, root } = withOnPath(ECHO);
  write("node_modules/@akanjs/cli/package.json", '{ "bin": { "akan": "./index.js" } }');
  write("node_modules/@akanjs/cli/index.js", "#!/bin/sh\necho local", 0o755);
  expect(await run(["sync"], { cwd: join(root, "apps") })).toMatchObject({ code: 0, stdout: "local\n" });
});

test("a CLI that cannot start is named, without a stack trace", async () => {
  const { code, stderr } = await withOnPath("#!/absent/bun\n").run(["sync"]);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/^The framework's CLI did not start: .*\n.*akanjs\/cli@3\.0\.0\n$/),
  ]);
});

test("a shim that leads back here is passed over, and never loops", async () => {
  expect(await withOnPath(SHIM, SHIM, ECHO).run(["sync"])).toMatchObject({ code: 7, stdout: "[sync]" });
  expect(await withOnPath(SHIM, SHIM).run(["sync"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(INSTALL),
  });
});

test("a guide handed to such a shim does not wait for its own lock", async () => {
  const { write, json } = withOnPath(SHIM);
  write("AGENTS.md", "<!-- akan:agent:start -->\n## MCP Workflow Policy\n<!-- akan:agent:end -->\n");
  const report = await json(["agent", "install"]);
  expect([report.status, JSON.stringify(report)]).toEqual(["failed", expect.stringContaining(INSTALL)]);
});

test("a CLI whose text only mentions a folder named akan-kit is not taken for this program", async () => {
  const { run } = withOnPath("#!/bin/sh\nNODE_PATH=/home/me/akan-kit/store\necho theirs");
  expect((await run(["sync"])).stdout).toBe("theirs\n");
});

test("a forwarded command may itself run `akan` for another", async () => {
  const { run } = withOnPath(BIN, '#!/bin/sh\n[ "$1" = start ] && exec akan sync\necho "ran $1"');
  expect(await run(["start"])).toMatchObject({ code: 0, stdout: "ran sync\n" });
});

test.each(["SIGINT", "SIGTERM", "SIGHUP"] as const)("%s reaches the CLI, which decides how to end", async (signal) => {
  const script = `#!/usr/bin/env node\nprocess.on("${signal}", () => process.exit(42)); console.log("up"); setTimeout(() => {}, 20000);`;
  const child = withOnPath(script).start(["start"]);
  await once(child.stdout, "data");
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([42, null]);
});

test("a CLI that a signal ends gives a shell's exit code", async () => {
  expect((await withOnPath("#!/bin/sh\nkill -TERM $$").run(["start"])).code).toBe(143);
});

test("guidelines are ours, and need no workspace", async () => {
  const run = (...args: string[]) => withCli.run(["guideline", ...args], { cwd: scratchFolder() });
  expect((await run("list")).stdout.trimEnd().split("\n")).toHaveLength(29);
  expect(await run("show", "fieldRule")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^# /) });
  expect(await run("show", "feildRule")).toMatchObject({ code: 1, stderr: expect.stringContaining('"fieldRule"') });
});
