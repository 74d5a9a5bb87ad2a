import { symlinkSync } from "node:fs";
import { MASK } from "../../src/domain/secrets/redactor";
import { call } from "../support/memory-agent";
import { TEST_KEY } from "../support/model-server";
import { ended, parseLines, scratchAgent } from "../support/scratch-agent";

const SECRET = "madeUp9f8e7d6c5b4a3210";
const SECRET_FILES = {
  ".env": `PAYMENT_TOKEN=${SECRET}\nWORD=sunflower\n`,
  "secrets/x.txt": "sunflower\n",
  "tls.pem": "sunflower\n",
  "apps/nursery/env/env.server.local.ts":
    'export const env = { word: "sunflower", jwtSecret: "madeUpJwt0123456789" };\n',
};

/** Makes the calls in one reply, and gives what the model got back for each. */
async function results(calls: [string, object][], setup = {}, prepare = (_workspace) => undefined) {
  const workspace = await scratchAgent([{ calls: calls.map(([name, args]) => ({ name, args })) }], {
    otherwise: "Done.",
    // These guards are all that is left without the sandbox, which has tests of its own.
    flags: ["--no-sandbox"],
    ...setup,
  });
  prepare(workspace);
  const { stdout, stderr } = await workspace.code("--json", "Go");
  const outputs = workspace.model.requests[1].messages.filter(({ role }) => role === "tool").map(({ text }) => text);
  return { ...workspace, outputs, stdout, stderr, events: parseLines(stdout) };
}

const shell = (commands: string[], ...rest) =>
  results(
    commands.map((command) => ["bash", { command }]),
    ...rest,
  );

describe("grep and find", () => {
  test("never give a secret file's lines or name", async () => {
    const { outputs } = await results(
      [
        ["grep", { pattern: "sunflower" }],
        ["grep", { pattern: "sunflower", glob: "{.env,*.pem,**/secrets/*,env.server.*}" }],
        ["grep", { pattern: "sunflower", path: "note.md" }],
        ["grep", { pattern: "sunflower", path: "secrets" }],
        ["find", { pattern: "{.env,*.pem,x.txt,open.txt}" }],
      ],
      { files: { ...SECRET_FILES, "open.txt": "a sunflower\r\n" } },
      ({ root }) => symlinkSync(".env", `${root}/note.md`),
    );
    expect(outputs).toEqual([
      "open.txt:1: a sunflower",
      "Nothing found.",
      expect.stringContaining("secret"),
      expect.stringContaining("secret"),
      "open.txt",
    ]);
  });

  test("find Korean that is stored decomposed", async () => {
    const line = "식물 (화분)".normalize("NFD");
    const { outputs } = await results(
      [{ pattern: "식물 (화", literal: true }, { pattern: "^식물원? [[:punct:]가-힣]화분" }, { pattern: "식물원" }].map(
        (input) => ["grep", { ...input, path: "mac.txt" }],
      ),
      { files: { "mac.txt": line } },
    );
    expect(outputs).toEqual([`mac.txt:1: ${line}`, `mac.txt:1: ${line}`, "Nothing found."]);
  });

  test("find composed Korean by a decomposed pattern", async () => {
    const { outputs } = await results([["grep", { pattern: "튤립".normalize("NFD") }]], { files: { "a.txt": "튤립" } });
    expect(outputs).toEqual(["a.txt:1: 튤립"]);
  });

  test("run by the dozen without a warning from Node", async () => {
    const { outputs, stderr } = await results(Array(12).fill(["find", { pattern: "once.txt" }]), {
      files: { "once.txt": "" },
    });
    expect([outputs, stderr]).toEqual([Array(12).fill("once.txt"), ""]);
  });

  test("number lines as read does where a CR alone ends them", async () => {
    const files = {
      "cr/a.txt": "\uFEFFone\r튤립 two\rthree\rfour\r튤립\r",
      "cr/b.txt": "one\rtwo\r\n튤립\nfour\r\n",
      "cr/c.txt": "one\r\n튤립\r\n",
    };
    const { outputs } = await results(
      [
        ["grep", { pattern: "튤립", path: "cr" }],
        ["grep", { pattern: "^three$", path: "cr/a.txt", context: 1 }],
        ["grep", { pattern: "^(one|two)$", glob: "cr/[ab].txt" }],
        ["grep", { pattern: "튤립", glob: "*.txt", limit: 1 }],
        ["read", { path: "cr/a.txt", offset: 5 }],
      ],
      { files },
    );
    expect(outputs).toEqual([
      "cr/a.txt:2: 튤립 two\ncr/a.txt:5: 튤립\ncr/b.txt:3: 튤립\ncr/c.txt:2: 튤립",
      "cr/a.txt-2- 튤립 two\ncr/a.txt:3: three\ncr/a.txt-4- four",
      "cr/a.txt:1: one\ncr/b.txt:1: one\ncr/b.txt:2: two",
      "cr/a.txt:2: 튤립 two\n[Stopped at 1. Narrow the search, or raise limit.]",
      "튤립",
    ]);
  });

  test("keep ignored files out, whatever the glob", async () => {
    const paths = ["a.ts", "b.md", "made.ts", "built/c.ts", "src/d.ts", "src/깊은/e.tsx"];
    const files = { ".gitignore": "built\nmade.ts\n", ...Object.fromEntries(paths.map((path) => [path, "tulip"])) };
    const globs = [
      "*.ts",
      "**/*.{ts,tsx}",
      "src/*.ts",
      "src/**",
      "깊은/*",
      "{a,made}.ts",
      "{src/d,built/c}.ts",
      "!*.ts*",
      "*",
    ];
    const { outputs } = await results(
      globs.map((glob) => ["grep", { pattern: "^tulip$", glob }]),
      { files },
    );
    expect(outputs.map((output) => output.replace(/:1: tulip\n?/g, " ").trim())).toEqual([
      "a.ts src/d.ts",
      "a.ts src/d.ts src/깊은/e.tsx",
      "src/d.ts",
      "src/d.ts src/깊은/e.tsx",
      "src/깊은/e.tsx",
      "a.ts",
      "src/d.ts",
      "b.md",
      "a.ts b.md src/d.ts src/깊은/e.tsx",
    ]);
  });

  test("obey .gitignore, flags and limits, and name a bad pattern", async () => {
    const files = { ".gitignore": "built\n", "built/a.txt": "-Tulip(", "a.txt": "one\n-tulip(\n-TULIP(\n" };
    const { outputs } = await results(
      [
        ["grep", { pattern: "-Tulip(", literal: true, ignoreCase: true, limit: 1, context: 1 }],
        ["grep", { pattern: "(" }],
        ["find", { pattern: "plant/*.constant.ts", path: "apps/nursery/lib" }],
      ],
      { files },
    );
    expect(outputs).toEqual([
      "a.txt-1- one\na.txt:2: -tulip(\n[Stopped at 1. Narrow the search, or raise limit.]",
      expect.stringContaining("unclosed group"),
      "apps/nursery/lib/plant/plant.constant.ts",
    ]);
  });
});

