import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { PLANT } from "../support/example";
import { call } from "../support/memory-agent";
import { scratchAgent } from "../support/scratch-agent";
import { scratchFolder } from "../support/scratch-workspace";

const CONSTANT = `${PLANT}/plant.constant.ts`;
const shell = (command: string) => call("bash", { command });
const sh = ({ root }, command: string) => execSync(command, { cwd: root, encoding: "utf8", shell: "/bin/bash" });

/** Every path with its type, mode, target and checksum. */
const stateOf = (workspace) =>
  sh(
    workspace,
    "find . \\( -name .git -o -name .akan \\) -prune -o -printf '%p %y %m %l\\n' -type f -exec cksum {} + | sort",
  );

test("undo brings back what git checkout and git clean destroyed, and leaves git's own state alone", async () => {
  const workspace = await scratchAgent([shell("git checkout -- . && git clean -fd"), "Done."], { otherwise: "Done." });
  workspace.write(".gitattributes", "* text=auto\n");
  workspace.write("forced.log", "tracked\n");
  workspace.commit();
  sh(workspace, "echo '*.log' >> .git/info/exclude; echo mine >> forced.log; echo staged > s.txt; git add s.txt");
  workspace.write(CONSTANT, `\uFEFF${workspace.read(CONSTANT).replaceAll("\n", "\r\n")}// 저장 안 함`);
  workspace.write("새 폴더/메모.md".normalize("NFD"), "new");
  const before = stateOf(workspace);
  const host = workspace.rpc();
  expect((await host.ask()).changedFiles).toHaveLength(3);
  const git = () => sh(workspace, "find .git -type f -exec cksum {} + | sort");
  const gitBefore = git();
  expect((await host.send({ type: "undo" })).data).toMatchObject({ refused: [], notRestorable: [] });
  expect(stateOf(workspace)).toBe(before);
  expect(git()).toBe(gitBefore);
});

test("undo brings back empty folders, takes away new ones, and can itself be undone", async () => {
  const commands = ["rm -r uploads; mkdir -p new/deep passing", "rmdir passing"];
  const workspace = await scratchAgent([...commands.map(shell), "Done."]);
  sh(workspace, "mkdir -p uploads/사진 uploads/tmp");
  const before = stateOf(workspace);
  const host = workspace.rpc();
  await host.ask();
  const after = stateOf(workspace);
  const { data } = await host.send({ type: "undo" });
  expect(data.restored).toEqual(["new/deep/", "uploads/tmp/", "uploads/사진/"]);
  expect(stateOf(workspace)).toBe(before);
  await workspace.run(["workflow", "undo", data.runId]);
  expect(stateOf(workspace)).toBe(after);
});

test("without git, undo restores bytes, modes, links and swapped kinds, and can itself be undone", async () => {
  const command = [
    "head -c 3000000 /dev/urandom > big.bin; rm run.sh euc.txt; chmod 644 private; ln -sfn dir link",
    "rm file; mkdir -p file/deep; echo x > file/deep/x; rm -r dir; ln -s apps dir; rm -r tree; echo x > tree; mkdir -p new/empty",
  ].join("; ");
  const workspace = await scratchAgent([shell(command), "Done."], { otherwise: "Done." });
  sh(
    workspace,
    "head -c 3000000 /dev/urandom > big.bin; echo x > run.sh; chmod 755 run.sh; printf '\\xc7\\xd1' > euc.txt",
  );
  sh(
    workspace,
    "echo x > private; chmod 600 private; ln -s gone link; echo x > file; mkdir dir tree; touch dir/a tree/a",
  );
  const before = stateOf(workspace);
  const host = workspace.rpc();
  await host.ask();
  const after = stateOf(workspace);
  const { data } = await host.send({ type: "undo" });
  expect(data).toMatchObject({ refused: [], notRestorable: [] });
  expect(stateOf(workspace)).toBe(before);
  const redo = await workspace.json(["workflow", "undo", data.runId]);
  expect(stateOf(workspace)).toBe(after);
  expect(redo.diff).toContain("Binary files a/big.bin and b/big.bin differ\n");
  expect(redo.diff).toContain("private was a file of mode 600, and is a file of mode 644\n");
  await workspace.json(["workflow", "undo", redo.runId]);
  expect(stateOf(workspace)).toBe(before);
});

