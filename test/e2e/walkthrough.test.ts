import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { PROJECT } from "../support/example";
import { BIN, scratchWorkspace } from "../support/scratch-workspace";

const page = readFileSync(join(PROJECT, "docs/walkthrough.md"), "utf8");
const blocks = (language: string) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);
const [orderJson] = blocks("json");
const [cancelMethod] = blocks("ts");
const ORDER_DOCUMENT = "apps/nursery/lib/order/order.document.ts";

test("the page's three MCP calls build the order system with under 40 KB of results", async () => {
  const { root, env, read } = scratchWorkspace();
  const calls = [...page.matchAll(/^\| `(\w+)` \| `(\{.*\})` \|$/gm)];
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", "--mode", "apply"], cwd: root, env }),
  );
  const results = [];
  let bytes = 0;
  try {
    for (const [, name, template] of calls) {
      const known = { "order.json": JSON.parse(orderJson), ...results.at(-1) };
      const input = JSON.parse(template.replace(/<(.+?)>/g, (_, key) => JSON.stringify(known[key])));
      const { content } = await client.callTool({ name, arguments: input });
      // A second block would mean that the result was paged, and takes another call.
      expect(content).toHaveLength(1);
      bytes += Buffer.byteLength(content[0].text);
      results.push(JSON.parse(content[0].text));
    }
  } finally {
    await client.close();
  }

  // Code that is left to write by hand is reported as a warning.
  expect(results).toMatchObject([
    { diagnostics: [] },
    { status: "passed", diagnostics: [] },
    { overallStatus: "passed", workflowDiagnostics: [] },
  ]);
  expect(bytes).toBeLessThan(40_000);
  expect(read(ORDER_DOCUMENT)).toContain(cancelMethod);
  expect(read("apps/nursery/page/customers/[customerId]/orders/_index.tsx")).toContain(
    "initOrderByCustomer(customerId)",
  );
}, 60_000);

test("the page's commands build the order system, and change it afterwards", () => {
  const { root, home, env, read, write } = scratchWorkspace({ "order.json": orderJson });
  write(join(home, "bin/akan"), `#!/bin/sh\nexec node "${BIN}" "$@"\n`, 0o755);
  const run = (script: string) =>
    spawnSync("sh", ["-ec", script], { cwd: root, env: { ...env, PATH: `${home}/bin:${env.PATH}` }, encoding: "utf8" });
  const [build, goOn] = blocks("sh");

  expect(run(build)).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining("# Plan batch: 42 files"),
  });
  expect(read(ORDER_DOCUMENT)).toContain(cancelMethod);

  expect(run(goOn)).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("0 errors, 0 warnings") });
  expect(read(ORDER_DOCUMENT)).toContain("this.cancelReason = reason;");
}, 60_000);