describe("bash and secrets", () => {
  test("refuses a command that names a secret file", async () => {
    const commands = [
      "cat .env",
      "cat '.e'\"nv\"",
      "cat .en?",
      "cat .e\\nv",
      "grep --exclude=$(cat .env) x",
      "echo $(cat ./apps/../.env)",
      "wc -c < tls.pem",
      "cp -r secrets /dev/null",
      "sh -c 'cat .env.local'",
      "git show HEAD:.env",
      "cat note.md",
      `node -e "require('fs').readFileSync('.env')"`,
      "cat apps/nursery/env/env.server.local.ts",
    ];
    const { events } = await shell(commands, { files: SECRET_FILES }, ({ root }) =>
      symlinkSync(".env", `${root}/note.md`),
    );
    const ends = events.filter(({ type }) => type === "tool_end");
    expect(ends.map(({ tool, outcome }) => [tool.subject, outcome])).toEqual(
      commands.map((command) => [command, "blocked"]),
    );
  });

  test("runs a command that only looks like one", async () => {
    const { outputs } = await shell(
      [
        'node -e "console.log(typeof Object.keys(process.env))"',
        "echo item.key # .env",
        'echo "keep secrets safe"',
        `echo process.env | grep "process\\.env"`,
        "echo safe | grep --exclude=.env --exclude-dir=secrets safe",
      ],
      { files: SECRET_FILES },
    );
    expect(outputs).toEqual(["object", "item.key", "keep secrets safe", "process.env", "safe"]);
  });

  test.each(["the shell", ".env"])("children get no key from %s, and nothing of .env", async (source) => {
    const files = { ".env": `${SECRET_FILES[".env"]}DEEPSEEK_API_KEY=${TEST_KEY}\n` };
    const { outputs } = await shell(["printenv"], { files, keyed: source === ".env" ? [] : ["deepseek", "brave"] });
    expect(outputs[0]).toContain("HOME=");
    expect(outputs[0]).not.toMatch(/API_KEY|PAYMENT_TOKEN|sunflower/);
  });

  test("what a script prints of a secret file is masked everywhere", async () => {
    const script =
      "cat .env apps/nursery/env/env.server.local.ts; sleep 0.3; base64 .env; printf %s $(sed -n 's/PAY.*=//p' .env) | base64";
    const { outputs, stdout, sessions, model } = await shell(["sh show.sh"], {
      files: { ...SECRET_FILES, "show.sh": script },
    });
    expect(outputs[0]).toContain(`PAYMENT_TOKEN=${MASK}`);
    const encoded = [SECRET, SECRET_FILES[".env"]].map((plain) => Buffer.from(plain).toString("base64").slice(0, 40));
    for (const secret of [SECRET, "madeUpJwt", ...encoded])
      expect(stdout + sessions()[0].text + model.requests[1].raw).not.toContain(secret);
  });

  test.each([
    "local/.env",
    "apps/nursery/android/app/secrets/signing",
    "apps/nursery/lib/plant/a/b/c/.env.test",
    ".akan/code/mcp.json",
  ])("a credential is masked that lies in %s", async (path) => {
    const content = path.endsWith(".json")
      ? `{"mcpServers":{"a":{"env":{"A_TOKEN":"${SECRET}"}}}}`
      : `A_TOKEN=${SECRET}\n`;
    const workspace = await scratchAgent(
      [call("read", { path: "copy.txt" }), call("bash", { command: "grep -rh A_TOKEN ." }), "Done."],
      {
        files: { [path]: content, ".gitignore": "local\nandroid\n", "copy.txt": `Use ${SECRET}.` },
        flags: ["--no-sandbox"],
      },
    );
    const { stdout } = await workspace.code("--json", "--profile", "pod", "Go");
    expect(workspace.model.requests.slice(1).map(({ last }) => last.includes(MASK))).toEqual([true, true]);
    expect(stdout + workspace.model.requests[2].raw).not.toContain(SECRET);
  });

  test("a secret file that a command makes is known for that command's output", async () => {
    const script = `echo A_TOKEN=${SECRET} | tee apps/nursery/lib/.env`;
    expect((await shell(["sh make.sh"], { files: { "make.sh": script } })).outputs).toEqual([`A_TOKEN=${MASK}`]);
  });

  test("a recursive grep and git's history show no line of a secret file", async () => {
    const { outputs } = await shell(
      ["grep -rn -B1 'sunflowe[r]' . --exclude-dir=.git --exclude-dir=.akan | sort", "git diff"],
      { files: { ...SECRET_FILES, ".gitignore": "", "z.txt": "a sunflower\n" } },
      ({ commit, write }) => {
        commit();
        write(".env", "WORD=sunflower too\n");
        write("z.txt", "one\na sunflower\n");
      },
    );
    expect(outputs[0].split("\n").filter((line) => line !== "--")).toEqual([
      ...["./.env", "./apps/nursery/env/env.server.local.ts", "./secrets/x.txt", "./tls.pem"].map(
        (path) => `${path}:1:${MASK}`,
      ),
      "./z.txt-1-one",
      "./z.txt:2:a sunflower",
    ]);
    expect(outputs[1]).toContain(`+++ b/.env\n${MASK}\ndiff --git a/z.txt`);
    expect(outputs[1]).toMatch(/\+one\n a sunflower$/);
  });

  test("a glob is refused only in a folder where it would reach a secret file", async () => {
    const commands = [
      "cd apps/nursery && grep -l '' *.ts",
      "cd apps/nursery/env/ && grep -l '' *.ts",
      "cd apps; cd nursery; grep -l '' env/*.ts",
    ];
    const { outputs } = await shell(commands, { files: SECRET_FILES });
    expect(outputs).toEqual([
      "akan.config.ts\nmain.ts",
      expect.stringContaining("not run"),
      expect.stringContaining("not run"),
    ]);
  });

  test("a secret that the cut of a long output would halve is not shown in part", async () => {
    const script = "yes $(sed -n 's/PAY.*=//p' .env) | head -9000 | tr -d '\\n'";
    const { outputs, stdout } = await shell(["sh show.sh"], { files: { ...SECRET_FILES, "show.sh": script } });
    expect(outputs[0] + stdout).not.toMatch(/a3210|madeUp/);
  });
});

