import type { Readable, Writable } from "node:stream";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { ClientCapabilities, ServerCapabilities } from "vscode-languageserver/node";
import {
  createConnection,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { describeError } from "../../domain/failure";
import { answerRequests, FIX_ALL, QUICK_FIX } from "./requests";
import type { ServedWorkspace } from "./served-workspace";
import { lspDiagnostics } from "./views";
import type { WorkspaceSource } from "./workspaces";
import { Workspaces } from "./workspaces";

export interface LspSetting {
  input: Readable;
  output: Writable;
  version: string;
  source: WorkspaceSource;
  /** Masks an error that belongs to no open workspace. */
  mask(text: string): Promise<string>;
}

/** A keystroke is often followed at once by a request, which should not wait for the check. */
const QUIET_MS = 3;
/** An editor that is never quiet must still get its findings. */
const MOST_WAITS = 3;

function capabilitiesFor(client: ClientCapabilities): ServerCapabilities {
  return {
    positionEncoding: "utf-16",
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    completionProvider: { triggerCharacters: ['"', "'", "`", ".", "["] },
    // The protocol allows an options object here and for renames only if the client has declared support for it.
    codeActionProvider: client.textDocument?.codeAction?.codeActionLiteralSupport && {
      codeActionKinds: [QUICK_FIX, FIX_ALL],
    },
    renameProvider: client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

/** Serves the Language Server Protocol. The SDK ends the process when the editor says so, or is gone. */
export function serveLsp({ input, output, version, source, mask }: LspSetting): Promise<never> {
  const connection = createConnection(input, output);
  const documents = new TextDocuments(TextDocument);
  let client: ClientCapabilities = {};
  let firstFolders: string[] = [];
  let watchesFiles = false;
  let lastInputAt = 0;

  function noteInput(): void {
    lastInputAt = performance.now();
  }

  async function turn(): Promise<void> {
    await setImmediate();
    for (let waits = 0; waits < MOST_WAITS && performance.now() - lastInputAt < QUIET_MS; waits++) {
      await setTimeout(QUIET_MS);
      // Lets a pending answer go out first: the SDK writes it from `setImmediate`, which runs after due timers.
      await setImmediate();
    }
  }

  let registration: Promise<void> | undefined;
  function askForFileEvents(): void {
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    watchesFiles ||= !registration;
    // A folder that is removed or renamed is one event, which no pattern for files would match.
    registration ??= connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] })
      .then(
        () => undefined,
        () => {
          watchesFiles = false;
        },
      );
  }

  function start(served: ServedWorkspace): void {
    askForFileEvents();
    const { workspace } = served;
    workspace.start({
      turn,
      watchesFiles: () => watchesFiles && workspaces.isCovered(served),
      show(path, findings) {
        const diagnostics = lspDiagnostics(served, path, findings);
        const document = served.documents.get(path);
        const version = document?.getText() === workspace.shownText(path) ? document?.version : undefined;
        void connection.sendDiagnostics({ uri: served.uriOf(path), version, diagnostics });
      },
      failed: (error) => connection.console.error(workspace.redactor.text(describeError(error))),
    });
  }

  const workspaces = new Workspaces(source, start, async (error) =>
    connection.console.error(await mask(describeError(error))),
  );
  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    firstFolders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    return { capabilities: capabilitiesFor(client), serverInfo: { name: "akan-kit", version } };
  });
  connection.onInitialized(() => {
    workspaces.changeFolders(firstFolders, []);
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
      workspaces.changeFolders(
        added.map(({ uri }) => uri),
        removed.map(({ uri }) => uri),
      ),
    );
  });
  connection.onDidChangeWatchedFiles(({ changes }) =>
    workspaces.diskChanged(changes.map(({ uri, type }) => ({ uri, isNewOrGone: type !== FileChangeType.Changed }))),
  );
  documents.onDidOpen(({ document }) => workspaces.open(document));
  documents.onDidChangeContent(({ document }) => {
    noteInput();
    workspaces.edit(document);
  });
  documents.onDidSave(({ document }) => workspaces.save(document.uri));
  documents.onDidClose(({ document }) => workspaces.close(document.uri));
  answerRequests(connection, workspaces, () => client);
  documents.listen(connection);
  connection.listen();
  input.on("data", noteInput);
  return new Promise(() => undefined);
}
