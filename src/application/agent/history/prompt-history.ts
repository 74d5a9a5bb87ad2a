import { isPartial, isString } from "typanion";
import type { Profile } from "../../../domain/agent/profiles";
import { attempt } from "../../../domain/failure";
import { parseJson } from "../../../domain/json";
import type { Files } from "../../ports/files";
import type { Secrets } from "../../secrets/secrets";

const FILE = "prompts.jsonl";
const LISTED_PROMPTS = 200;
const LONGEST_PROMPT = 20_000;
/** Past this length, the older half of the file is dropped. */
const FILE_LENGTH = 1_000_000;

const isRecord = isPartial({ workspace: isString(), text: isString() });

/** What the user typed in this workspace, for the ↑ key. It is a convenience, so a failing disk is no error. */
export class PromptHistory {
  constructor(
    private readonly workspace: string,
    private readonly profile: Profile,
    private readonly home: Files,
    private readonly secrets: Secrets,
  ) {}

  /** Oldest first. */
  list(): string[] {
    const texts = this.stored()
      .split("\n")
      .map((line): unknown => parseJson(line))
      .flatMap((record) => (isRecord(record) && record.workspace === this.workspace ? [record.text] : []));
    return this.secrets.known.value(texts.filter((text, at) => text !== texts[at - 1]).slice(-LISTED_PROMPTS));
  }

  /** A profile that stores no conversations stores no prompts either. */
  add(text: string): void {
    if (this.profile.store !== "file" || text.trim() === "" || text.length > LONGEST_PROMPT) return;
    const stored = this.stored();
    const record = JSON.stringify({ workspace: this.workspace, text: this.secrets.known.text(text) });
    const line = `${stored === "" || stored.endsWith("\n") ? "" : "\n"}${record}\n`;
    attempt(() => {
      if (stored.length <= FILE_LENGTH) return this.home.append(FILE, line, { isPrivate: true });
      const newerHalf = stored.slice(stored.indexOf("\n", stored.length / 2) + 1);
      return this.home.write(FILE, newerHalf + line, { isPrivate: true });
    });
  }

  private stored(): string {
    const lines = attempt(() => this.home.readLines(FILE));
    return lines && "tail" in lines ? lines.text + lines.tail : "";
  }
}
