import { describeError } from "../../domain/failure";
import { type Level, noticeBlock } from "./blocks/messages";
import type { Redraw } from "./redraw";
import type { Transcript } from "./transcript";

export function addNotice(transcript: Transcript, level: Level, message: string): void {
  transcript.add(noticeBlock(level, message), true);
}

/** The screen's own messages to the user. */
export class Notices {
  constructor(
    private readonly transcript: Transcript,
    private readonly redraw: Redraw,
    /** Events come masked, but a failure that is thrown does not. */
    private readonly mask: (text: string) => string,
  ) {}

  show(level: Level, message: string): void {
    addNotice(this.transcript, level, this.mask(message));
    this.redraw.soon();
  }

  /** Runs the work and shows its failure, so that no command or key can end the chat. */
  async guard<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.show("error", describeError(error));
      return undefined;
    } finally {
      this.redraw.soon();
    }
  }
}
