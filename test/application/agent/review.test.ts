import { PLANT } from "../../support/example";
import { fakeFramework, INSTALLED } from "../../support/fake-framework";
import { agentWorkspace, call, memoryAgent } from "../../support/memory-agent";

const SERVICE = `${PLANT}/plant.service.ts`;
const write = (content: string, path = "a.txt") => call("write", { path, content });
const read = call("read", { path: "a.txt" });
const files = { "a.txt": "one\n" };
const STALE = ["error", expect.stringContaining("has changed since you read it")];

describe("a write over a file that has changed since the model saw it", () => {
  test("is refused until the model reads it again, also after an edit elsewhere in it", async () => {
    const userEdits = () => {
      run.write("a.txt", "one\nmine\n");
      return write("two\n");
    };
    const edit = call("edit", { path: "a.txt", oldText: "one", newText: "1" });
    const steps = [read, userEdits, edit, write("two\n"), read, write("2\nmine\n"), write("3\nmine\n"), "Done."];
    const run = await memoryAgent(steps, { files });
    await run.ask();
    expect(run.results().map(([outcome]) => outcome)).toEqual(["ok", "error", "ok", "error", "ok", "ok", "ok"]);
    expect(run.results()[1]).toEqual(STALE);
    expect(run.read("a.txt")).toBe("3\nmine\n");
  });

  test.each([
    ["read", [read], "Go."],
    ["wrote", [write("first\n")], "Go."],
    ["was given", [], "See @a.txt"],
  ])("is refused in a later process, where the model %s it", async (_, steps, prompt) => {
    const workspace = await agentWorkspace([...steps, "Done.", write("two\n"), "Done."], { files });
    const first = await workspace.startAgent();
    await first.ask(prompt);
    await first.agent.close();
    workspace.write("a.txt", "mine\n");
    const second = await workspace.startAgent({ resume: first.id() });
    await second.ask();
    expect([second.results().at(-1), workspace.read("a.txt")]).toEqual([STALE, "mine\n"]);
  });
});

describe("changes stay unchecked", () => {
  const breakSyntax = write("const = 1;\n", SERVICE);

  test("across an abort, until a check has seen them", async () => {
    const abort = () => {
      run.agent.abort();
      return "Never read.";
    };
    const run = await memoryAgent([breakSyntax, abort], { otherwise: "Done." });
    expect(await run.ask()).toMatchObject({ stopReason: "aborted", unchecked: true });
    expect(await run.ask("go on")).toMatchObject({ stopReason: "done", newErrors: 1 });
    expect(run.model.requests.at(-1).last).toContain("source-invalid");
    expect(await run.ask("thanks")).toMatchObject({ changedFiles: [], newErrors: 0 });
  });

  test("where the check itself fails", async () => {
    let isBroken = true;
    const errors = async () => (isBroken ? Promise.reject(new Error("A bug.")) : []);
    const run = await memoryAgent([breakSyntax], { otherwise: "Done.", ports: { types: { errors } } });
    expect(await run.ask()).toMatchObject({ stopReason: "done", unchecked: true });
    isBroken = false;
    expect(await run.ask()).toMatchObject({ newErrors: 1 });
  });
});

test("the diff covers what a command changed, masked, and says where no earlier state is kept", async () => {
  const { processes } = fakeFramework();
  processes.run = async () => {
    run.write("a.txt", "two made-up-4f9c2d7e81b0\n");
    run.fs.unlinkSync("/ws/CLAUDE.md");
    return { exitCode: 0, ended: "exited" };
  };
  const run = await memoryAgent([call("bash", { command: "work" }), "Done."], {
    files: { ...files, ".env": "DB_PASSWORD=made-up-4f9c2d7e81b0\n" },
    otherwise: "Done.",
    ports: { processes },
  });
  await run.ask();
  const diff = await run.agent.lookups.diff();
  expect(diff).toContain("--- a/CLAUDE.md\n+++ /dev/null\n");
  expect(diff).toContain("-one\n+two [akan:masked]\n");
  run.fs.rmSync("/ws/.akan/journal", { recursive: true });
  expect(await run.agent.lookups.diff()).toBe("No earlier state is kept of: CLAUDE.md, a.txt\n");
});

describe("the verdict", () => {
  const touch = write("export const a = 1;\n", "apps/nursery/common/a.ts");
  const types = { errors: async () => [] };

  test("is plain only where every check ran, and no check runs twice on the same files", async () => {
    const { processes, lines } = fakeFramework();
    const run = await memoryAgent([touch, call("akan_verify"), "Done."], {
      files: INSTALLED,
      ports: { processes, types },
    });
    await run.ask();
    const { message, notChecked } = run.ofType("notice").at(-1);
    expect([message, notChecked]).toEqual(["No new findings.", undefined]);
    expect(lines()).toEqual(["sync nursery", "lint nursery --fix false"]);
  });

  test("names the checks that did not", async () => {
    const run = await memoryAgent([touch, "Done."], { ports: { types } });
    await run.ask();
    expect(run.ofType("notice").at(-1).notChecked).toEqual([expect.stringContaining("@akanjs/cli")]);
  });

  test("fails on a caller that the framework's type check finds broken in an unchanged file", async () => {
    const output = `${PLANT}/plant.signal.ts(9,3): error TS2339: Property 'sell' does not exist.\n`;
    const { processes } = fakeFramework({ typecheck: { output, exitCode: 2 } });
    const run = await memoryAgent([touch], { files: INSTALLED, otherwise: "Done.", ports: { processes } });
    expect(await run.ask()).toMatchObject({ newErrors: 1 });
    expect(run.model.requests.at(-1).last).toContain("plant.signal.ts:9:3");
  });
});

describe("the dev log", () => {
  const LOG = "local/apps/nursery/runtime/dev.log";
  const OLD = "09:00:01 ERROR the cache is cold\n";

  test.each([
    ["grows", OLD.repeat(20)],
    ["is started anew", ""],
  ])("gives the model each new error once, masked, when it %s", async (_, kept) => {
    const logs = () => {
      const lines = [
        "\x1b[31mTypeError: pot is not a function, made-up-4f9c2d7e81b0\x1b[0m",
        "WARN Error: slow",
        "INFO ready",
      ];
      run.write(LOG, `${kept}09:30:12 ERROR the cache is cold\n${lines.join("\n")}\n${lines[0]}\nERROR half a li`);
      return "Done.";
    };
    const run = await memoryAgent([write("B"), logs, "Mended."], {
      files: { [LOG]: OLD.repeat(20), ".env": "DB_PASSWORD=made-up-4f9c2d7e81b0\n" },
    });
    expect(await run.ask()).toMatchObject({ stopReason: "done", newErrors: 0 });
    expect(run.model.requests).toHaveLength(3);
    const { last } = run.model.requests[2];
    expect(last).toMatch(/1 new finding:\n- .*logged: TypeError: pot is not a function, .*dev\.log\)\n/);
    expect(last).not.toContain("4f9c2d7e81b0");
  });

  test("is not read through a link to a secret file", async () => {
    const logs = () => {
      run.write("secrets/a.log", "ERROR private\n");
      return "Done.";
    };
    const run = await memoryAgent([write("B"), logs], { files: { "secrets/a.log": "", [LOG]: "" } });
    run.fs.unlinkSync(`/ws/${LOG}`);
    run.fs.symlinkSync("/ws/secrets/a.log", `/ws/${LOG}`);
    await run.ask();
    expect(run.model.requests).toHaveLength(2);
  });
});
