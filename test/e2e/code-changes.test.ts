import { existsSync, renameSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { PLANT } from "../support/example";
import { call } from "../support/memory-agent";
import { scratchAgent } from "../support/scratch-agent";

const ABSTRACT = `${PLANT}/plant.abstract.md`;
const shell = (command: string) => call("bash", { command });
const breakModule = shell(`rm ${PLANT}/plant.dictionary.ts`);
const writeA = call("write", { path: "a.txt", content: "A" });

describe("errors outlive the run that made them", () => {
  test.each([
    ["a budget", [], ["--max-steps", "1"]],
    ["a failed request", [{ status: 401 }], []],
  ])("when %s ends it, it says so, and the next run is sent them", async (_, ending, flags) => {
    const workspace = await scratchAgent([breakModule, ...ending], { otherwise: "Done." });
    expect(await workspace.code(...flags, "Go")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("new error"),
    });
    const resume = () => workspace.code("--resume", workspace.sessions()[0].id, "Go on");
    expect(await resume()).toMatchObject({ code: 1, stdout: expect.stringContaining("new error") });
    expect(workspace.model.requests.at(-1).last).toContain("plant.dictionary.ts");
    expect(await resume()).toMatchObject({ code: 0, stdout: expect.stringContaining("No file was changed.") });
  });

  test.each(["yes", "no"])("when the shell made them before an approval that gets a %s", async (answer) => {
    const workspace = await scratchAgent([breakModule, writeA], { otherwise: "Done." });
    expect((await workspace.code("--profile", "web", "Go")).code).toBe(3);
    const { code, stdout } = await workspace.code("--resume", workspace.sessions()[0].id, answer);
    expect([code, stdout]).toEqual([1, expect.stringContaining("new error")]);
    expect(existsSync(`${workspace.root}/a.txt`)).toBe(answer === "yes");
  });
});

test("what the user edits between two commands is not the agent's change", async () => {
  const userEdits = () => {
    workspace.write(ABSTRACT, "");
    return shell("echo B > b.txt");
  };
  const workspace = await scratchAgent([shell("true"), userEdits, "Done."]);
  expect((await workspace.rpc().ask()).changedFiles).toEqual(["b.txt"]);
});

test("what a command goes on to write in the background is", async () => {
  const letItWrite = async () => {
    workspace.write(".akan/go", "");
    while (!existsSync(`${workspace.root}/late.txt`)) await setTimeout(20);
    return writeA;
  };
  const waiting = shell("(until [ -e .akan/go ]; do sleep 0.02; done; touch late.txt) &");
  const workspace = await scratchAgent([waiting, letItWrite, "Done."]);
  const host = workspace.rpc();
  expect((await host.ask()).changedFiles).toEqual(["a.txt", "late.txt"]);
  expect((await host.send({ type: "undo" })).data).toMatchObject({
    restored: ["a.txt", "late.txt"],
    notRestorable: [],
  });
});

test("a generated file counts when it is written by hand, or is the only change", async () => {
  const [first, second] = ["apps/nursery/lib/cnst.ts", "apps/nursery/lib/dict.ts"];
  const steps = [shell(`echo > ${second}; touch b.txt`), call("write", { path: first, content: "//\n" })];
  const workspace = await scratchAgent(steps, { otherwise: "Done." });
  const host = workspace.rpc();
  expect((await host.ask()).changedFiles).toEqual([first, "b.txt"]);
  workspace.model.script(shell(`rm ${second}`));
  expect((await host.ask()).changedFiles).toEqual([second]);
});

test("in a workspace that was moved, a conversation resumes within its app, and its change can be undone", async () => {
  const workspace = await scratchAgent([writeA], { otherwise: "Done." });
  await workspace.code("--app", "nursery", "Go");
  const [{ id }] = workspace.sessions();
  const moved = `${workspace.root} (옮김)`;
  renameSync(workspace.root, moved);
  const input = `${JSON.stringify({ id: "1", command: { type: "undo" } })}\n`;
  const { stdout } = await workspace.run(["code", "--rpc", "--resume", id], {
    cwd: moved,
    env: workspace.modelEnv,
    input,
  });
  expect(stdout).toContain(`"cwd":"${moved}/apps/nursery"`);
  expect(stdout).toContain('"restored":["apps/nursery/a.txt"]');
});
