import { changesByPrompt, hasChanges, type PromptChanges } from "../../../domain/agent/history";
import { combine, type FileChange, invert } from "../../../domain/change/change-set";
import { attempt, Failure } from "../../../domain/failure";
import type { ChangeWriter } from "../../change/change-writer";
import type { Journal, JournalEntry } from "../../change/journal";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { Secrets } from "../../secrets/secrets";
import type { Conversation } from "../history/conversation";

export interface UndoResult {
  restored: string[];
  /** Edited since, and left as they are. */
  refused: string[];
  /** Changed by the shell, of which no earlier text is kept. */
  notRestorable: string[];
  /** What recovery from an earlier crash did first. */
  recovered?: string[];
}

/** Shows and takes back what prompts changed. */
export class PromptUndo {
  constructor(
    private readonly files: FileReader,
    private readonly secrets: Secrets,
    private readonly journal: Lazy<Journal>,
    private readonly writer: Lazy<ChangeWriter>,
  ) {}

  private async journalEntries(prompts: PromptChanges[]): Promise<JournalEntry[]> {
    const journal = await this.journal();
    return prompts.flatMap(({ runIds }) => runIds).map((runId) => journal.require(runId));
  }

  /** The diff of all that the conversation's tools changed, against the files as they are now. */
  async diff({ entries }: Conversation): Promise<string> {
    const changes = (await this.journalEntries(changesByPrompt(entries))).flatMap((entry) => entry.changes);
    const current = changes.map(({ path }) => ({ path, after: this.files.read(path)?.text }));
    return (await this.secrets.redactor()).text((await this.writer()).diff(combine([...changes, ...current])));
  }

  /** Takes back the newest prompt that changed files. */
  async undo(conversation: Conversation): Promise<UndoResult> {
    const last = changesByPrompt(conversation.entries).findLast(hasChanges);
    if (!last) throw new Failure("nothing-to-undo", "No turn of this conversation has changes left to undo.");
    const entries = await this.journalEntries([last]);
    const steps = entries.flatMap((entry) => entry.changes);
    const writer = await this.writer();
    const result = await writer.exclusively(({ commit, recovered }): UndoResult => {
      const current = (path: string): unknown => attempt(() => this.files.read(path)?.text);
      // An edit between two of the turn's own would be lost too.
      const isUnbroken = (path: string): boolean =>
        steps
          .filter((step) => step.path === path)
          .every((step, at, own) => at === 0 || own[at - 1]?.after === step.before);
      const open = combine(steps).filter(({ path, before }) => current(path) !== before);
      const isSafe = ({ path, after }: FileChange): boolean => current(path) === after && isUnbroken(path);
      const [safe, refused] = [open.filter(isSafe), open.filter((change) => !isSafe(change)).map(({ path }) => path)];
      commit(
        writer.newRunId("undo"),
        safe.map(invert),
        entries.toReversed().flatMap(({ createdFolders }) => createdFolders),
      );
      return {
        restored: safe.map(({ path }) => path),
        refused,
        notRestorable: [...new Set(last.shellPaths)].filter((path) => !refused.includes(path)),
        ...(recovered.length > 0 && { recovered }),
      };
    });
    if (result.restored.length === 0 && result.refused.length > 0) {
      const refusal = `Undoing would lose later edits to: ${result.refused.join(", ")}. Nothing was changed.`;
      throw new Failure("undo-edited-since", [...(result.recovered ?? []), refusal].join("\n"));
    }
    if (result.refused.length === 0) await conversation.note({ kind: "undone" });
    if (result.restored.length > 0) {
      const content = `The user undid your last changes to: ${result.restored.join(", ")}.`;
      await conversation.add(conversation.synthetic(content));
    }
    return result;
  }
}

export function describeUndo({ restored, refused, notRestorable, recovered = [] }: UndoResult): string {
  const parts = {
    Restored: restored,
    "Edited since, and left alone": refused,
    "Changed by the shell, and not restored": notRestorable,
  };
  const lines = Object.entries(parts).flatMap(([title, paths]) =>
    paths.length > 0 ? [`${title}: ${paths.join(", ")}`] : [],
  );
  return [...recovered, lines.join("\n") || "The files were already as before."].join("\n");
}
