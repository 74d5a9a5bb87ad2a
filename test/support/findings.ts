import { type Diagnostic, locationOf } from "../../src/domain/doctor/diagnostic";
import type { Overrides } from "./example";
import { memoryWorkspace } from "./memory-workspace";

export const placesOf = (diagnostics: Diagnostic[]) => diagnostics.map((found) => `${found.code} ${locationOf(found)}`);

export async function diagnose(overrides: Overrides, strict = false) {
  return (await (await memoryWorkspace(overrides).use("doctor")).execute({ strict })).diagnostics;
}

/** An edit that fails where its text is not there, so that no case passes by changing nothing. */
export const swap = (from: string | RegExp, to: string) => (text: string) => {
  const edited = text.replace(from, () => to);
  if (edited === text) throw new Error(`The file has no ${from}.`);
  return edited;
};

/** Modules that have only a constant file. */
export function bareModules(count: number): Overrides {
  return Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`apps/nursery/lib/item${at}/item${at}.constant.ts`, "export {};\n"]),
  );
}

export type Row = [name: string, overrides: Overrides, findings: string[]];

/** One test for each row: the rules that the table names find exactly these places in the example with these edits. */
export const table = (title: string, rows: Row[]) =>
  describe(title, () => {
    const codes = rows.flatMap(([, , findings]) => findings.map((finding) => finding.split(" ")[0]));
    test.each(rows)("%s", async (_, overrides, findings) => {
      expect(
        placesOf(
          (await diagnose(overrides)).filter(
            ({ code }) => codes.length === 0 || [...codes, "source-invalid"].includes(code),
          ),
        ),
      ).toEqual(findings);
    });
  });
