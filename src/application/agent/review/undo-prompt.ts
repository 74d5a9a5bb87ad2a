import { changesByPrompt, hasChanges, type PromptChanges } from "../../../domain/agent/history";
import { netChanges } from "../../../domain/change/net-changes";
import { attempt, Failure } from "../../../domain/failure";
import { defineOperation, planStep } from "../../../domain/operations/operation";
import { type TakenBack, takeBack } from "../../../domain/operations/take-back";
import { listed } from "../../../domain/text/words";
import type { ChangeMaker } from "../../change/change-maker";
import type { Journal, JournalEntry } from "../../change/journal";
import type { Lazy } from "../../lazy";
import type { KeptFiles } from "../../ports/checkpoints";
import type { FileReader } from "../../ports/files";
import type { Secrets } from "../../secrets/secrets";
import type { Conversation } from "../history/conversation";
import type { ShellWatch } from "./shell-watch";

export interface UndoResult extends TakenBack {
  /** `akan workflow undo` takes the undo back by this id. */
  runId?: string;
  /** What was done about an interrupted change first. */
  recovered?: string[];
}

/** Shows and takes back what a conversation's prompts changed, through tools and through the shell. */
export class PromptUndo {
  constructor(
    private readonly files: FileReader,
    private readonly secrets: Secrets,
    private readonly shell: ShellWatch,
    private readonly kept: Lazy<KeptFiles>,
    private readonly journal: Lazy<Journal>,
    private readonly maker: Lazy<ChangeMaker>,
  ) {}

  /** The diff of all that the conversation changed, against the files as they are now. */
  async diff(conversation: Conversation): Promise<string> {
    await this.shell.recover(conversation);
    const { entries, lost } = await this.recordsOf(changesByPrompt(conversation.entries));
    const steps = entries.flatMap(({ changes }) => changes);
    const changes = netChanges(steps, (path) => this.files.read(path)?.text, await this.kept()).map(
      ({ change }) => change,
    );
    const gap = lost.length > 0 ? `No earlier state is kept of: ${listed(lost)}\n` : "";
    return (await this.secrets.redactor()).text((await this.maker()).diff(changes) + gap);
  }

  /** Takes back the newest prompt that changed files. */
  async undo(conversation: Conversation): Promise<UndoResult> {
    await this.shell.recover(conversation);
    const last = changesByPrompt(conversation.entries).findLast(hasChanges);
    if (!last) throw new Failure("nothing-to-undo", "No turn of this conversation has changes left to undo.");
    const result = await this.takeBack([last]);
    if (result.restored.length === 0 && result.refused.length > 0) {
      const refusal = `Undoing would lose later edits to: ${listed(result.refused)}. Nothing was changed.`;
      throw new Failure("undo-edited-since", [...(result.recovered ?? []), refusal].join("\n"), {
        next: "To take back earlier prompts and keep those edits, rewind.",
      });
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
    let result: TakenBack = { restored: [], refused: [], notRestorable: [] };
    const undo = defineOperation({
      name: "undo",
      inputs: {},
      build(draft, _inputs, { history }) {
        result = takeBack(draft, entries, history.kept, lost);
      },
    });
    const { runId, recovered } = await (await this.maker()).makeOrThrow({ name: "undo", plan: [planStep(undo, {})] });
    return { ...result, ...(result.restored.length > 0 && { runId }), ...(recovered.length > 0 && { recovered }) };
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
