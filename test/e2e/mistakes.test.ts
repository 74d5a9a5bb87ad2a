// Command lines as people really type them.
import { commandLine } from "../../src/domain/text/words";
import { PLANT } from "../support/example";
import { pseudoTerminal } from "../support/pseudo-terminal";
import { BIN, scratchWorkspace } from "../support/scratch-workspace";

const { run, json, read, root, env } = scratchWorkspace();
const FIELD = "add-field -a nursery -m plant -f height -t Int";
/** `_` stands for a space inside an argument. */
const words = (line: string) => line.split(" ").map((word) => word.replaceAll("_", " "));

test.each([
  ["workflow plan", /^akan workflow plan needs <workflow>\.\nFor example:\n {2}akan workflow plan add-field /],
  ["create-view -o json", /^akan create-view needs <sys:module>\./],
  ["create-view plant", /^Name the app or lib too, as in <sys>:plant\./],
  ["create-module order garden --app nursery", /not both "garden" and "nursery"/],
  ["repair imports", /^akan repair imports needs --target\./],
  ["context plant", /^akan context has no place for "plant"\.[\s\S]*akan context --module plant\n/],
  ["mcp-install cursor --force true claude", /has no place for "claude"/],
  ["mcp install", /Did you mean "akan mcp-install"\?/],
  ["doctor —strict", /two hyphens: --strict\n$/],
  ["doctor --strict=yes", /^--strict is either true or false\.\n$/],
  ["doctor --json", /\nUse --format json\.\n$/],
  ["context --module", /^--module needs a value\.\nSee: /],
  ["context -m --app nursery", /^--module needs a value\.\nSee: /],
  ["--strict doctor", /Options go after the command/],
  ["--verison", /Did you mean "--version"\?/],
  ["undo", /\nDid you mean "akan workflow undo"\?\n$/],
  ["plan add-field", /\nDid you mean "akan workflow plan"\?\n$/],
  ["workflow add-field", /"akan workflow plan add-field"/],
  ["code -v_is_broken", /^"-v is broken" is no option\.\nPut -- before/],
  [`${FIELD} --dry-run`, /To see the diff first: akan workflow plan add-field\n$/],
  [`${FIELD} --default -x`, /^--default needs a value\.\n.* write: --default=-x\n$/],
  [`${FIELD} --field width`, /^--field takes one value, and was given "height" and "width"\.\n$/],
  [`${FIELD} --label ko:키`, /^--label "ko:키" is not language=text\./],
  [`${FIELD} --label “ko=키”`, /is not language=text/],
  [`${FIELD} --label en=Height --label 키`, /^--label "키" is not language=text\./],
  [`${FIELD} --label ko=키 --label ko=높이`, /two texts for "ko"/],
  [`${FIELD} --label {ko:키}`, /single quotes: --label '\{"ko":"키"\}'/],
])("akan %s is a usage error that says what to type", async (line, message) => {
  expect(await run(words(line))).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(read(`${PLANT}/plant.constant.ts`)).not.toContain("height");
});

test.each([
  [`${FIELD} --label en=Height,_ko=키`, { label: { en: "Height", ko: "키" } }],
  [`${FIELD} --label en=Height,_in_cm`, { label: { en: "Height, in cm" } }],
  [`${FIELD} --label Size:_cm`, { label: "Size: cm" }],
  [`${FIELD} --label ${"ko=키".normalize("NFD")}`, { label: { ko: "키" } }],
  [`${FIELD} -s template --surfaces view,unit`, { surfaces: ["template", "view", "unit"] }],
  ["add-field -m nursery:plant -f depth -t Float -d -0.5", { app: "nursery", module: "plant", default: "-0.5" }],
  [`add-enum-field -m nursery:plant -f spot -l 양지 -l 음지 -d ${"양지".normalize("NFD")}`, { default: "양지" }],
])("akan workflow plan %s is understood", async (line, inputs) => {
  expect(await json(["workflow", "plan", ...words(line)])).toMatchObject({ status: "passed", inputs });
});

test("a repeated --guard keeps every guard, and add-mutation takes its workflow's inputs", async () => {
  const workspace = scratchWorkspace();
  const line = "add-mutation -m nursery:plant -n sell --guard Staff --guard Public --after watering.water";
  expect((await workspace.json(words(line))).plan.inputs.after).toEqual(["watering.water"]);
  expect(workspace.read(`${PLANT}/plant.signal.ts`)).toContain(
    "sell: mutation(cnst.Plant, { guards: [Staff, Public] })",
  );
});

test("context takes a module as reports name it", async () => {
  const { apps, libs } = await json(["context", "--module", "nursery:member"]);
  expect([...apps[0].modules, ...libs[0].modules]).toMatchObject([{ path: "apps/nursery/lib/member" }]);
});

test("help shows which flags take a value, with the descriptions in one column", async () => {
  expect((await run(["doctor", "--help"])).stdout).toContain(
    "  -o,--format <value>    Output format (text, json, sarif, github)\n  -s,--strict            Make",
  );
});

test("mcp tells a person what it waits for, and a client nothing", async () => {
  const terminal = pseudoTerminal(commandLine(process.execPath, BIN, "mcp"), { cwd: root, env });
  await terminal.sees("waits for an editor's messages").finally(terminal.close);
  expect(await run(["mcp"], { input: "Content-Length: 2\r\n" })).toMatchObject({
    stdout: expect.stringContaining("one message a line, without headers"),
    stderr: "",
  });
});
