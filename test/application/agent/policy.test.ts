import { refusalOf } from "../../../src/domain/agent/path-policy";
import { MASK } from "../../../src/domain/secrets/redactor";
import { PLANT } from "../../support/example";
import { agentWorkspace, call, memoryAgent, runCalls } from "../../support/memory-agent";
import { TEST_KEY } from "../../support/model-server";

const SECRET = "madeUp9f8e7d6c5b4a3210";
const DENIED = [
  ".env",
  ".env.local",
  ".ENV",
  "secrets/x.txt",
  "tls.pem",
  "a/b.key",
  "apps/nursery/env/env.server.main.ts",
];

test.each(DENIED)("%s is neither read, written, listed nor attached", async (path) => {
  const run = await memoryAgent(
    [
      call("read", { path }),
      call("write", { path, content: "x" }),
      call("edit", { path, oldText: "plain", newText: "x" }),
      call("ls", { path: path.replace(/[^/]*$/, "") || "." }),
      "Done.",
    ],
    { files: { [path]: "plainWord" } },
  );
  await run.ask(`Look at @${path}`);
  expect(
    run
      .results()
      .slice(0, 3)
      .map(([outcome]) => outcome),
  ).toEqual(["blocked", "blocked", "blocked"]);
  expect(run.results()[3][1].split("\n")).not.toContain(path.split("/").at(-1));
  expect(run.read(path)).toBe("plainWord");
  expect(run.model.requests.at(-1).raw).not.toContain("plainWord");
});

describe("--app", () => {
  const files = { ".env": "A=plainWord", "apps/other/akan.config.ts": "plainWord", "apps/nursery2/x.txt": "plainWord" };

  test.each([
    "peer/akan.config.ts",
    "peer/new.txt",
    "note.md",
    "../nursery2/x.txt",
    "apps/nursery2/new.txt",
    "/etc/hosts",
    "dangling",
  ])("refuses %s, by its real path", async (path) => {
    const run = await memoryAgent([call("read", { path }), call("write", { path, content: "x" }), "Done."], {
      files,
      app: "nursery",
    });
    run.fs.symlinkSync("../other", "/ws/apps/nursery/peer");
    run.fs.symlinkSync("../../.env", "/ws/apps/nursery/note.md");
    run.fs.symlinkSync("../other/later.txt", "/ws/apps/nursery/dangling");
    const before = run.snapshot();
    await run.ask();
    expect(run.results().map(([outcome]) => outcome)).toEqual(["blocked", "blocked"]);
    expect(run.snapshot()).toEqual(before);
  });

  test("allows the app's files by either form of path, and skills", async () => {
    const run = await memoryAgent(
      [
        call("read", { path: "lib/plant/plant.constant.ts" }),
        call("read", { path: `${PLANT}/plant.constant.ts` }),
        ({ system }) => call("read", { path: /^In (.*):$/m.exec(system)[1].replace("<name>", "akan-module") }),
        "Done.",
      ],
      { app: "nursery" },
    );
    await run.ask();
    expect(run.results().map(([outcome]) => outcome)).toEqual(["ok", "ok", "ok"]);
    expect(run.results()[2][1]).toContain("name: akan-module");
  });

  test("keeps workflows inside the app", async () => {
    const inputs = { app: "garden", module: "seed" };
    const run = await memoryAgent(
      [
        call("plan_workflow", { workflow: "create-module", inputs }),
        ({ last }) => call("apply_workflow", { planPath: /"planPath":"([^"]+)"/.exec(last)?.[1] ?? "none" }),
        "Done.",
      ],
      { app: "nursery" },
    );
    const before = run.snapshot();
    await run.ask();
    expect(run.results()[1]).toEqual([expect.stringMatching(/error|blocked/), expect.stringContaining("apps/nursery")]);
    expect(run.snapshot()).toEqual(before);
  });

  test("an unknown app is named with its near matches", async () => {
    const { startAgent } = await agentWorkspace([]);
    await expect(startAgent({ app: "nursry" })).rejects.toMatchObject({ next: expect.stringContaining("nursery") });
  });
});

