import { jest } from "@jest/globals";
import { flagsOfInputs, namesOfFlag } from "../../src/adapters/cli/input-flags";
import { loadWorkflows, WORKFLOW_NAMES } from "../../src/domain/operations/workflows";
import { allCommands } from "../support/commands";
import { scratchWorkspace } from "../support/scratch-workspace";

jest.setTimeout(60_000);

const FIELD =
  "-a,--app -m,--module -f,--field -l,--values --value-labels -d,--default --label --description --optional --hidden --secret --into -s,--surfaces -p,--include-in-light";
/** With the last two of `workflow plan`, which are the framework's. */
const RELEASED = {
  "create-module": "-a,--app --label -g,--guard --read-guard",
  "create-service": "-a,--app",
  "create-scalar": "-a,--app --label",
  "create-ui": "-a,--app -m,--module -u,--surface",
  "add-field": `${FIELD} -t,--type --ref`,
  "add-enum-field": FIELD,
  "rename-field": "-a,--app -m,--module -f,--field -x,--to",
  "remove-field": "-a,--app -m,--module -f,--field",
  "add-mutation": "-a,--app -m,--module -n,--mutation -g,--guard --label -b,--with -e,--after",
  "add-slice": "-a,--app -m,--module -i,--slice -g,--guard --label",
  "workflow plan": `${FIELD} -t,--type --ref -w,--out -c,--scalar --service -u,--surface -n,--mutation -i,--slice -g,--guard --read-guard -b,--with -e,--after -x,--to --run-id --inputs -k,--interaction -q,--query`,
};

test("each released flag keeps its name and its letter", async () => {
  await allCommands();
  const usages = await (await import("../../src/adapters/cli/command-help")).commandHelp.usages();
  for (const [command, flags] of Object.entries(RELEASED))
    expect(usages.get(command).match(/(?<=^ {2})-\S+/gm)).toEqual(
      expect.arrayContaining(["-o,--format", ...flags.split(" ")]),
    );
});

test("a letter and a flag mean the same in all workflows, and each workflow is listed under its name", async () => {
  const workflows = await loadWorkflows();
  expect(workflows.map(({ name }) => name)).toEqual(WORKFLOW_NAMES);
  const flags = workflows.flatMap(({ inputs }) => flagsOfInputs([inputs]));
  const meanings = new Map(["-o", "--format", "-w", "--out", "-h", "--help"].map((name) => [name, "taken"]));
  for (const flag of flags) {
    for (const name of namesOfFlag(flag)) {
      const meaning = `${flag.long} ${flag.isBoolean}`;
      expect([name, meanings.get(name) ?? meaning]).toEqual([name, meaning]);
      meanings.set(name, meaning);
    }
  }
});

describe("through the bin", () => {
  const steps = [
    { workflow: "add-field", inputs: { module: "plant", field: "height", type: "Int", label: { ko: "키" } } },
  ];
  const { run, write } = scratchWorkspace();
  const planned = async (line: string) =>
    JSON.parse((await run([..."workflow plan -o json".split(" "), ...line.split(" ")])).stdout).inputs;

  test("--inputs reads a file as an editor saves it", async () => {
    write(
      "batch.json",
      `\uFEFF// 주문\r\n${JSON.stringify({ steps }, null, 2).normalize("NFD").replaceAll("\n", "\r\n")}`,
    );
    expect(await planned("batch --inputs @batch.json")).toEqual({ steps });
  });

  test("a list of objects is given in short, as JSON, or both", async () => {
    expect(
      (await planned('create-scalar -c soil --fields ph:Float,note:String? --fields {"field":"kind","values":["a"]}'))
        .fields,
    ).toEqual([
      { field: "ph", type: "Float" },
      { field: "note", type: "String", optional: true },
      { field: "kind", values: ["a"] },
    ]);
  });

  test.each([
    ["batch --inputs @none.json", /there is no file none.json/],
    ["batch --inputs @bad.json", /bad.json is not valid JSON: comma expected at line 3, column 1\.\n$/],
    ["batch --inputs @list.json", /must hold one JSON object/],
    ["create-scalar soil --fields ph", /"ph" is not field:type/],
    ["create-scalar soil nursery --app garden", /not both "nursery" and "garden"/],
  ])("akan %s is a usage error", async (line, message) => {
    write("bad.json", '{\n"key": "made-up"\n"steps": []}');
    write("list.json", "[]");
    expect(await run(line.split(" "))).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});