describe("the middle of a private key in an ordinary file", () => {
  const lines = [1, 2, 3, 4].map((line) => `zq${line}A`.repeat(16));
  const key = ["-----BEGIN RSA PRIVATE KEY-----", ...lines, "-----END RSA PRIVATE KEY-----"];
  const certificate = "ce1R".repeat(16);
  const files = { "notes.txt": key.join("\n"), "site.crt": `-----BEGIN CERTIFICATE-----\n${certificate}\n` };

  test.each([
    ["sed -n 3,4p notes.txt", files, `${MASK}\n${MASK}`],
    ["grep -rn q3A --include=*.txt .", files, `./notes.txt:4:${MASK}`],
    ["sed -n 3p notes.txt | cut -c 2-21", files, MASK],
    ["sed -n 3p notes.txt | base64", files, MASK],
    ["sed -n 3p id_rsa", { ".gitignore": "id_rsa\n", id_rsa: key.join("\r\n") }, MASK],
    ["sed -n 3p key.js", { "key.js": key.map((line) => `"${line}\\n"`).join(" +\n") }, `"${MASK}\\n" +`],
    ["sed 's/\\\\n/\\n/g' account.json | sed -n 3p", { "account.json": JSON.stringify(key.join("\n")) }, MASK],
    ["sed -n 2p site.crt", files, certificate],
  ])("in the output of %s", async (command, own, expected) => {
    expect((await shell([command], { files: own })).outputs).toEqual([expected]);
  });

  test("in live output", async () => {
    const { events, stdout } = await shell(["sed -n 3p notes.txt; echo end; sleep 1"], { files });
    expect(events.findLast(({ type }) => type === "tool_progress").tail).toBe(`${MASK}\nend`);
    expect(stdout).not.toContain("zq");
  });

  test("in a job's output", async () => {
    const command = "until [ -e go ]; do sleep 0.05; done; sed -n 3p notes.txt";
    const { outputs } = await results(
      [
        ["bash", { command, background: true }],
        ["write", { path: "go", content: "" }],
        ["job", { id: 1, wait: 60 }],
      ],
      { files },
    );
    expect(outputs[2]).toBe(`${MASK}\n[Job 1 exited with 0]`);
  });

  test("in piped text", async () => {
    const { run, modelEnv, model } = await scratchAgent(["Done."], { files });
    await run(["code", "--stdin", "Review this"], { env: modelEnv, input: `+${lines[2]}\n` });
    expect(model.requests[0].last).toContain(`+${MASK}`);
  });
});

