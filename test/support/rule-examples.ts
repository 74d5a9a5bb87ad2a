import { fixStep } from "../../src/domain/doctor/fixes";
import { type Overrides, PLANT } from "./example";
import { swap } from "./findings";
import { memoryWorkspace } from "./memory-workspace";

export const plantFile = (part: string) =>
  /^[A-Z]/.test(part) ? `${PLANT}/Plant.${part}.tsx` : `${PLANT}/plant.${part}.ts`;

/** Edits one file of the example's plant module, with pairs of old and new text. */
export const inPlant = (part: string, ...pairs: (string | RegExp)[]) => inFile(plantFile(part), ...pairs);

export function inFile(path: string, ...pairs: (string | RegExp)[]): Overrides {
  const edit = (text: string) => {
    let edited = text;
    for (let at = 0; at < pairs.length; at += 2) edited = swap(pairs[at], String(pairs[at + 1]))(edited);
    return edited;
  };
  return { [path]: edit };
}

export const withField = (code: string) => inPlant("constant", "  pot: field(Pot),", `  pot: field(Pot),\n  ${code},`);
export const inUnit = (code: string) => inPlant("Unit", "  return (", `  ${code}\n  return (`);
export const inTemplate = (code: string) => inPlant("Template", "  return (", `  ${code}\n  return (`);
export const inService = (code: string) => inPlant("service", "    return await", `    ${code}\n    return await`);
export const inStore = (code: string) => inPlant("store", "    this.setPlant(", `    ${code}\n    this.setPlant(`);
export const onRelease = (version: string) => inFile("package.json", "3.0.0", version);

interface Expected {
  /** The source text of each finding's range. */
  marks: string | string[];
  says?: string;
  level?: "error" | "warning";
  /** Text that a file holds after the first finding's fix, which must also end the finding. */
  fixed?: string;
  isSafe?: boolean;
}

async function examine(code: string, overrides: Overrides) {
  const workspace = memoryWorkspace(overrides);
  const find = async () =>
    (await (await workspace.open()("doctor")).execute()).diagnostics.filter((found) =>
      [code, "source-invalid"].includes(found.code),
    );
  return { workspace, find, found: await find() };
}

/** One test for each example of a rule. An example is the example workspace with some edits. */
export function ruleExamples(
  code: string,
  { valid, invalid }: { valid: Record<string, Overrides>; invalid: Record<string, [Overrides, Expected]> },
) {
  describe(code, () => {
    test.each(Object.entries(valid))("accepts %s", async (_, overrides) => {
      expect((await examine(code, overrides)).found).toEqual([]);
    });

    test.each(Object.entries(invalid))("finds %s", async (_, [overrides, { marks, says, level, fixed, isSafe }]) => {
      const { workspace, find, found } = await examine(code, overrides);
      const marked = found.map(({ path, line, column, endLine, endColumn }) => {
        const lines = workspace
          .read(path)
          .replace(/^\uFEFF/, "")
          .split("\n");
        return lines[line - 1].slice(column - 1, endLine === line ? endColumn - 1 : undefined);
      });
      expect(marked).toEqual([marks].flat());
      expect(found[0]).toMatchObject({ code, message: expect.stringContaining(says ?? "") });
      if (level) expect(found[0].severity).toBe(level);
      if (fixed === undefined) return;
      expect(found[0].fix.isSafe).toBe(isSafe ?? false);
      await (await workspace.use("maker")).makeOrThrow({ name: "fix", plan: [fixStep(found[0].fix)] });
      expect(Object.values(workspace.snapshot()).join("\n")).toContain(fixed);
      expect((await find()).length).toBeLessThan(found.length);
    });
  });
}
