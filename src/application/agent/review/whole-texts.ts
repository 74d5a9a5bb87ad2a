import { type ChangeSet, type FileChange, textChanges } from "../../../domain/change/change-set";
import { attempt, Failure } from "../../../domain/failure";
import { withoutBom } from "../../../domain/text/lines";
import type { Journal } from "../../change/journal";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { Secrets } from "../../secrets/secrets";
import type { Approvals } from "../gate/approvals";

/** A change for showing: its path is absolute, and its texts are masked. */
export interface WholeText {
  path: string;
  before?: string;
  after?: string;
}

/** The whole old and new texts behind an event's `diff`, for a host that draws its own diffs. */
export class WholeTexts {
  constructor(
    private readonly approvals: Approvals,
    private readonly files: FileReader,
    private readonly secrets: Secrets,
    private readonly journal: Lazy<Journal>,
  ) {}

  /** The texts of the pending approval. */
  proposed(): WholeText[] {
    return this.shown(this.approvals.proposedChanges);
  }

  /** The texts that a finished call wrote. Empty once the journal has dropped one of its runs. */
  async written({
    runIds = [],
    changedFiles = [],
  }: {
    runIds?: string[];
    changedFiles?: string[];
  }): Promise<WholeText[]> {
    const journal = await this.journal();
    const changes: FileChange[] = [];
    for (const runId of runIds) {
      const entry = attempt(() => journal.find(runId));
      if (!entry || entry instanceof Failure) return [];
      changes.push(...textChanges(entry.changes).filter(({ path }) => changedFiles.includes(path)));
    }
    // A loaded conversation is shown before any call has searched the workspace for secrets.
    await this.secrets.redactor();
    return this.shown(changes);
  }

  private shown(changes: ChangeSet): WholeText[] {
    const masked = (text?: string): string | undefined => text && this.secrets.known.text(withoutBom(text));
    return changes.map(({ path, before, after }) => ({
      path: this.files.absolute(path),
      before: masked(before),
      after: masked(after),
    }));
  }
}
