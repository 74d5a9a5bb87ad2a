import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { MASK } from "../../src/domain/secrets/redactor";
import { openWorkspace } from "../../src/main/library";
import { PLANT } from "../support/example";
import { BIN, scratchFolder, scratchWorkspace } from "../support/scratch-workspace";

const PASSWORD = "madeUp-pass-9f8e7d";
const ENV = { ".env": `DB_PASSWORD=${PASSWORD}\nBIG_TOKEN=${"aB3".repeat(11_000)}\n` };

test("a very long value in .env changes no output", async () => {
  const ws = scratchWorkspace();
  const outputs = () => Promise.all([ws.run(["context", "--module", "plant"]), ws.run(["mcp-call", "list_apps"])]);
  const plain = await outputs();
  ws.write(".env", ENV[".env"]);
  expect(await outputs()).toEqual(plain);
});

test("a value from a secret file deep in the source is masked in an abstract", async () => {
  const ws = scratchWorkspace({
    "apps/nursery/srvkit/mail/.env": `DB_PASSWORD=${PASSWORD}\n`,
    [`${PLANT}/plant.abstract.md`]: `# plant Abstract\n\nLog in with ${PASSWORD}.\n`,
  });
  expect((await ws.run(["context", "--module", "plant"])).stdout).toContain(`Log in with ${MASK}.`);
});

test("an expected error is masked, also outside a workspace", async () => {
  const ws = scratchWorkspace(ENV);
  expect((await ws.run(["context", "--module", PASSWORD])).stderr).toContain(`There is no module "${MASK}"`);
  const outside = await ws.run(["context", "--format", PASSWORD], { cwd: ws.home, env: { MY_TOKEN: PASSWORD } });
  expect(outside.stderr).toContain(`cannot be "${MASK}"`);
});

test.each([
  ["in a command", "throw error"],
  ["in a callback", "process.nextTick(() => { throw error; })"],
  ["in a promise that nothing awaits", "Promise.reject(error)"],
])("a crash %s is masked, and exits with 1", async (_, crash) => {
  const ws = scratchWorkspace(ENV);
  const preload = join(ws.home, "crash.cjs");
  ws.write(
    preload,
    `process.stdout.write = (_, done) => { const error = new Error("at ${PASSWORD}"); ${crash}; if (done) setImmediate(done); };`,
  );
  const { code, stderr } = await ws.run(["context"], { env: { NODE_OPTIONS: `--require "${preload}"` } });
  expect(stderr).toContain(`akan-kit failed unexpectedly: Error: at ${MASK}`);
  expect(stderr).not.toContain(PASSWORD);
  expect(code).toBe(1);
});

test("the library masks an error's message, stack and cause", async () => {
  const crash = () => {
    throw new TypeError(`at ${PASSWORD}`, { cause: new Error(PASSWORD) });
  };
  const workspace = await openWorkspace(scratchWorkspace(ENV).root, { ports: { differ: { unified: crash } } });
  const error = await workspace.plan("create-service", { app: "nursery", service: "mail" }).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: "TypeError", message: `at ${MASK}`, cause: { message: MASK } });
  expect(error.stack + error.cause.stack).not.toContain(PASSWORD);
  await expect(workspace.context({ module: PASSWORD })).rejects.toMatchObject({
    code: "module-not-found",
    message: `There is no module "${MASK}".`,
  });
});

test.each([
  ...(existsSync("/dev/full") ? [["a full disk", 'exec "$@" > /dev/full']] : []),
  // The first write is cut short and reports no error, as on a disk that is nearly full.
  ["a file that has room for a part", `trap "" XFSZ; ulimit -f 1; exec "$@" > "$OUT"`],
])("output into %s fails with a message", (_, script) => {
  const { root, env } = scratchWorkspace();
  const { status, stderr } = spawnSync(
    "sh",
    ["-c", script, "sh", process.execPath, BIN, "context", "--format", "json"],
    {
      cwd: root,
      env: { ...env, OUT: join(scratchFolder(), "out") },
      encoding: "utf8",
    },
  );
  expect(stderr).toContain("The output could not be written whole");
  expect(status).toBe(1);
});
