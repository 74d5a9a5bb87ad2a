import type { ChangeReview } from "../review/change-review";
import type { Budget } from "./budget";

/** What all turns on one prompt share, its sub-agents' turns included. */
export interface PromptWork {
  signal: AbortSignal;
  review: ChangeReview;
  budget: Budget;
  /** The part of `budget` that sub-agents may spend. */
  subagentBudget: Budget;
}
