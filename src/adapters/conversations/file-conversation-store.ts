import type { ConversationStore, LoadedRecords } from "../../application/ports/conversation-store";
import type { Files } from "../../application/ports/files";
import type { Locks } from "../../application/ports/locks";
import { ensureIgnoredFolder, SESSIONS_FOLDER } from "../../domain/akan/stored-data";
import { attempt, Failure } from "../../domain/failure";
import { parseJson, stringAt } from "../../domain/json";
import { withoutBom } from "../../domain/text/lines";
import { count } from "../../domain/text/words";

const FILE_NAME = /_([\w-]+)\.jsonl$/;

/** One file of JSON lines for each conversation, private to the user. */
export class FileConversationStore implements ConversationStore {
  /** The files that are known to end in a whole line. */
  private readonly appendable = new Map<string, string>();

  constructor(
    private readonly files: Files,
    private readonly locks: Locks,
  ) {}

  async ids(): Promise<string[]> {
    const dated = [...this.paths()].map(([id, path]) => ({ id, at: this.files.measure(path)?.writtenAt ?? 0 }));
    // The names sort by the time of creation, which settles a tie.
    return dated
      .reverse()
      .sort((a, b) => b.at - a.at)
      .map(({ id }) => id);
  }

  async load(id: string): Promise<LoadedRecords> {
    const { text = "", tail = "" } = this.files.readLines(this.paths().get(id) ?? "") ?? {};
    const parsed = withoutBom(text + tail)
      .split("\n")
      .filter((line) => line.trim() !== "")
      .map((line) => parseJson(line));
    const records = parsed.filter((record) => record !== undefined);
    const lost = parsed.length - records.length;
    return {
      records,
      warnings:
        lost > 0
          ? [`The stored conversation has ${count(lost, "damaged record")}, as a crash leaves. The rest was loaded.`]
          : [],
    };
  }

  async claim(id: string): Promise<() => void> {
    const release = this.locks.tryAcquire(`conversation-${id}`);
    if (!release)
      throw new Failure("conversation-open", `The conversation ${id} is open in another process.`, {
        next: "Close it there first.",
      });
    return () => {
      this.appendable.delete(id);
      release();
    };
  }

  async append(id: string, record: object): Promise<void> {
    const line = `${JSON.stringify(record)}\n`;
    if (stringAt(record, "type") === "session") {
      this.create(id, stringAt(record, "timestamp") ?? "", line);
      return;
    }
    const path = this.appendable.get(id) ?? this.mend(id);
    // If the write fails half-way, the next one mends the end first.
    this.appendable.delete(id);
    this.files.append(path, line, { isPrivate: true });
    this.appendable.set(id, path);
  }

  private create(id: string, timestamp: string, header: string): void {
    const path = `${SESSIONS_FOLDER}/${timestamp.replace(/[:.]/g, "-")}_${id}.jsonl`;
    ensureIgnoredFolder(this.files, SESSIONS_FOLDER);
    this.files.write(path, header, { isPrivate: true });
    this.appendable.set(id, path);
  }

  /** Ends the file in a whole line, so that the next record is not joined to a torn one. */
  private mend(id: string): string {
    const path = this.paths().get(id);
    if (!path) throw new Failure("conversation-missing", `The file of the conversation ${id} is gone.`);
    const { tail = "", tailBytes = 0 } = this.files.readLines(path) ?? {};
    if (parseJson(tail) !== undefined) this.files.append(path, "\n");
    else if (tailBytes > 0) this.files.shorten(path, tailBytes);
    return path;
  }

  /** A link is no conversation: appending to it would write somewhere else. */
  private paths(): Map<string, string> {
    const entries = attempt(() => this.files.list(SESSIONS_FOLDER));
    const names = (entries instanceof Failure ? [] : entries)
      .filter(({ kind, isLink }) => kind === "file" && !isLink)
      .map(({ name }) => name);
    return new Map(
      names.flatMap((name): [string, string][] => {
        const id = FILE_NAME.exec(name)?.[1];
        return id ? [[id, `${SESSIONS_FOLDER}/${name}`]] : [];
      }),
    );
  }
}
