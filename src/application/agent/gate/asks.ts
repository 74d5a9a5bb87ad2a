import { type ApprovalRequest, renderAnswer, type UserAnswer, type UserQuestion } from "../../../domain/agent/events";
import { parkedCall } from "../../../domain/agent/history";
import type { Profile } from "../../../domain/agent/profiles";
import type { Ask, Parked } from "../../../domain/agent/records";
import type { EventStream } from "../event-stream";
import type { Conversation } from "../history/conversation";

const YES = "yes";
const ALWAYS = "always";
const INTERRUPTED = "The call was interrupted, and is not run again. It may or may not have taken effect.";

export type Consent = "once" | "always";

/** Thrown to end the turn. The tool call is run again once its question or approval has been answered. */
export class Suspension {
  constructor(readonly parked: Parked) {}
}

/** How one call asks a person. */
export interface Asker {
  question(question: Omit<UserQuestion, "questionId">): Promise<string>;
  /** A yes holds only for the change that `fingerprint` stands for. */
  approval(request: Omit<ApprovalRequest, "approvalId">, fingerprint: string): Promise<Consent | undefined>;
}

function idOf(ask: Ask): string {
  return "question" in ask ? ask.question.questionId : ask.approval.approvalId;
}

export function approvalAnswer(approved: boolean, always = false): UserAnswer {
  return { keys: approved ? [YES, ...(always ? [ALWAYS] : [])] : [] };
}

export function isYes({ keys }: UserAnswer): boolean {
  return keys?.[0] === YES;
}

function consentOf(answer: UserAnswer): Consent | undefined {
  if (!isYes(answer)) return undefined;
  return answer.keys?.includes(ALWAYS) ? "always" : "once";
}

/** Waits for the answer to a question or approval, or parks the call: stores it, to be run again once answered. */
export class Asks {
  private waiting?: { ask: Ask; resolve(answer: UserAnswer): void };
  private parked?: Parked;
  private counter = 0;

  constructor(
    private readonly interaction: Profile["interaction"],
    private readonly events: EventStream,
    private readonly startedAt: number,
  ) {}

  /** The question or approval that waits for an answer. */
  get pending(): Ask | undefined {
    return (this.waiting ?? this.parked)?.ask;
  }

  get hasParked(): boolean {
    return this.parked !== undefined;
  }

  isPending(kind: "question" | "approval", id: string): boolean {
    const { pending } = this;
    return pending !== undefined && kind in pending && idOf(pending) === id;
  }

  /** Answers the pending question or approval. If its call was parked, returns it for the caller to run again. */
  settle(answer: UserAnswer): Parked | undefined {
    const { waiting, parked, pending } = this;
    this.waiting = undefined;
    this.parked = undefined;
    if (pending) this.announceAnswer(pending, answer);
    waiting?.resolve(answer);
    return parked;
  }

  async park(parked: Parked, conversation: Conversation): Promise<void> {
    // Store before announcing, so that a question which a client has seen survives a restart.
    await conversation.note({ kind: "parked", parked });
    this.parked = parked;
    this.announce(parked.ask);
  }

  /** Restores the parked call of a resumed conversation, and announces its question or approval again. */
  adoptParked({ entries }: Conversation): void {
    this.parked = parkedCall(entries);
    if (this.parked) this.announce(this.parked.ask);
  }

  /** Gives up a parked call, and closes any that a crash left open. */
  dropParked(conversation: Conversation): Promise<void> {
    return this.settle({})
      ? conversation.closeCalls("The user went on without answering, so the call was not run.", "The call was not run.")
      : conversation.closeCalls(INTERRUPTED);
  }

  /** `resumed` is a parked call with the answers that it has had. */
  askerFor(toolCallId: string, signal: AbortSignal, resumed?: Parked): Asker {
    const earlier = resumed?.toolCallId === toolCallId ? [...resumed.answers] : [];
    const answers: UserAnswer[] = [];
    const id = (prefix: string): string => `${prefix}${this.startedAt.toString(36)}.${++this.counter}`;
    const put = async (ask: Ask, fingerprint?: string): Promise<UserAnswer> => {
      const known = earlier.shift();
      const answer =
        known && fingerprint === resumed?.fingerprint
          ? known
          : await this.wait({ toolCallId, ask, answers, fingerprint }, signal);
      answers.push(answer);
      return answer;
    };
    return {
      async question(asked) {
        const question = { questionId: id("q"), ...asked };
        return renderAnswer(question, await put({ question }));
      },
      approval: async (request, fingerprint) =>
        consentOf(await put({ approval: { approvalId: id("a"), ...request } }, fingerprint)),
    };
  }

  private announce(ask: Ask): void {
    this.events.emit(
      "question" in ask ? { type: "question", question: ask.question } : { type: "approval", request: ask.approval },
    );
  }

  private announceAnswer(ask: Ask, answer: UserAnswer): void {
    if ("approval" in ask)
      this.events.emit({ type: "approval_resolved", approvalId: idOf(ask), approved: isYes(answer) });
    else
      this.events.emit({
        type: "question_resolved",
        questionId: idOf(ask),
        answer,
        rendered: renderAnswer(ask.question, answer),
      });
  }

  private async wait(parked: Parked, signal: AbortSignal): Promise<UserAnswer> {
    signal.throwIfAborted();
    if (this.interaction === "suspend") throw new Suspension(parked);
    const skip = (): void => void this.settle({});
    signal.addEventListener("abort", skip);
    try {
      return await new Promise<UserAnswer>((resolve) => {
        this.waiting = { ask: parked.ask, resolve };
        this.announce(parked.ask);
      });
    } finally {
      signal.removeEventListener("abort", skip);
    }
  }
}
