import type {
  ClientCapabilities,
  CodeAction,
  CodeActionParams,
  Connection,
  Position,
  TextDocumentIdentifier,
} from "vscode-languageserver/node";
import { LSPErrorCodes, MessageType, ResponseError, ShowMessageNotification } from "vscode-languageserver/node";
import type { ProposedChange } from "../../application/editor/editor-changes";
import type { Cursor } from "../../application/editor/lookups";
import { locationOf } from "../../domain/doctor/diagnostic";
import { attempt, describeError, Failure } from "../../domain/failure";
import type { ServedWorkspace } from "./served-workspace";
import { completionsOf, hoverOf, lspDiagnostics, workspaceEditOf } from "./views";
import type { Workspaces } from "./workspaces";

export const QUICK_FIX = "quickfix";
export const FIX_ALL = "source.fixAll.akan";
/** A message box holds little. The log has every warning. */
const SHOWN_WARNINGS = 3;

async function codeActions(
  served: ServedWorkspace,
  { path, offset }: Cursor,
  { range, context: { only } }: CodeActionParams,
  capabilities: ClientCapabilities,
): Promise<CodeAction[]> {
  const { changes, redactor } = served.workspace;
  const end = await served.offsetAt(path, range.end);
  const isWanted = (kind: string): boolean => only?.some((head) => `${kind}.`.startsWith(`${head}.`)) ?? false;
  const actionOf = ({ files }: ProposedChange, action: CodeAction): CodeAction[] => {
    const edit = attempt(() => workspaceEditOf(served, files, capabilities));
    return edit instanceof Failure ? [] : [{ ...action, title: redactor.text(action.title), edit }];
  };
  const fixes = !only || isWanted(QUICK_FIX) ? await changes.fixes(path, { start: offset, end }) : [];
  const all = isWanted(FIX_ALL) ? await changes.safeFixes(path) : undefined;
  return [
    ...fixes.flatMap((fix) =>
      actionOf(fix, {
        title: fix.title,
        kind: QUICK_FIX,
        isPreferred: fix.isSafe,
        diagnostics: lspDiagnostics(served, path, fix.findings),
      }),
    ),
    ...(all ? actionOf(all, { title: "Apply Akan's safe fixes", kind: FIX_ALL }) : []),
  ];
}

function showWarnings(connection: Connection, served: ServedWorkspace, { warnings }: ProposedChange): void {
  const lines = warnings.map((warning) =>
    served.workspace.redactor.text(warning.path ? `${locationOf(warning)}: ${warning.message}` : warning.message),
  );
  if (lines.length === 0) return;
  for (const line of lines) connection.console.warn(line);
  const more = lines.length > SHOWN_WARNINGS ? [`The log has ${lines.length - SHOWN_WARNINGS} more.`] : [];
  const message = [...lines.slice(0, SHOWN_WARNINGS), ...more].join("\n");
  void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
}

/** Outside a workspace, and for a word that is not Akan's, each answer is null, so the editor asks its other servers. */
export function answerRequests(connection: Connection, workspaces: Workspaces, client: () => ClientCapabilities): void {
  async function at<T>(
    { textDocument: { uri }, position }: { textDocument: TextDocumentIdentifier; position: Position },
    answer: (served: ServedWorkspace, cursor: Cursor) => Promise<T | undefined>,
  ): Promise<T | null> {
    const file = await workspaces.file(uri);
    if (!file) return null;
    try {
      const offset = await file.served.offsetAt(file.path, position);
      return (await answer(file.served, { path: file.path, offset })) ?? null;
    } catch (error) {
      throw new ResponseError(LSPErrorCodes.RequestFailed, file.served.workspace.redactor.text(describeError(error)));
    }
  }

  connection.onHover((params) =>
    at(params, async (served, cursor) => {
      const found = await served.workspace.lookups.hover(cursor);
      const isMarkdown = client().textDocument?.hover?.contentFormat?.includes("markdown") ?? false;
      return found && { range: served.rangeOf(found.place), contents: hoverOf(served, found.description, isMarkdown) };
    }),
  );
  connection.onDefinition((params) =>
    at(params, async (served, cursor) => {
      const place = await served.workspace.lookups.definition(cursor);
      return place && served.locationsOf([place]);
    }),
  );
  connection.onReferences((params) =>
    at(params, async (served, cursor) => {
      const places = await served.workspace.lookups.references(cursor, params.context.includeDeclaration);
      return places && served.locationsOf(places);
    }),
  );
  connection.onCompletion((params) =>
    at(params, async (served, cursor) => {
      const found = await served.workspace.lookups.complete(cursor);
      return found && completionsOf(served, found);
    }),
  );
  connection.onCodeAction((params) =>
    at({ ...params, position: params.range.start }, (served, cursor) => codeActions(served, cursor, params, client())),
  );
  connection.onPrepareRename((params) =>
    at(params, async (served, cursor) => {
      const target = await served.workspace.changes.renameTarget(cursor);
      return (
        target && { range: served.rangeOf(target.place), placeholder: served.workspace.redactor.text(target.name) }
      );
    }),
  );
  connection.onRenameRequest((params) =>
    at(params, async (served, cursor) => {
      const change = await served.workspace.changes.rename(cursor, params.newName);
      if (!change) return undefined;
      const edit = workspaceEditOf(served, change.files, client());
      showWarnings(connection, served, change);
      return edit;
    }),
  );
}
