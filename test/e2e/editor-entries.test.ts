import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { EDITORS } from "../../src/adapters/editors";
import { PROJECT } from "../support/example";
import { BIN, scratchFolder, scratchWorkspace } from "../support/scratch-workspace";

const HOSTILE = `it's "$HOME" \`id\` $(false) &`;
const UNRULY_PROFILE = 'echo Welcome; printf "no newline"; read -r line; cd /; PATH=/usr/bin:/bin\n';

const unexpanded = (name: string) => `\${${name}}`;
const fromLauncher = (root: string) => ({
  expand: (name: string) => (name === "workspaceFolder" ? root : ""),
  cwd: "/",
  env: {},
});
const belowRoot = (root: string) => ({ expand: unexpanded, cwd: join(root, "apps/nursery"), env: {} });

/** How an editor expands an entry, and where it starts it. */
const STARTS = [
  ["cursor", fromLauncher],
  // Cursor's command line leaves the variable as it is.
  ["cursor", belowRoot],
  [
    "claude",
    (root: string) => ({ expand: () => "", cwd: "/", env: { CLAUDE_PROJECT_DIR: join(root, "apps/nursery") } }),
  ],
  ["codex", belowRoot],
  ["vscode", fromLauncher],
  ["opencode", belowRoot],
] as const;
const TARGETS = ["all", "vscode", "opencode"];

async function expectEntriesToStart({ root, read, env: base }, PATH: string) {
  for (const [name, start] of STARTS) {
    const editor = EDITORS.find((known) => known.name === name);
    const { expand, cwd, env } = start(root);
    const entry = JSON.parse(JSON.stringify(editor.readEntry(read(editor.path))), (_, value) =>
      typeof value === "string" ? value.replace(/\$\{(.*?)\}/g, (_, name) => expand(name)) : value,
    );
    if (Array.isArray(entry.command)) [entry.command, ...entry.args] = entry.command;
    const client = new Client({ name: editor.name, version: "1" });
    const noise: Error[] = [];
    client.onerror = (error) => noise.push(error);
    try {
      await client.connect(new StdioClientTransport({ ...entry, cwd, env: { ...base, PATH, ...env, ...entry.env } }));
      expect((await client.callTool({ name: "list_apps", arguments: {} })).content[0].text).toContain("nursery");
      expect(noise).toEqual([]);
    } finally {
      await client.close();
    }
  }
}

function link(target: string, path: string): string {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
  return dirname(path);
}

describe.each(["내 작업 (v2)", HOSTILE])("in a workspace named %s", (name) => {
  test.each(["node node_modules/akan-kit/bin/akan.cjs", "akan-kit", "an absolute path"])(
    "each editor starts %s, whatever the login profile does",
    async (way) => {
      const workspace = scratchWorkspace({}, name);
      const { root, home, env, write, read } = workspace;
      write(join(home, ".bash_profile"), UNRULY_PROFILE);
      let [PATH, bin] = [env.PATH, BIN];
      if (way.startsWith("node")) link(PROJECT, join(root, "node_modules/akan-kit"));
      else if (way === "akan-kit") PATH = `${link(BIN, join(scratchFolder(), "akan-kit"))}:${PATH}`;
      else {
        const copy = join(scratchFolder(), `${name} \${x}`);
        for (const part of ["bin", "dist/bin"]) cpSync(join(PROJECT, part), join(copy, part), { recursive: true });
        link(join(PROJECT, "node_modules"), join(copy, "node_modules"));
        bin = join(copy, "bin/akan.cjs");
      }
      for (const target of TARGETS)
        execFileSync(process.execPath, [bin, "mcp-install", target], {
          cwd: root,
          env: { ...env, PATH },
          stdio: "pipe",
        });
      expect(read(".mcp.json")).toContain(bin === BIN ? ` exec ${way} mcp` : ` exec ${process.execPath} '/`);
      await expectEntriesToStart(workspace, PATH);
    },
    60_000,
  );
});

/** Stands in for zsh, which reads `.zshrc` only when it is interactive. */
const ZSH = '#!/bin/bash\ncase $1 in -*i*) . ~/.zshrc;; esac\neval "$2"\n';

test.each([".bash_profile", ".zshrc"])(
  "an editor from a launcher finds a program that only %s puts on PATH",
  async (profile) => {
    const workspace = scratchWorkspace();
    const { home, env, write, run } = workspace;
    const folder = link(BIN, join(home, "my tools/akan-kit"));
    write(join(home, "zsh"), ZSH, 0o755);
    write(join(home, profile), `${UNRULY_PROFILE}export PATH="${folder}:$PATH"\n`);
    for (const target of TARGETS) {
      const installed = await run(["mcp-install", target], { env: { PATH: `${folder}:${env.PATH}` } });
      expect(installed).toMatchObject({ code: 0, stderr: "" });
    }
    await expectEntriesToStart({ ...workspace, env: { ...env, SHELL: join(home, "zsh") } }, env.PATH);
  },
  60_000,
);

test("all is Cursor, Claude Code and Codex, and the others keep their own settings", async () => {
  const { run, read } = scratchWorkspace({
    ".vscode/mcp.json": '{\n  // Mine\n  "servers": {}\n}\n',
    "opencode.json": '{ "model": "mine" }\n',
  });
  expect((await run(["mcp-install"])).stdout.match(/(?<=Created |Updated ).*/g)).toEqual([
    ".cursor/mcp.json",
    ".mcp.json",
    ".codex/config.toml",
  ]);
  for (const target of ["vscode", "opencode"]) await run(["mcp-install", target]);
  expect(read(".vscode/mcp.json")).toContain('// Mine\n  "servers": {\n    "akan": {\n      "type": "stdio"');
  expect(JSON.parse(read("opencode.json"))).toMatchObject({ model: "mine", mcp: { akan: { type: "local" } } });
}, 30_000);

test("the command exits with 1 on a different entry, and replaces it with --force", async () => {
  const { run, read } = scratchWorkspace({ ".mcp.json": '{ "mcpServers": { "akan": {} } }' });
  expect(await run(["mcp-install"])).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("--force") });
  const forced = await run(["mcp-install", "claude", "--force", "true", "--mode", "plan"]);
  expect(forced).toMatchObject({ code: 0, stdout: expect.stringContaining("Updated .mcp.json") });
  expect(forced.stderr).toContain("Warning: The entry names a path on this machine");
  expect(read(".mcp.json")).toContain("--mode plan");
}, 30_000);
