import { parsePatch } from "diff";
import { memoryWorkspace } from "./memory-workspace";

export const plant = { app: "nursery", module: "plant" };
export const height = { ...plant, field: "height", type: "Int", label: { ko: "높이" } };

/** The lines that a diff adds (`+`) and removes (`-`), by file name. */
export function linesOf(diff = ""): Record<string, string[]> {
  const files = parsePatch(diff).filter(({ hunks }) => hunks.length > 0);
  return Object.fromEntries(
    files.map(({ oldFileName, newFileName, hunks }) => [
      (newFileName === "/dev/null" ? oldFileName : newFileName)?.split("/").at(-1),
      hunks.flatMap(({ lines }) => lines.filter((line) => /^[-+]/.test(line))),
    ]),
  );
}

/** A migration's name holds the minute in which it was drafted. */
function undated(diff = ""): string {
  return diff.replace(/(?<=migration\/)\d{12}/g, "");
}

export function codesOf({ diagnostics }: { diagnostics: { code: string }[] }): string[] {
  return diagnostics.map(({ code }) => code);
}

export function workflowWorkspace(...args: Parameters<typeof memoryWorkspace>) {
  const ws = memoryWorkspace(...args);
  const plan = async (workflow: string, inputs: object, out?: string) =>
    (await ws.use("plan")).execute({ workflow, inputs: { ...inputs }, out });
  const apply = async (planPath: string, dryRun = false) => (await ws.use("apply")).plan(planPath, { dryRun });
  return {
    ...ws,
    plan,
    apply,
    undo: async (runId: string) => (await ws.use("apply")).direct("undo", { runId }),
    /** What doctor finds, but for translations that nobody gave. */
    findings: async () =>
      (await (await ws.use("doctor")).execute({ strict: true })).diagnostics.filter(
        ({ code }) => code !== "dictionary-text-untranslated",
      ),
    /** Plans and applies a workflow that must pass. */
    async run(workflow: string, inputs: object) {
      const planned = await plan(workflow, inputs);
      expect(planned.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      const report = await apply(planned.planPath);
      expect(undated(report.diff)).toBe(undated(planned.diff));
      return { ...report, lines: linesOf(report.diff) };
    },
    /** The error of a plan that must fail. */
    async refusal(workflow: string, inputs: object) {
      const { status, diff, diagnostics } = await plan(workflow, inputs);
      expect({ status, diff }).toEqual({ status: "failed", diff: "" });
      return `${diagnostics[0].code}: ${diagnostics[0].message}`;
    },
  };
}
