import type { Mention } from "../../application/agent/agent-lookups";
import { escapeRegExp } from "../../domain/text/words";
import type { Composer } from "./composer";
import { type MenuChoice, menuLines, stepped } from "./menu";

const MOST_MATCHES = 50;
const MENU_ROWS = 8;

interface Candidate extends MenuChoice {
  /** The text that replaces the typed word. */
  insert: string;
  /** The lower-case name that the query is compared with. */
  key: string;
}

export interface CompletionSources {
  commands(): MenuChoice[];
  mentions(): Promise<Mention[]>;
  onLoaded(): void;
}

const searchable = (text: string): string => text.normalize().toLowerCase();

/**
 * First the candidates whose name starts with the query, then those that contain it.
 * If there are none, those that contain its letters in order.
 */
function matching(candidates: readonly Candidate[], query: string): Candidate[] {
  const [best, good]: [Candidate[], Candidate[]] = [[], []];
  for (const candidate of candidates) {
    const { key } = candidate;
    if (!key.includes(query)) continue;
    const name = Math.max(key.lastIndexOf("/"), key.lastIndexOf(":")) + 1;
    if (key.startsWith(query) || key.startsWith(query, name)) best.push(candidate);
    else if (good.length < MOST_MATCHES) good.push(candidate);
    if (best.length === MOST_MATCHES) break;
  }
  if (best.length + good.length > 0) return [...best, ...good].slice(0, MOST_MATCHES);
  const letters = [...query].map(escapeRegExp);
  const scattered = new RegExp(`^${letters.map((letter) => `[^${letter}]*${letter}`).join("")}`, "u");
  return candidates.filter(({ key }) => scattered.test(key)).slice(0, MOST_MATCHES);
}

function mentionCandidate({ name, kind, path }: Mention): Candidate {
  return {
    label: name,
    detail: kind === "file" ? undefined : `${kind} module · ${path}`,
    insert: /\s/.test(name) ? `@"${name}" ` : `@${name} `,
    key: searchable(name),
  };
}

/** The menu for `/` and `@`. It matches synchronously, so a key never acts on an outdated menu. */
export class Completion {
  private word = "";
  private matches: Candidate[] = [];
  private selected = 0;
  private mentions: Candidate[] = [];
  private areMentionsFresh = false;

  constructor(
    private readonly composer: Composer,
    private readonly sources: CompletionSources,
  ) {}

  /** Makes the next `@` list the files again. */
  forgetMentions(): void {
    this.areMentionsFresh = false;
  }

  /** Matches the typed word again, after the agent has started and brought its skills and files. */
  reload(): void {
    this.forgetMentions();
    if (this.word) this.match(this.word);
  }

  close(): void {
    this.word = "";
    this.matches = [];
  }

  /** Follows the word at the caret. */
  update(): void {
    const word = /^\/[^\s/]*$|(?<!\S)@\S*$/.exec(this.composer.beforeCaret)?.[0];
    if (word === undefined) this.close();
    else if (word !== this.word) this.match(word);
  }

  /** Returns whether the menu took the key. Enter on a command completes it, and goes on to send it. */
  press(key: string | undefined): boolean {
    const chosen = this.matches[this.selected];
    if (!chosen) return false;
    const { word } = this;
    const next = stepped(key, this.selected, this.matches.length);
    if (next !== undefined) this.selected = next;
    else if (key === "escape") this.close();
    else if (key === "tab" || key === "enter") {
      this.close();
      if (key === "enter" && chosen.insert.trim() === word) return false;
      this.composer.complete(word.length, chosen.insert);
      return key === "tab" || word.startsWith("@");
    } else return false;
    return true;
  }

  lines(width: number, height: number): string[] {
    return menuLines(this.matches, this.selected, width, Math.min(MENU_ROWS, height));
  }

  private match(word: string): void {
    const query = searchable(word.slice(1));
    this.word = word;
    this.selected = 0;
    if (word.startsWith("@")) {
      this.matches = matching(this.mentions, query);
      if (!this.areMentionsFresh) void this.loadMentions();
      return;
    }
    // Enter runs the first match, so a typo must match nothing.
    const commands = this.sources.commands().filter(({ label }) => label.startsWith(query, 1));
    this.matches = commands.map((command) => ({ ...command, insert: `${command.label} `, key: command.label }));
  }

  private async loadMentions(): Promise<void> {
    this.areMentionsFresh = true;
    this.mentions = (await this.sources.mentions()).map(mentionCandidate);
    if (this.word.startsWith("@")) this.match(this.word);
    this.sources.onLoaded();
  }
}
