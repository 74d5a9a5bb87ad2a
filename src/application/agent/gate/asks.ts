import { type Answer, type ApprovalRequest, type Question, renderAnswer } from "../../../domain/agent/events";
import type { Profile } from "../../../domain/agent/profiles";
import type { Ask, Parked } from "../../../domain/agent/records";
import type { Emit } from "../event-stream";

const YES = "yes";
const ALWAYS = "always";

export type Consent = "once" | "always";

/** Ends the turn; the call is run again once the ask has an answer. */
export class Suspension {
  constructor(readonly parked: Parked) {}
}

/** How one call asks a person. */
export interface Asker {
  question(question: Omit<Question, "questionId">): Promise<string>;
  /** A yes holds only for the change that `fingerprint` stands for. */
  approval(request: Omit<ApprovalRequest, "approvalId">, fingerprint: string): Promise<Consent | undefined>;
}

export function idOf(ask: Ask): string {
  return "question" in ask ? ask.question.questionId : ask.approval.approvalId;
}

export function approvalAnswer(approved: boolean, always = false): Answer {
  return { keys: approved ? [YES, ...(always ? [ALWAYS] : [])] : [] };
}

export function isYes({ keys }: Answer): boolean {
  return keys?.[0] === YES;
}

function consentOf(answer: Answer): Consent | undefined {
  if (!isYes(answer)) return undefined;
  return answer.keys?.includes(ALWAYS) ? "always" : "once";
}

/** Questions and approvals: waits for their answers, or parks their call. */
export class Asks {
  private waiting?: { ask: Ask; resolve(answer: Answer): void };
  private counter = 0;

  constructor(
    private readonly interaction: Profile["interaction"],
    private readonly emit: Emit,
    private readonly startedAt: number,
  ) {}

  get open(): Ask | undefined {
    return this.waiting?.ask;
  }

  /** `resumed` is a parked call with the answers that it has had. */
  askerFor(toolCallId: string, signal: AbortSignal, resumed?: Parked): Asker {
    const earlier = resumed?.toolCallId === toolCallId ? [...resumed.answers] : [];
    const answers: Answer[] = [];
    const id = (prefix: string): string => `${prefix}${this.startedAt.toString(36)}.${++this.counter}`;
    const put = async (ask: Ask, fingerprint?: string): Promise<Answer> => {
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

  announce(ask: Ask): void {
    this.emit(
      "question" in ask ? { type: "question", question: ask.question } : { type: "approval", request: ask.approval },
    );
  }

  announceAnswer(ask: Ask, answer: Answer): void {
    if ("approval" in ask) this.emit({ type: "approval_resolved", approvalId: idOf(ask), approved: isYes(answer) });
    else
      this.emit({
        type: "question_resolved",
        questionId: idOf(ask),
        answer,
        rendered: renderAnswer(ask.question, answer),
      });
  }

  /** Answers the ask that a running call waits for. */
  settle(answer: Answer): void {
    const { waiting } = this;
    this.waiting = undefined;
    if (waiting) this.announceAnswer(waiting.ask, answer);
    waiting?.resolve(answer);
  }

  private async wait(parked: Parked, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    if (this.interaction === "suspend") throw new Suspension(parked);
    const skip = (): void => this.settle({});
    signal.addEventListener("abort", skip);
    try {
      return await new Promise<Answer>((resolve) => {
        this.waiting = { ask: parked.ask, resolve };
        this.announce(parked.ask);
      });
    } finally {
      signal.removeEventListener("abort", skip);
    }
  }
}
