// The protocol's form of what the use cases give. Each text for people is masked here, before any escaping.
import type {
  ClientCapabilities,
  CompletionList,
  Diagnostic,
  MarkupContent,
  Range,
  TextEdit,
  WorkspaceEdit,
} from "vscode-languageserver/node";
import { CompletionItemKind, DiagnosticSeverity } from "vscode-languageserver/node";
import type { FileEdits } from "../../application/editor/editor-changes";
import type { ShownFinding } from "../../application/editor/live-findings";
import type { Completions } from "../../application/editor/lookups";
import type { Choice } from "../../domain/editor/completion";
import type { Description } from "../../domain/editor/description";
import { Failure } from "../../domain/failure";
import type { Span } from "../../domain/syntax/outline";
import { markdownText, onOneLine } from "../../domain/text/markdown";
import type { ServedWorkspace } from "./served-workspace";

export function lspDiagnostics(served: ServedWorkspace, path: string, findings: readonly ShownFinding[]): Diagnostic[] {
  const rangeOf = findings.length > 0 ? served.rangesIn(path) : undefined;
  return findings.map((finding) => ({
    range: rangeOf?.(finding) as Range,
    severity: finding.severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: "akan",
    code: finding.code,
    message: served.workspace.redactor.text(finding.message),
  }));
}

export function hoverOf(served: ServedWorkspace, description: Description, isMarkdown: boolean): MarkupContent {
  const { kind, signature, module, facts, labels } = served.workspace.redactor.value(description);
  const title = onOneLine(`(${kind}) ${signature}`);
  const lines = [...facts, ...(module ? [`Module: ${module}`] : [])];
  const texts = labels.map(
    ({ language, text, description: more }) => `${language}: ${text}${more ? ` — ${more}` : ""}`,
  );
  if (!isMarkdown) return { kind: "plaintext", value: [title, ...texts, ...lines].join("\n") };
  const blocks = [`\`\`\`text\n${title}\n\`\`\``, texts.map((text) => `- ${markdownText(text)}`).join("\n")];
  return { kind: "markdown", value: [...blocks, ...lines.map(markdownText)].filter(Boolean).join("\n\n") };
}

const ITEM_KINDS: Record<Choice["kind"], CompletionItemKind> = {
  key: CompletionItemKind.Constant,
  prefix: CompletionItemKind.Module,
  field: CompletionItemKind.Field,
  value: CompletionItemKind.EnumMember,
  guard: CompletionItemKind.Class,
};

function editsOf(rangeOf: (span: Span) => Range, edits: FileEdits["edits"]): TextEdit[] {
  return edits.map((edit) => ({ range: rangeOf(edit), newText: edit.text }));
}

export function completionsOf(served: ServedWorkspace, { place, choices }: Completions): CompletionList {
  const rangeOf = served.rangesIn(place.path);
  const range = rangeOf(place);
  const masked = served.workspace.redactor.value(choices);
  const items = masked
    // A choice whose name was masked is dropped, since accepting it would insert the mask.
    .filter(({ name }, at) => name === choices[at]?.name)
    .map(({ name, kind, code = name, detail, importEdits }, at) => ({
      label: name,
      kind: ITEM_KINDS[kind],
      detail: detail || undefined,
      sortText: String(at).padStart(4, "0"),
      textEdit: { range, newText: code },
      additionalTextEdits: importEdits.length > 0 ? editsOf(rangeOf, importEdits) : undefined,
    }));
  // The list is already filtered by the typed text, so the editor must ask again whenever that text changes.
  return { isIncomplete: true, items };
}

/** Throws a `Failure` where the editor could make only a part of the change. */
export function workspaceEditOf(
  served: ServedWorkspace,
  files: readonly FileEdits[],
  capabilities: ClientCapabilities,
): WorkspaceEdit {
  const { documentChanges, resourceOperations = [] } = capabilities.workspace?.workspaceEdit ?? {};
  const beyond = files.find(
    ({ action }) => action !== "modify" && !resourceOperations.includes(action === "create" ? "create" : "delete"),
  );
  if (beyond)
    throw new Failure("editor-cannot-edit", `This editor cannot ${beyond.action} ${beyond.path} as part of an edit.`, {
      path: beyond.path,
      next: "Make this change with the akan command.",
    });
  const textEdits = ({ path, edits }: FileEdits): TextEdit[] => editsOf(served.rangesIn(path), edits);
  if (!documentChanges && resourceOperations.length === 0)
    return { changes: Object.fromEntries(files.map((file) => [served.uriOf(file.path), textEdits(file)])) };
  return {
    documentChanges: files.flatMap((file): NonNullable<WorkspaceEdit["documentChanges"]> => {
      const uri = served.uriOf(file.path);
      if (file.action === "remove") return [{ kind: "delete", uri }];
      const version = served.documents.get(file.path)?.version ?? null;
      const edit = { textDocument: { uri, version }, edits: textEdits(file) };
      return file.action === "create" ? [{ kind: "create", uri }, edit] : [edit];
    }),
  };
}
