import { changesByPrompt, hasChanges, type PromptChanges } from "../../../domain/agent/history";
import { type AnyChange, invert, isExact } from "../../../domain/change/change-set";
import { attempt, Failure } from "../../../domain/failure";
import { parentPath } from "../../../domain/project/paths";
import type { ChangeWriter } from "../../change/change-writer";
import type { Journal, JournalEntry } from "../../change/journal";
import type { Lazy } from "../../lazy";
import type { KeptFiles } from "../../ports/checkpoints";
import type { FileReader } from "../../ports/files";
import type { Secrets } from "../../secrets/secrets";
import type { Conversation } from "../history/conversation";
import { netChanges } from "./net-changes";
import type { ShellWatch } from "./shell-watch";

const LISTED_PATHS = 40;

export interface UndoResult {
  restored: string[];
  /** Edited since, and left as they are. */
  refused: string[];
  /** No copy of them is kept: they are past a bound, or it has been pruned. */
  notRestorable: string[];
  /** `akan workflow undo` takes the undo back by this id. */
  runId?: string;
  /** What was done about an interrupted change first. */
  recovered?: string[];
}

function listed(paths: readonly string[]): string {
  const rest = paths.length > LISTED_PATHS ? ` and ${paths.length - LISTED_PATHS} more` : "";
  return paths.slice(0, LISTED_PATHS).join(", ") + rest;
}

function foldersAbove(path: string): string[] {
  const folder = parentPath(path);
  return folder === "" ? [] : [folder, ...foldersAbove(folder)];
}

/** A file cannot come back where a file that stays is in its way: above it, or below it in a folder of its name. */
function blockedAmong(changes: readonly AnyChange[], files: FileReader, kept: KeptFiles): Set<AnyChange> {
  const removed = new Set(changes.filter(({ before }) => before === undefined).map(({ path }) => path));
  const holdsFile = (folder: string): boolean =>
    files.list(folder).some(({ name, kind, isLink }) => {
      const path = `${folder}/${name}`;
      return kind === "folder" && !isLink ? holdsFile(path) : !removed.has(path);
    });
  const isBlocked = ({ path }: AnyChange): boolean => {
    const above = foldersAbove(path).find((folder) => kept.keep(folder) !== undefined);
    return above === undefined ? holdsFile(path) : !removed.has(above);
  };
  return new Set(changes.filter((change) => isExact(change) && change.after === undefined && isBlocked(change)));
}

/** Shows and takes back what a conversation's prompts changed, through tools and through the shell. */
export class PromptUndo {
  constructor(
    private readonly files: FileReader,
    private readonly secrets: Secrets,
    private readonly shell: ShellWatch,
    private readonly kept: Lazy<KeptFiles>,
    private readonly journal: Lazy<Journal>,
    private readonly writer: Lazy<ChangeWriter>,
  ) {}

  /** The diff of all that the conversation changed, against the files as they are now. */
  async diff(conversation: Conversation): Promise<string> {
    await this.shell.recover(conversation);
    const { entries, lost } = await this.recordsOf(changesByPrompt(conversation.entries));
    const steps = entries.flatMap(({ changes }) => changes);
    const changes = netChanges(steps, this.files, await this.kept()).map(({ change }) => change);
    const gap = lost.length > 0 ? `No earlier state is kept of: ${listed(lost)}\n` : "";
    return (await this.secrets.redactor()).text((await this.writer()).diff(changes) + gap);
  }

  /** Takes back the newest prompt that changed files. */
  async undo(conversation: Conversation): Promise<UndoResult> {
    await this.shell.recover(conversation);
    const last = changesByPrompt(conversation.entries).findLast(hasChanges);
    if (!last) throw new Failure("nothing-to-undo", "No turn of this conversation has changes left to undo.");
    const result = await this.takeBack([last]);
    if (result.restored.length === 0 && result.refused.length > 0) {
      const refusal = `Undoing would lose later edits to: ${listed(result.refused)}. Nothing was changed.`;
      throw new Failure("undo-edited-since", [...(result.recovered ?? []), refusal].join("\n"));
    }
    if (result.refused.length === 0) await conversation.note({ kind: "undone" });
    if (result.restored.length > 0)
      await conversation.add(
        conversation.synthetic(`The user undid your last changes to: ${listed(result.restored)}.`),
      );
    return result;
  }

  /** Takes back the prompt with this entry id and all later ones, as one change. The conversation stays as it is. */
  async undoSince(conversation: Conversation, entryId: string): Promise<UndoResult> {
    await this.shell.recover(conversation);
    const at = conversation.entries.findIndex(({ id }) => id === entryId);
    if (at === -1) throw new Failure("entry-not-found", `This conversation has no entry "${entryId}".`);
    return this.takeBack(changesByPrompt(conversation.entries.slice(at)));
  }

  private async takeBack(prompts: readonly PromptChanges[]): Promise<UndoResult> {
    const { entries, lost } = await this.recordsOf(prompts);
    const [writer, kept] = await Promise.all([this.writer(), this.kept()]);
    return writer.exclusively(({ commit, recovered }): UndoResult => {
      const steps = entries.flatMap(({ changes }) => changes);
      const notRestorable = new Set(lost);
      const refused: string[] = [];
      const wanted: AnyChange[] = [];
      for (const { change, isEdited } of netChanges(steps, this.files, kept)) {
        // What is there now must be kept too, or the undo could not be undone.
        const isKept =
          !isExact(change) || [change.before, change.after].every((side) => !side || kept.canRestore(side));
        if (!isKept || notRestorable.has(change.path)) notRestorable.add(change.path);
        else if (isEdited) refused.push(change.path);
        else wanted.push(change);
      }
      const blocked = blockedAmong(wanted, this.files, kept);
      const safe = wanted.filter((change) => !blocked.has(change));
      const runId = writer.newRunId("undo");
      const emptied = entries.flatMap(({ createdFolders }) => createdFolders).sort((a, b) => b.length - a.length);
      commit(runId, safe.map(invert), emptied);
      return {
        restored: safe.map(({ path }) => path).sort(),
        refused: [...refused, ...[...blocked].map(({ path }) => path)],
        notRestorable: [...notRestorable],
        ...(safe.length > 0 && { runId }),
        ...(recovered.length > 0 && { recovered }),
      };
    });
  }

  /** The prompts' journal entries, and the paths of those changes that the journal does not have. */
  private async recordsOf(prompts: readonly PromptChanges[]): Promise<{ entries: JournalEntry[]; lost: string[] }> {
    const journal = await this.journal();
    const entries: JournalEntry[] = [];
    const lost = prompts.flatMap(({ unjournalled }) => unjournalled);
    for (const [runId, paths] of prompts.flatMap(({ runs }) => [...runs])) {
      const entry = attempt(() => journal.find(runId));
      if (entry && !(entry instanceof Failure)) entries.push(entry);
      else for (const path of paths) lost.push(path);
    }
    return { entries, lost: [...new Set(lost)] };
  }
}

export function describeUndo({ restored, refused, notRestorable, runId, recovered = [] }: UndoResult): string {
  const parts = {
    Restored: restored,
    "Edited since, and left alone": refused,
    "Not restored, since no copy is kept": notRestorable,
  };
  const lines = Object.entries(parts).flatMap(([title, paths]) =>
    paths.length > 0 ? `${title}: ${listed(paths)}` : [],
  );
  const redo = runId ? [`To take this back: akan workflow undo ${runId}`] : [];
  return [...recovered, lines.join("\n") || "The files were already as before.", ...redo].join("\n");
}