test.each([
  ["c:\\WS\\a.ts", undefined],
  ["C:\\ws2\\a.ts", "path-outside"],
  ["C:\\ws\\secrets\\x", "path-denied"],
])("on Windows, %s under C:\\ws gives %s", (path, code) => {
  const policy = { workspace: "C:\\ws", root: "C:\\ws", readable: [], home: "C:\\me\\.akan\\code", isWindows: true };
  expect(refusalOf(policy, path, path, "read")?.code).toBe(code);
});

test("the user's credentials and git's folder are off limits", async () => {
  const workspace = await agentWorkspace([
    call("read", { path: "/home/user/.akan/code/auth.json" }),
    call("write", { path: ".git/hooks/pre-commit", content: "x" }),
    "Done.",
  ]);
  workspace.write("/home/user/.akan/code/auth.json", "{}");
  const { ask, results } = await workspace.startAgent();
  await ask();
  expect(results().map(([outcome]) => outcome)).toEqual(["blocked", "blocked"]);
});

test("a secret is masked in requests, events and the stored conversation, however it arrives", async () => {
  const base64 = Buffer.from(SECRET).toString("base64");
  const files = {
    ".env": `export PAYMENT_TOKEN="${SECRET}"\r\nMODE=development\r\nDB_PASSWORD=postgres\r\n`,
    "copy.txt": `${SECRET} ${base64} ${TEST_KEY} development postgres postgres://me:postgres@db/x`,
    "AGENTS.md": `Use ${SECRET}.`,
  };
  const run = await memoryAgent([call("read", { path: "copy.txt" }), { text: `It is ${SECRET}.`, trickle: true }], {
    files,
  });
  await run.ask(`Is it ${SECRET}?`);
  const everything = JSON.stringify([
    run.model.requests.map(({ raw }) => raw),
    run.events,
    run.sessionFiles().map(run.read),
  ]);
  for (const secret of [SECRET, SECRET.toLowerCase(), base64.slice(0, 20), TEST_KEY])
    expect(everything).not.toContain(secret);
  expect(run.results()[0][1]).toMatch(/ development postgres postgres:\/\/me:\[akan:masked\]@db\/x$/);
  expect(
    run
      .ofType("text_delta")
      .map(({ text }) => text)
      .join(""),
  ).toBe(`It is ${MASK}.`);
});

test("a guide that links to a secret is not loaded", async () => {
  const workspace = await agentWorkspace(["Done."], { files: { ".env": "A=plainWord", "AGENTS.md": null } });
  workspace.fs.symlinkSync(".env", "/ws/AGENTS.md");
  const { ask, ofType } = await workspace.startAgent();
  await ask();
  expect(workspace.model.requests[0].raw).not.toContain("plainWord");
  expect(ofType("notice")[0].message).toContain("AGENTS.md was not loaded");
});

describe("profiles", () => {
  const CHANGING = ["write", "edit", "bash", "apply_workflow", "plan_workflow", "repair_generated"];

  test.each([
    ["local", { changes: true, web: true, guide: true, stored: true }],
    ["web", { changes: true, web: true, guide: true, stored: true }],
    ["pod", { changes: true, web: true, guide: true, stored: false }],
    ["review", { changes: false, web: false, guide: false, stored: false }],
  ] as const)("%s", async (profile, { changes, web, guide, stored }) => {
    const run = await runCalls([], { profile, files: { "AGENTS.md": "Water on Mondays." } });
    const [{ tools, system }] = run.model.requests;
    expect(tools).toEqual(
      expect.arrayContaining(["read", "ls", "grep", "find", "akan_verify", "doctor_workspace", "task"]),
    );
    expect(CHANGING.filter((name) => tools.includes(name))).toEqual(changes ? CHANGING : []);
    expect([tools.includes("web_fetch"), tools.includes("web_search")]).toEqual([web, web]);
    expect(system.includes("Water on Mondays.")).toBe(guide);
    expect(system).toContain("akan-validate");
    expect(run.exists(".akan")).toBe(stored);
  });

  test("a tool that review lacks cannot be called", async () => {
    const run = await runCalls(
      [
        ["write", { path: "a.txt", content: "x" }],
        ["repair_generated", { app: "nursery" }],
        ["akan_verify", {}],
      ],
      { profile: "review" },
    );
    expect(run.results().map(([outcome]) => outcome)).toEqual(["blocked", "blocked", "ok"]);
    expect([run.exists("a.txt"), run.exists(".akan")]).toEqual([false, false]);
  });
});

