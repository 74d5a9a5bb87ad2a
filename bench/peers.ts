// The peers, installed outside the project, and pointed at the scripted model.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { HOME } from "./programs";

const FOLDER = process.env.AKAN_BENCH_PEERS ?? join(tmpdir(), "akan-bench-peers");
const PACKAGES = [
  "@modelcontextprotocol/server-filesystem@2026.8.31",
  "@openai/codex@0.177.4",
  // Its last release for Node 20.
  "@earendil-works/pi-coding-agent@0.74.2",
  "oxlint@1.100.0",
];

export const FILESYSTEM_SERVER = `${FOLDER}/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js`;
export const CODEX = `${FOLDER}/node_modules/@openai/codex/bin/codex.js`;
export const PI = `${FOLDER}/node_modules/@earendil-works/pi-coding-agent/dist/cli.js`;
export const OXLINT = `${FOLDER}/node_modules/oxlint/bin/oxlint`;
// These two are development dependencies.
export const BIOME = resolve("node_modules/@biomejs/biome/bin/biome");
export const TSC = resolve("node_modules/typescript/bin/tsc");
export const PI_ENV = { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" };

export function installPeers(): void {
  if ([FILESYSTEM_SERVER, CODEX, PI, OXLINT].every(existsSync)) return;
  execFileSync("npm", ["install", "--prefix", FOLDER, "--ignore-scripts", "--no-audit", "--no-fund", ...PACKAGES], {
    stdio: "inherit",
  });
}

export function configurePeers(url: string, workspace: string): void {
  const mock = {
    baseUrl: `${url}/mock`,
    api: "openai-completions",
    apiKey: "x",
    models: [{ id: "mock-1", contextWindow: 1_000_000 }],
  };
  const files = {
    ".pi/agent/models.json": JSON.stringify({ providers: { mock } }),
    ".pi/agent/settings.json": JSON.stringify({
      defaultProvider: "mock",
      defaultModel: "mock-1",
      enableInstallTelemetry: false,
    }),
    ".codex/config.toml": [
      'model = "mock-1"',
      'model_provider = "mock"',
      "check_for_update_on_startup = false",
      'web_search = "disabled"',
      `model_providers.mock = { name = "Mock", base_url = "${mock.baseUrl}", wire_api = "responses" }`,
      "analytics.enabled = false",
      'otel.metrics_exporter = "none"',
      "features = { plugins = false, remote_plugin = false, apps = false, daemon_auto_start = false }",
      `projects.${JSON.stringify(workspace)}.trust_level = "trusted"`,
    ].join("\n"),
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(HOME, path)), { recursive: true });
    writeFileSync(join(HOME, path), content);
  }
}
