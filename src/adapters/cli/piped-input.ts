import { isUtf8 } from "node:buffer";
import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import { Failure, UsageFailure } from "../../domain/failure";
import { formatBytes, LIMITS } from "../../domain/limits";
import { cleanText } from "../../domain/text/lines";
import { withoutColours } from "../../domain/text/printable";

/** Whether a person at a terminal has piped or redirected something. It reads none of it. */
export function isPipedAtTerminal(): boolean {
  if (!isatty(2)) return false;
  const input = fstatSync(0);
  return input.isFIFO() || (input.isFile() && input.size > 0);
}

export async function readPipedText(): Promise<string> {
  if (isatty(0))
    throw new UsageFailure("--stdin needs piped input.", 'For example: git diff | akan code --stdin "Review this"');
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > LIMITS.fileBytes)
      throw new Failure("input-too-large", `Standard input is past the limit of ${formatBytes(LIMITS.fileBytes)}.`, {
        next: "Put it in a file, and name that.",
      });
    chunks.push(chunk);
  }
  const whole = Buffer.concat(chunks);
  if (!isUtf8(whole) || whole.includes(0))
    throw new Failure("input-not-text", "Standard input is not UTF-8 text.", {
      next: "Convert it, as with iconv -t UTF-8.",
    });
  const text = cleanText(withoutColours(whole.toString()));
  if (text.trim() === "")
    throw new Failure("input-empty", "Standard input is empty, so nothing was sent to the model.");
  return text.trimEnd();
}
