import type { ToolDetails } from "../../../domain/agent/transcript";
import { schema } from "../../../domain/input-schema";
import { isObject, type JsonObject, stringAt } from "../../../domain/json";
import { count } from "../../../domain/text/words";
import { toolsIn } from "../../tools/catalogue";
import { type Mode, outputText } from "../../tools/tool";
import { listFindings } from "../review/self-check";
import { type AgentTool, always, type ToolContext } from "./agent-tool";

/** What a run wrote, as the journal has it. */
async function detailsOf(result: unknown, { services, tracker }: ToolContext): Promise<ToolDetails | undefined> {
  const entry = (await services.journal()).find(stringAt(result, "runId") ?? "");
  if (!entry) return undefined;
  tracker.record(entry.changes);
  const listed =
    isObject(result) && Array.isArray(result.changedFiles)
      ? result.changedFiles.map((file) => stringAt(file, "path"))
      : [];
  const sources = entry.changes.filter(({ path }) => listed.includes(path));
  return {
    runIds: [entry.runId],
    changedFiles: sources.map(({ path }) => path),
    diff: (await services.writer()).diff(sources),
  };
}

export function akanTools(mode: Mode): AgentTool[] {
  return toolsIn(mode).map(({ name, description, inputSchema, changes }) => ({
    name,
    description,
    inputSchema,
    isExclusive: () => changes !== "nothing",
    async run(input: JsonObject, context) {
      const { services, paths, signal, check } = context;
      const { value, more } = await (await services.use("tools")).call(mode, name, input, {
        signal,
        boundary: paths.boundary,
        onProgress: context.progress,
      });
      if (name === "run_validation" && isObject(value)) check.sawValidation(value);
      const text = outputText({ value });
      const isRefused =
        changes !== "nothing" &&
        stringAt(value, "status") === "failed" &&
        stringAt(value, "overallStatus") === undefined;
      return {
        text: more ? `${text}\n${more}` : text,
        isError: isRefused,
        details: changes === "source" ? await detailsOf(value, context) : undefined,
      };
    },
  }));
}

/** `mayRunFramework` is false where nothing may be written, since the framework's checks start with a sync. */
export function akanVerify(mayRunFramework: boolean): AgentTool {
  return {
    name: "akan_verify",
    description: "Checks the workspace, and reports what your changes brought.",
    inputSchema: schema.object({}),
    isExclusive: always,
    async run(_input, { check, signal, progress, tracker }) {
      const { texts } = await tracker.changes();
      const { findings, problems, older } = await check.run(texts, signal, mayRunFramework, progress);
      const verdict =
        findings.length > 0
          ? `${count(findings.length, "new finding")}:\n${listFindings(findings)}`
          : "No new findings.";
      // With nothing changed, the findings that are there are what was asked for.
      const earlier =
        older.length === 0
          ? ""
          : `${count(older.length, "older finding")}${tracker.revision === 0 ? `:\n${listFindings(older)}` : ", not yours to fix."}`;
      return {
        text: [verdict, earlier, ...problems].filter(Boolean).join("\n"),
        isError: findings.some(({ severity }) => severity === "error"),
      };
    },
  };
}
