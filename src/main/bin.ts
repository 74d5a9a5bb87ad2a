import type { App } from "../adapters/cli/command";
import { errorText, runCli } from "../adapters/cli/run-cli";
import { Terminal } from "../adapters/cli/terminal";
import { restartWithoutEnvFiles } from "../adapters/host/shell-environment";
import { V8Heap } from "../adapters/host/v8-heap";
import type { Redactor } from "../domain/secrets/redactor";
import { createServices } from "./container";
import { systemHost } from "./host";

const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

async function main(): Promise<void> {
  // A plain exit runs the handlers that end children, free locks and restore the terminal.
  for (const [signal, code] of Object.entries(SIGNAL_EXIT_CODES)) process.on(signal, () => process.exit(code));
  const host = systemHost();
  const restart = process.argv[2] === "code" && restartWithoutEnvFiles();
  if (restart) {
    const { childProcesses } = await import("../adapters/process/child-processes");
    process.exit(await childProcesses.handOver(restart, host.cwd, host.env));
  }
  const terminal = new Terminal(process, host.env);
  const use = createServices({ host, progress: terminal, heap: new V8Heap() });
  const inject: App["inject"] = (name) => () => use(name);
  const redactor = async (): Promise<Redactor> => (await import("./mask-errors")).bestRedactor(use);
  // Uncaught errors are handled here, since Node would print them with secrets unmasked.
  let hasCrashed = false;
  const crash = (error: unknown): void => {
    if (hasCrashed) return;
    hasCrashed = true;
    void errorText(error, { redactor })
      .catch(() => "akan-kit failed unexpectedly.")
      .then((text) => {
        // Printed by the last exit handler, so that the full screen has closed by then.
        process.on("exit", () => terminal.err(text));
        process.exit(1);
      });
  };
  process.on("uncaughtException", crash).on("unhandledRejection", crash);
  const exitCode = await runCli(process.argv.slice(2), {
    inject,
    explain: inject("explain"),
    frameworkCli: inject("frameworkCli"),
    terminal,
    redactor,
    version: host.version,
    frontEnds: {
      async mcp(mode) {
        (await import("../adapters/mcp/zod-settings")).parseWithoutCompiling();
        return (await import("../adapters/mcp/serve-mcp")).serveMcp(
          { root: await use("root"), tools: inject("tools"), resources: inject("resources") },
          mode,
          host.version,
        );
      },
      async lsp() {
        const [{ serveLsp }, { editorWorkspaces }] = await Promise.all([
          import("../adapters/lsp/serve-lsp"),
          import("./editor-workspaces"),
        ]);
        return serveLsp({
          input: process.stdin,
          output: terminal.open("stdout"),
          version: host.version,
          source: await editorWorkspaces(use, host),
          mask: async (text) => (await redactor()).text(text),
        });
      },
      async rpc(options) {
        const [{ serveRpc }, starter, secrets] = await Promise.all([
          import("../adapters/rpc/serve-rpc"),
          use("agent"),
          use("secrets"),
        ]);
        return serveRpc(await starter.execute(options), {
          input: process.stdin,
          send: (frame) => terminal.json(frame, 0),
          mask: (value) => secrets.known.value(value),
        });
      },
      async acp(options) {
        const [{ serveAcp }, { workspaceOpener }] = await Promise.all([
          import("../adapters/acp/serve-acp"),
          import("./session-workspaces"),
        ]);
        const streams = { input: process.stdin, output: terminal.open("stdout") };
        const { version, cwd } = host;
        return serveAcp({ ...streams, version, cwd, options, openWorkspace: workspaceOpener(host) });
      },
      fullScreen: async (options, view) =>
        (await import("../adapters/tui/run-tui")).runTui({
          ...view,
          options,
          starter: () => use("agent"),
          tty: process,
          env: host.env,
          hasColour: terminal.hasColour,
          now: Date.now,
        }),
    },
  });
  await terminal.drain();
  if (!hasCrashed) process.exit(terminal.hasFailed ? 1 : exitCode);
}

void main();
