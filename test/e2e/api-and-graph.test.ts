import { join } from "node:path";
import { replacing } from "../support/branch";
import { PLANT } from "../support/example";
import { scratchWorkspace } from "../support/scratch-workspace";

const SIGNAL = `${PLANT}/plant.signal.ts`;

/** A branch that opens an endpoint, while main has gone on and added one. */
function onBranch() {
  const workspace = scratchWorkspace();
  const { git, commit, read, write } = workspace;
  commit();
  git("branch", "--move", "main");
  git("branch", "change");
  write(SIGNAL, replacing("  ripen:", "  prune: mutation(Boolean).exec(() => true),\n  ripen:")(read(SIGNAL)));
  commit();
  git("switch", "change");
  write(SIGNAL, replacing("[Staff]", "[Public]")(read(SIGNAL)));
  return workspace;
}

test("api --since compares with the fork point, and fails only where --fail-on matches", async () => {
  const { run, home, git } = onBranch();
  const api = (...flags: string[]) =>
    run(["api", "--since", "main", ...flags], { env: { GITHUB_STEP_SUMMARY: join(home, "summary") } });
  expect(await api()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("0 breaking, 1 access, 0 migration, 0 safe."),
  });
  expect((await api("--fail-on", "breaking,migration")).code).toBe(0);
  expect(await api("--fail-on", "breaking", "--fail-on", "access", "--format", "github")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(
      `::error file=${SIGNAL},line=17,col=3,title=access guard-dropped::plant.ripen: Anyone`,
    ),
  });
  expect((await api("--format", "markdown")).stdout).toContain(
    `| access | plant.ripen | Anyone can now reach it: Staff → Public. | ${SIGNAL}:17 |`,
  );
  expect(git("status", "--short", "--ignored")).toBe(` M ${SIGNAL}\n`);
});

test("mistakes are refused, and a file that does not parse cannot pass", async () => {
  const { run, write } = onBranch();
  expect(await run(["api", "--fail-on", "access"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("needs --since"),
  });
  expect(await run(["api", "--since", "main", "--fail-on", "acess"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("access"),
  });
  expect(await run(["graph", "--since", "nowhere"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no commit "nowhere"'),
  });
  expect((await run(["mcp-call", "get_graph", "--args", '{"since":"nowhere"}'])).stdout).toContain(
    "graph-since-unknown",
  );
  write(SIGNAL, "export class {");
  expect(await run(["api", "--since", "main", "--fail-on", "access"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`Not checked: ${SIGNAL}`),
  });
});

test("the table, the tree, the diagram and usages print", async () => {
  const { run } = scratchWorkspace();
  expect((await run(["api"])).stdout).toMatch(
    /\n {2}Staff {3}mutation {2}ripen\(plantId: ID\): Plant\n.*Public can read\n {2}plant: name/s,
  );
  const { stdout: tree } = await run(["graph"], { env: { COLUMNS: "60" } });
  expect(tree).toContain("├─ slice onSale [Public] → plant, query plant.byStage,");
  expect(tree.split("\n").filter((line) => line.length > 60)).toEqual([]);
  expect((await run(["graph", "--format", "mermaid"])).stdout).toMatch(
    /^erDiagram\n.*String iban "secret".*"plant" }o--o\| "supplier" : "supplier"/s,
  );
  expect((await run(["usages", "plant.onSale"])).stdout).toMatch(
    /fetch.initPlantOnSale\(\); {2}→ \/\n.*Reaches 1 page/s,
  );
});
