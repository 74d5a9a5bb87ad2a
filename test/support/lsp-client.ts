// An editor for `akan lsp`, on the protocol's own client. The benchmark uses it too.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

export const CAPABILITIES = {
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    rename: { prepareSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
  },
  workspace: {
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ["create", "delete"] },
  },
};

export const WATCHING = {
  ...CAPABILITIES,
  workspace: { ...CAPABILITIES.workspace, didChangeWatchedFiles: { dynamicRegistration: true } },
};

/** Paths are relative to `root`. In a place such as `l("pl‸ant")`, the mark is the cursor. */
export async function lspClient(
  child: ChildProcessWithoutNullStreams,
  root: string,
  { capabilities = CAPABILITIES as object, folders = [root] } = {},
) {
  const connection = createProtocolConnection(child.stdout, child.stdin);
  const documents = new Map<string, TextDocument>();
  const published = new Map();
  const sent: { method: string; params }[] = [];
  const events = new EventEmitter();
  const uriOf = (path: string) => pathToFileURL(resolve(root, path)).href;
  const pathOf = (uri: string) => relative(root, fileURLToPath(uri));
  const saved = (path: string) =>
    existsSync(resolve(root, path)) ? readFileSync(resolve(root, path), "utf8").replace(/^\uFEFF/, "") : "";
  const documentOf = (path: string) => documents.get(path) ?? TextDocument.create(uriOf(path), "", 0, saved(path));
  const notify = (method: string, params?: object) =>
    void connection.sendNotification(method, params).catch(() => undefined);
  const request = (method: string, params: object) => connection.sendRequest<never>(method, params);
  for (const method of ["textDocument/publishDiagnostics", "window/showMessage", "window/logMessage"])
    connection.onNotification(method, (params) => {
      sent.push({ method, params });
      if (params.diagnostics) published.set(pathOf(params.uri), params);
      events.emit("message");
    });
  connection.onRequest("client/registerCapability", (params) => void sent.push({ method: "register", params }));
  connection.listen();
  const workspaceFolders = folders.map((folder) => ({ uri: uriOf(folder), name: folder }));
  const initialized = await request("initialize", { processId: null, rootUri: null, workspaceFolders, capabilities });
  notify("initialized", {});

  async function until<T>(look: () => T): Promise<T> {
    const signal = AbortSignal.timeout(60_000);
    while (!look())
      await once(events, "message", { signal }).catch(() => {
        throw new Error(`Never sent: ${look}\nLast: ${JSON.stringify(sent.slice(-5))}`);
      });
    return look();
  }

  /** Opens a file, or sends what has changed in it. */
  function type(path: string, text = saved(path)) {
    const earlier = documents.get(path);
    const [uri, version] = [uriOf(path), (earlier?.version ?? 0) + 1];
    documents.set(path, TextDocument.create(uri, "typescript", version, text));
    if (!earlier)
      return notify("textDocument/didOpen", { textDocument: { uri, languageId: "typescript", version, text } });
    const [before, after] = [[...earlier.getText()], [...text]];
    const kept = before.findIndex((character, at) => character !== after[at]);
    const start = (kept === -1 ? before : before.slice(0, kept)).join("").length;
    const range = { start: earlier.positionAt(start), end: earlier.positionAt(Number.MAX_SAFE_INTEGER) };
    notify("textDocument/didChange", {
      textDocument: { uri, version },
      contentChanges: [{ range, text: text.slice(start) }],
    });
  }

  function at(path: string, place: string) {
    if (!documents.has(path)) type(path);
    const found = documentOf(path).getText().indexOf(place.replace("‸", ""));
    if (found === -1) throw new Error(`${path} has no ${place}`);
    return { textDocument: { uri: uriOf(path) }, position: documentOf(path).positionAt(found + place.indexOf("‸")) };
  }

  const findingsOf = (path: string) =>
    (published.get(path)?.diagnostics ?? []).map((each) => ({ ...each, text: documentOf(path).getText(each.range) }));

  return {
    initialized,
    sent,
    uriOf,
    notify,
    request,
    until,
    type,
    at,
    findingsOf,
    text: (path: string) => documentOf(path).getText(),
    ask: (method: string, path: string, place: string, more = {}) =>
      request(`textDocument/${method}`, { ...at(path, place), ...more }),
    replace(path: string, before: string, after: string) {
      const text = documentOf(path).getText();
      if (!text.includes(before)) throw new Error(`${path} has no ${before}`);
      if (!documents.has(path)) type(path);
      type(
        path,
        text.replace(before, () => after.replace("‸", "")),
      );
    },
    close(path: string) {
      documents.delete(path);
      notify("textDocument/didClose", { textDocument: { uri: uriOf(path) } });
    },
    /** An open file's findings for its latest text. */
    async findings(path: string) {
      await until(() => published.get(path)?.version === documents.get(path)?.version);
      return findingsOf(path);
    },
    /** Each location as `path: its text`. */
    shown: (locations) =>
      locations?.map(({ uri, range }) => `${pathOf(uri)}: ${documentOf(pathOf(uri)).getText(range)}`),
    edited: (path: string, edits) => TextDocument.applyEdits(documentOf(path), edits),
    /** Makes a workspace edit in buffers, and gives their new texts. */
    apply({ documentChanges = [], changes = {} }): Record<string, string> {
      const edited = [
        ...Object.entries(changes),
        ...documentChanges.filter(({ edits }) => edits).map(({ textDocument, edits }) => [textDocument.uri, edits]),
      ].map(([uri, edits]) => [pathOf(uri), TextDocument.applyEdits(documentOf(pathOf(uri)), edits)]);
      for (const [path, text] of edited) type(path, text);
      return Object.fromEntries(edited);
    },
    async stop(): Promise<number> {
      const closed = once(child, "close");
      await connection.sendRequest("shutdown");
      await connection.sendNotification("exit");
      const [code] = await closed;
      connection.dispose();
      return code;
    },
  };
}