describe("bash never hangs", () => {
  test("it returns at the exit, and no child outlives the agent", async () => {
    const { outputs } = await shell(["sleep 600 & echo $!", "(while :; do echo on >&2; sleep 0.01; done) & echo $!"]);
    for (const output of outputs) expect(await ended(Number(/^\d+$/m.exec(output)[0]))).toBe(true);
  });

  test("nothing waits for a person, or reads the RPC frames", async () => {
    const commands = ["cat", "git log", "git -c user.name=A -c user.email=a@example.com commit --allow-empty"];
    const workspace = await scratchAgent([...commands.map((command) => call("bash", { command })), "Done."]);
    workspace.commit();
    const history = "for n in $(seq 200); do git commit --quiet --allow-empty --message $n; done";
    workspace.git("-c", `alias.many=!${history}`, "many");
    const host = workspace.rpc();
    await host.ask();
    expect(host.events("tool_end").map(({ outcome }) => outcome)).toEqual(["ok", "ok", "error"]);
    expect(host.events("tool_end")[0].output).toBe("(no output)");
  });

  test("a timeout ends the command and its children", async () => {
    const { outputs } = await results([["bash", { command: "sleep 600 & echo $!; wait", timeout: 1 }]]);
    expect(outputs[0]).toMatch(/^\d+\n\[Stopped after 1 s\]$/);
    expect(await ended(Number.parseInt(outputs[0], 10))).toBe(true);
  });

  test("a command just under 128 KiB runs, and a longer one is refused by name", async () => {
    const commands = [2 ** 17 - 1, 2 ** 17, 2 ** 19].map((length) => "echo ok #".padEnd(length, "x"));
    const refusal = expect.stringContaining("128 KiB");
    expect((await shell(commands)).outputs).toEqual(["ok", refusal, refusal]);
  });

  test("600 MB of output fit a 64 MB heap, and give a capped result that says so", async () => {
    const { outputs } = await shell(["yes 한글🌱 | head -c 600000005"], {
      env: { NODE_OPTIONS: "--max-old-space-size=64" },
    });
    expect(outputs[0]).toMatch(/^\[Only the end of \d+ characters is shown.*(\n한글🌱)+$/u);
    expect(Buffer.byteLength(outputs[0])).toBeLessThanOrEqual(50 * 1024);
  });
});

test("what the shell changed is named, with or without git, and undo restores it", async () => {
  const workspace = await scratchAgent([
    call("bash", { command: "echo B > b.txt; touch package.json; rm CLAUDE.md" }),
    call("write", { path: "a.txt", content: "A" }),
    "Done.",
  ]);
  const host = workspace.rpc();
  expect((await host.ask()).changedFiles).toEqual(["CLAUDE.md", "a.txt", "b.txt"]);
  const { data } = await host.send({ type: "undo" });
  expect(data).toMatchObject({
    restored: ["CLAUDE.md", "a.txt", "b.txt"],
    refused: [],
    notRestorable: [],
  });
});