describe("context", () => {
  const skill = (description: string) => `\uFEFF---\r\nname: akan-ui\r\ndescription: ${description}\r\n---\r\nBody`;

  test("the workspace's skill wins over the user's, and that over ours", async () => {
    const workspace = await agentWorkspace([], { otherwise: "Done." });
    const listed = async () => {
      await (await workspace.startAgent()).ask();
      return workspace.model.requests.at(-1).system.match(/^- akan-ui: .*/gm);
    };
    workspace.write("/home/user/.akan/code/skills/ui/SKILL.md", skill("The user's."));
    expect(await listed()).toEqual(["- akan-ui: The user's. (/home/user/.akan/code/skills/ui/SKILL.md)"]);
    workspace.write(".akan/code/skills/ui/SKILL.md", skill('"화면: 규칙"'));
    expect(await listed()).toEqual(["- akan-ui: 화면: 규칙 (/ws/.akan/code/skills/ui/SKILL.md)"]);
  });

  test("--app adds the app's guide", async () => {
    const files = { "AGENTS.md": "Root rule.", "apps/nursery/AGENTS.md": "App rule." };
    const { model } = await runCalls([], { files, app: "nursery" });
    expect(model.requests[0].system).toMatch(/Root rule\..*App rule\./s);
  });

  test("@ attaches a file and a module's context", async () => {
    const run = await memoryAgent(["Done."], { files: { "a b.txt": "Sunflower" } });
    await run.ask('See @"a b.txt" and @plant.');
    expect(run.model.requests[0].last).toMatch(
      new RegExp(`Sunflower.*"path":"${PLANT}".*"name":"price","type":"Int"`, "s"),
    );
    expect(run.ofType("message")[0].text).toBe('See @"a b.txt" and @plant.');
  });

  test("the first request is at most 15 KB with the guide and every tool, and later ones only add to it", async () => {
    const { model } = await runCalls([["ls", {}]], { isAttended: true });
    const [first, second] = model.requests.map(({ raw }) => raw);
    // This leaves 350 bytes for the install's path, the line about git, and the longer framing of Responses.
    expect(Buffer.byteLength(first.replace(process.cwd(), ""))).toBeLessThanOrEqual(14_650);
    expect(second.startsWith(first.slice(0, -2))).toBe(true);
  });
});

test("a linked skill's other files can be read, and a linked SKILL.md opens nothing around it", async () => {
  const skill = "---\ndescription: Repot.\n---\n";
  const paths = ["/shelf/repot/notes.md", "/skills-draft/notes.md"];
  const workspace = await agentWorkspace([...paths.map((path) => call("read", { path })), "Done."]);
  for (const path of paths) {
    workspace.write(path, "Notes");
    workspace.write(path.replace("notes", "SKILL"), skill);
  }
  const skills = "/home/user/.akan/code/skills";
  workspace.fs.mkdirSync(`${skills}/draft`, { recursive: true });
  workspace.fs.symlinkSync("/shelf/repot", `${skills}/repot`);
  workspace.fs.symlinkSync("/skills-draft/SKILL.md", `${skills}/draft/SKILL.md`);
  const run = await workspace.startAgent();
  await run.ask();
  expect(run.results().map(([outcome]) => outcome)).toEqual(["ok", "blocked"]);
});

test("a folder named .env does not stop the agent", async () => {
  const run = await memoryAgent(["Hi."], { files: { ".env/pyvenv.cfg": "home = /usr/bin" } });
  expect((await run.ask()).stopReason).toBe("done");
});

test("~ is the home folder, and is judged as that", async () => {
  const { results, exists } = await runCalls([
    ["write", { path: "~/notes.md", content: "A" }],
    ["ls", { path: "~" }],
    ["write", { path: "./~/notes.md", content: "A" }],
  ]);
  expect(results().slice(0, 2)).toEqual([
    ["blocked", "/home/user/notes.md is outside the workspace."],
    ["blocked", "/home/user is outside the workspace."],
  ]);
  expect(exists("~/notes.md")).toBe(true);
});
