import { keepTail } from "../../../domain/agent/output-limits";
import { withoutSecretFiles } from "../../../domain/agent/shell-policy";
import { LIMITS } from "../../../domain/limits";
import { withoutColours } from "../../../domain/text/printable";
import type { Secrets } from "../../secrets/secrets";

/** Extra text that is kept, and dropped after masking, since trimming the buffer may have left half a secret in it. */
const MARGIN = 8192;
const WINDOW = LIMITS.toolResultBytes + 2 * MARGIN;

/** The tail of a command's output that has not been taken yet. Its size is bounded, however much is printed. */
export class UnreadOutput {
  private text = "";
  private total = 0;

  constructor(private readonly secrets: Secrets) {}

  push(chunk: string): void {
    this.total += chunk.length;
    this.text = (this.text.length > 2 * WINDOW ? this.text.slice(-WINDOW) : this.text) + chunk;
  }

  /** The last lines so far, masked, without taking them. */
  peek(): string {
    return this.masked(2 * MARGIN, (window) => this.secrets.known.stream().push(window));
  }

  /** Masked, and cut to fit a result. While more may follow, an end that could begin a secret stays unread. */
  take(mayGoOn: boolean): string {
    const { total } = this;
    const stream = this.secrets.known.stream();
    const mask = (window: string): string => (mayGoOn ? stream.push(window) : this.secrets.known.text(window));
    const kept = keepTail(this.masked(WINDOW, mask).trimEnd());
    this.text = stream.end();
    this.total = this.text.length;
    if (!kept.isCut && total <= WINDOW) return kept.text;
    return `[Only the end of ${total} characters is shown. For the rest, send the output to a file and grep it.]\n${kept.text}`;
  }

  private masked(length: number, mask: (text: string) => string): string {
    const masked = mask(withoutSecretFiles(withoutColours(this.text.slice(-length)), this.secrets.files));
    return (this.total > length ? masked.slice(MARGIN) : masked).toWellFormed();
  }
}
