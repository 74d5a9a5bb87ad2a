// Programs that we did not write, on the built bin.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { PROJECT } from "../support/example";
import { CONSTANT, PAGE } from "../support/lsp-editor";
import { call } from "../support/memory-agent";
import { pathWithKit, testWith } from "../support/programs";
import { SHELL_FLAGS } from "../support/sandbox";
import { scratchAgent } from "../support/scratch-agent";
import { scratchWorkspace } from "../support/scratch-workspace";

function run(program: string, args: string[], { root, env }, more = {}) {
  const running = promisify(execFile)(program, args, {
    cwd: root,
    env: { ...env, ...more, PATH: pathWithKit(env.PATH) },
  });
  running.child.stdin.end();
  return running;
}

testWith(
  "nvim",
  "Neovim, set up as the manual says, shows a finding, takes its fix and renames a field",
  async (nvim) => {
    const ws = scratchWorkspace({ "package.json": (text) => text.replace("3.0.0", "3.2.0") }, "내 화원");
    const settings = join(ws.home, "init.lua");
    ws.write(settings, /```lua\n(.*?)```/s.exec(readFileSync(`${PROJECT}/docs/language-server.md`, "utf8"))[1]);
    const session = `${PROJECT}/test/support/neovim-session.lua`;
    const { stdout } = await run(nvim, ["--headless", "-u", settings, "-l", session], ws, { LANG: "C.UTF-8" });
    expect(JSON.parse(stdout)).toEqual({ code: "label-key-unknown", marked: "plant.shopTitel" });
    expect(ws.read(PAGE)).toContain('화분 🌱 {l("plant.shopTitle")}');
    expect(ws.read(CONSTANT)).toContain("cost: field(Int");
    const [migration] = readdirSync(join(ws.root, "apps/nursery/script/migration"));
    expect(ws.read(`apps/nursery/script/migration/${migration}`)).toContain("export default migration(");
    expect((await ws.json(["doctor"])).status).toBe("passed");
  },
);

testWith("acpx", "acpx prompts the agent, and allows or denies its edit", async (acpx) => {
  const path = "apps/nursery/ui/할 일.md";
  const agent = ["akan-kit", "code", "--acp", "--profile", "web", ...SHELL_FLAGS].join(" ");
  for (const [answer, text] of [
    ["--approve-all", "비료 주기\n"],
    ["--deny-all", "물 주기\n"],
  ]) {
    const edit = call("edit", { path, oldText: "물", newText: "비료" });
    const ws = await scratchAgent([edit], { otherwise: "끝났습니다.", files: { [path]: "물 주기\n" } });
    // It exits with an error code after a denial.
    const { stdout } = await run(acpx, [answer, "--agent", agent, "exec", "고쳐 줘"], ws, ws.modelEnv).catch(
      (error) => error,
    );
    expect([stdout, ws.read(path)]).toEqual([expect.stringContaining("끝났습니다."), text]);
  }
});
