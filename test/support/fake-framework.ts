import type { Processes, ProcessRequest, ProcessResult } from "../../src/application/ports/processes";
import type { Overrides } from "./example";

export const FRAMEWORK_BIN = "node_modules/@akanjs/cli/index.js";

/** What makes a workspace look as if the framework and its CLI were installed. */
export const INSTALLED: Overrides = {
  "node_modules/akanjs/package.json": '{ "version": "3.0.0" }',
  "node_modules/@akanjs/cli/package.json": '{ "bin": { "akan": "./index.js" } }',
};

type Reply = Partial<ProcessResult> & { output?: string };

/** Stands in for the framework's CLI. A command without a reply passes. */
export function fakeFramework(replies: Record<string, Reply | (() => Reply)> = {}) {
  const requests: ProcessRequest[] = [];
  const processes: Processes = {
    async run(request) {
      requests.push(request);
      const reply = replies[request.command[1]] ?? {};
      const { output = "", exitCode = 0, ended = "exited" } = typeof reply === "function" ? reply() : reply;
      // Chunks end in the middle of lines.
      for (const chunk of output.match(/.{1,7}/gs) ?? []) request.onOutput(chunk, "stdout");
      return { exitCode, ended };
    },
    handOver: () => Promise.reject(new Error("Nothing is forwarded here.")),
  };
  return { processes, requests, lines: () => requests.map(({ command }) => command.slice(1).join(" ")) };
}
