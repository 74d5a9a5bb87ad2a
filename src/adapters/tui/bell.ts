import type { Environment } from "../../application/ports/processes";
import type { AgentEvent } from "../../domain/agent/events";
import type { Screen } from "./screen";

/** After this long, the user has probably turned to something else. */
const LONG_TURN_MS = 10_000;
const BELL = "\x07";
/** The terminals that show OSC 9 as a desktop notification, by `TERM_PROGRAM` or `TERM`. */
const NOTIFYING_TERMINALS = ["iTerm.app", "WezTerm", "ghostty", "xterm-kitty"];

/** Calls the user back when a long turn ends or a question waits. */
export class Bell {
  private workingSince?: number;

  constructor(
    private readonly screen: Screen,
    private readonly env: Environment,
    private readonly now: () => number,
  ) {}

  receive(event: AgentEvent): void {
    if (event.type === "turn_start") this.workingSince ??= this.now();
    if (this.workingSince === undefined) return;
    if (event.type === "question" || event.type === "approval") this.ring("akan code waits for your answer");
    // The user has just answered, so they were here.
    if (event.type === "question_resolved" || event.type === "approval_resolved") this.workingSince = this.now();
    if (event.type !== "idle") return;
    const isLong = this.now() - this.workingSince >= LONG_TURN_MS;
    const stopReason = event.run?.stopReason;
    this.workingSince = undefined;
    if (isLong && stopReason !== "aborted" && stopReason !== "awaiting") this.ring("akan code has finished");
  }

  private ring(message: string): void {
    const { AKAN_CODE_NOTIFY, TERM_PROGRAM, TERM = "" } = this.env;
    if (AKAN_CODE_NOTIFY === "off") return;
    const notifies = AKAN_CODE_NOTIFY !== "bell" && NOTIFYING_TERMINALS.includes(TERM_PROGRAM ?? TERM);
    this.screen.write(notifies ? `\x1b]9;${message}${BELL}` : BELL);
  }
}
