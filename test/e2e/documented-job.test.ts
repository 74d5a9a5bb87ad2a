import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { exampleFiles, PLANT, PROJECT } from "../support/example";
import { BIN, scratchWorkspace } from "../support/scratch-workspace";

const page = readFileSync(join(PROJECT, "docs/ci.md"), "utf8");
const [workflow, sarifSteps] = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => parse(yaml));
const { steps } = workflow.jobs.doctor;

/** What a pull request's job gets: a shallow clone of the branch merged into a base that has an error of its own. */
function checkOutPullRequest(addedFile: string, text = "") {
  const { git, commit, write, home, env } = scratchWorkspace({ "apps/nursery/old.txt": "" });
  commit();
  git("switch", "--create", "change");
  write(addedFile, text);
  commit();
  git("commit", "--allow-empty", "--message", "Go on");
  git("switch", "-");
  git("merge", "--no-ff", "--no-edit", "change");
  const clone = join(home, "clone");
  git("clone", "--no-local", `--depth=${steps[0].with["fetch-depth"]}`, ".", clone);
  write(join(home, "bin/akan-kit"), `#!/bin/sh\nexec node "${BIN}" "$@"\n`, 0o755);
  const summary = join(home, "summary.md");
  const options = {
    cwd: clone,
    env: { ...env, PATH: `${home}/bin:${env.PATH}`, GITHUB_STEP_SUMMARY: summary },
    encoding: "utf8",
  } as const;
  return { clone, summary, run: (script: string) => spawnSync("sh", ["-ec", script], options) };
}

test.each([
  ["apps/nursery/new.txt", 1, /^::error file=apps\/nursery\/new.txt,.*\n1 error, 0 warnings\n$/],
  [`${PLANT}/helper.ts`, 0, /^::warning file=.*helper.ts,.*\n0 errors, 1 warning\n$/],
])("on a pull request that adds %s, the job exits with %d", (addedFile, status, output) => {
  expect(checkOutPullRequest(addedFile).run(steps.at(-2).run)).toMatchObject({
    status,
    stdout: expect.stringMatching(output),
  });
});

test("the SARIF step writes every finding to the file that is uploaded", () => {
  const { clone, run } = checkOutPullRequest("apps/nursery/new.txt");
  expect(run(sarifSteps[0].run).status).toBe(0);
  const { runs } = JSON.parse(readFileSync(join(clone, sarifSteps[1].with.sarif_file), "utf8"));
  expect(runs[0].results).toHaveLength(2);
});

test("the API step fails on a pull request that opens an endpoint, and writes the summary", () => {
  const signal = `${PLANT}/plant.signal.ts`;
  const { run, summary } = checkOutPullRequest(signal, String(exampleFiles()[signal]).replace("[Staff]", "[Public]"));
  expect(run(steps.at(-1).run).status).toBe(1);
  expect(readFileSync(summary, "utf8")).toContain("| access | plant.ripen |");
  expect(checkOutPullRequest("notes.md").run(steps.at(-1).run).status).toBe(0);
});