test("edits and commands on one file are undone together, unless the user has edited it too", async () => {
  const edit = (path: string, oldText: string, newText: string) => call("edit", { path, oldText, newText });
  const steps = [edit("a.sh", "1", "2"), shell("sed -i s/2/3/ a.sh b; chmod -x a.sh"), edit("a.sh", "3", "4"), "Done."];
  const workspace = await scratchAgent(steps, { files: { b: "2" } });
  workspace.write("a.sh", "1", 0o755);
  const host = workspace.rpc();
  await host.ask();
  workspace.write("b", "mine");
  expect((await host.send({ type: "undo" })).data).toMatchObject({ restored: ["a.sh"], refused: ["b"] });
  expect(sh(workspace, "cat a.sh b; test -x a.sh")).toBe("1mine");
});

test("what another agent writes while a command runs is not undone with it", async () => {
  const waiting = shell("touch mine; until [ -e theirs ] && [ -e go ]; do sleep 0.05; done");
  const workspace = await scratchAgent([waiting, call("write", { path: "theirs", content: "B" })], {
    otherwise: "Done.",
  });
  const [first, second] = [workspace.rpc(), workspace.rpc()];
  const run = first.ask();
  while (!existsSync(`${workspace.root}/mine`)) await setTimeout(20);
  await second.ask();
  workspace.write("go", "");
  await run;
  expect((await first.send({ type: "undo" })).data.restored).toEqual(["go", "mine"]);
  expect((await second.send({ type: "undo" })).data.restored).toEqual(["theirs"]);
});

test("undo works where the cache folder cannot be written", async () => {
  const temporary = scratchFolder();
  const workspace = await scratchAgent([shell("rm CLAUDE.md"), "Done."], {
    env: { XDG_CACHE_HOME: "/dev/null/cache", TMPDIR: temporary },
  });
  const host = workspace.rpc();
  await host.ask();
  expect((await host.send({ type: "undo" })).data.restored).toEqual(["CLAUDE.md"]);
  expect(sh(workspace, `find ${temporary} -maxdepth 1 -name 'akan-kit-*' -perm 700`)).not.toBe("");
});

test("what a command did before the agent was killed is checked by the next prompt, and can be undone", async () => {
  const steps = [shell(`echo 'const = 1;' >> ${CONSTANT}; touch ready; sleep 60`)];
  const workspace = await scratchAgent(steps, { otherwise: "Done." });
  const before = stateOf(workspace);
  const killed = workspace.spawnCode("Go");
  while (!existsSync(`${workspace.root}/ready`)) await setTimeout(20);
  killed.kill("SIGKILL");
  await killed.closed;
  const host = workspace.rpc("--resume", workspace.sessions()[0].id);
  expect(await host.ask("Go on")).toMatchObject({ newErrors: 1, changedFiles: [CONSTANT, "ready"] });
  await host.send({ type: "undo" });
  expect(stateOf(workspace)).toBe(before);
});

test("a file whose copy is gone is named, and the others are restored", async () => {
  const workspace = await scratchAgent([shell("rm CLAUDE.md"), call("write", { path: "a", content: "A" }), "Done."]);
  const host = workspace.rpc();
  await host.ask();
  sh(workspace, `rm -r ${workspace.home}/.cache/akan-kit/checkpoints`);
  expect((await host.send({ type: "undo" })).data).toMatchObject({ restored: ["a"], notRestorable: ["CLAUDE.md"] });
});

test("ignored output is neither copied nor counted, and assets that stay are no change", async () => {
  const output = "apps/nursery/android/app/build/out.txt";
  const files = { "apps/nursery/android/.gitignore": "build/\n", [output]: "built", "apps/nursery/public/a.txt": "A" };
  const workspace = await scratchAgent([shell(`echo again >> ${output}`), "Done."], { files });
  expect((await workspace.rpc().ask()).changedFiles).toEqual([]);
  expect(sh(workspace, `grep -rlx -e built -e builtagain ${workspace.home}/.cache/akan-kit/checkpoints || true`)).toBe(
    "",
  );
});
