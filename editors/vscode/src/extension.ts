import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { commands, type ExtensionContext, ProgressLocation, ViewColumn, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findKit, type Kit } from "./find-kit";

/** A fix may edit a guide or a config, so the server needs their unsaved texts too. */
const LANGUAGES = ["typescript", "typescriptreact", "json", "jsonc", "markdown"];
const PAGE_BYTES = 256 * 1024 * 1024;

let client: LanguageClient | undefined;
let restarting: Promise<void> = Promise.resolve();

/** The folder of some app or lib, from which akan-kit finds the workspace. */
async function scopeFolder(): Promise<string | undefined> {
  const active = window.activeTextEditor && workspace.getWorkspaceFolder(window.activeTextEditor.document.uri);
  const configs = await workspace.findFiles("**/akan.config.ts", "**/node_modules/**");
  const config = configs.find((uri) => workspace.getWorkspaceFolder(uri)?.index === active?.index) ?? configs[0];
  return config && dirname(config.fsPath);
}

function requireKit(near: string | undefined): Kit | undefined {
  const configured = workspace.getConfiguration("akan").get("path", "");
  const folders = [...(near ? [near] : []), ...(workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath)];
  const kit = findKit({ configured, folders, isTrusted: workspace.isTrusted, env: process.env });
  if (kit) return kit;
  void window.showWarningMessage(
    configured
      ? "The setting akan.path names no akan-kit that may be run here. It must be an absolute path."
      : workspace.isTrusted
        ? "akan-kit was not found. Install it in the workspace or on PATH, then run Akan: Restart Language Server."
        : "Akan's features are off: the workspace's own akan-kit runs only once you trust the workspace.",
  );
  return undefined;
}

async function restart({ extensionPath }: ExtensionContext, output: LanguageClient["outputChannel"]): Promise<void> {
  await deactivate();
  const near = await scopeFolder();
  const kit = requireKit(near);
  if (!kit) return;
  // A version manager's `node` reads settings in the folder that it starts in.
  const options = { cwd: (workspace.isTrusted && near) || extensionPath, env: kit.env };
  client = new LanguageClient(
    "akan",
    "Akan",
    { command: kit.command, args: [...kit.args, "lsp"], options },
    { documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language })), outputChannel: output },
  );
  await client.start();
}

async function openGraph(): Promise<void> {
  if (!workspace.isTrusted) return;
  const cwd = await scopeFolder();
  if (!cwd) return void window.showWarningMessage("No Akan workspace is open.");
  const kit = requireKit(cwd);
  if (!kit) return;
  const options = { cwd, env: kit.env, maxBuffer: PAGE_BYTES };
  try {
    const { stdout } = await window.withProgress(
      { location: ProgressLocation.Window, title: "Reading the graph" },
      () => promisify(execFile)(kit.command, [...kit.args, "graph", "--format", "html"], options),
    );
    const panel = window.createWebviewPanel("akan.graph", "Akan graph", ViewColumn.Active, {
      enableScripts: true,
      retainContextWhenHidden: true,
      localResourceRoots: [],
    });
    panel.webview.html = stdout;
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    void window.showErrorMessage(stderr?.trim() || message);
  }
}

export function activate(context: ExtensionContext): void {
  const output = window.createOutputChannel("Akan", { log: true });
  const startAnew = (): Promise<void> => {
    restarting = restarting.then(() => restart(context, output)).catch((error) => output.error(String(error)));
    return restarting;
  };
  context.subscriptions.push(
    output,
    commands.registerCommand("akan.openGraph", openGraph),
    commands.registerCommand("akan.restart", startAnew),
    workspace.onDidGrantWorkspaceTrust(startAnew),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("akan.path") && startAnew()),
  );
  void startAnew();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}
