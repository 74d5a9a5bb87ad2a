import type { Profile } from "../../../domain/agent/profiles";
import { clipDiff } from "../../../domain/agent/tool-events";
import type { ToolCall } from "../../../domain/agent/transcript";
import type { ChangeSet } from "../../../domain/change/change-set";
import { Failure } from "../../../domain/failure";
import type { Lazy } from "../../lazy";
import type { Hasher } from "../../ports/formats";
import type { Secrets } from "../../secrets/secrets";
import type { Asker, Consent } from "./asks";

/** What a tool wants a person to agree to. */
export interface ApprovalNeed {
  summary: string;
  diff?: string;
  /** The changes that `diff` shows. */
  changes?: ChangeSet;
  /** Identifies what is approved. An approval is valid only for this exact text, also after a restart. */
  subject: string;
  /** Offers "always in this workspace". The tool remembers that answer itself. */
  offersAlways?: boolean;
  /** What to do instead where nobody can be asked. */
  remedy: string;
}

/** The gate's step that asks a person. Any tool reaches it through its context. */
export class Approvals {
  /** The unmasked changes of the approval that was asked for last. */
  proposedChanges: ChangeSet = [];

  constructor(
    private readonly profile: Profile,
    private readonly secrets: Secrets,
    private readonly hasher: Lazy<Hasher>,
  ) {}

  /** Throws a `Failure` after a no, and where there is no `asker`. */
  async require({ id, name }: ToolCall, need: ApprovalNeed, asker?: Asker): Promise<Consent> {
    const { summary, subject, offersAlways, remedy } = need;
    if (!asker)
      throw new Failure("approval-denied", "This needs an approval, which nobody can give here.", { next: remedy });
    // The diff is masked before it is cut, since a cut could leave half a secret.
    const diff = clipDiff(this.secrets.known.value(need.diff));
    const request = { toolCallId: id, name, summary, policy: this.profile.approval, diff, offersAlways };
    this.proposedChanges = need.changes ?? [];
    const consent = await asker.approval(request, (await this.hasher()).digest(subject).slice(0, 16));
    if (!consent) throw new Failure("approval-denied", "The user did not approve this change.");
    return offersAlways ? consent : "once";
  }
}
