import type { Asked, Project } from "../../domain/project/project";
import { restoreMemo, storeMemo } from "../../domain/project/stored-memo";
import type { Lazy } from "../lazy";
import type { MemoStore } from "../ports/memo-store";
import type { SecondThread } from "../ports/second-thread";
import type { Secrets } from "../secrets/secrets";
import type { Projects } from "./projects";

/** Below this many new traces, working them out again costs less than writing the cache. */
const WORTH_SAVING = 400;

/** A thread takes as long to start as some 100 folders take to check. */
const WORTH_SHARING = 200;

/** Keeps what a process has computed for the next one. A cache that is lost or out of date changes no result. */
export class MemoCache {
  private isLoaded = false;
  private savedRevision = 0;

  constructor(
    private readonly projects: Projects,
    private readonly store: MemoStore,
    private readonly thread: Lazy<SecondThread>,
    private readonly secrets: Lazy<Secrets>,
  ) {}

  /** The project, with what earlier runs have stored. For work that reads every file. */
  open(): Promise<Project> {
    const text = this.isLoaded ? undefined : this.store.load();
    this.isLoaded = true;
    if (text !== undefined) restoreMemo(this.projects.memo, JSON.parse(text));
    return this.projects.open();
  }

  /** Works out a stored query on both cores, where it has many keys that were never answered. */
  async prepare(project: Project, { queryName }: Asked<unknown>, keys: readonly string[]): Promise<void> {
    const { memo } = this.projects;
    const unanswered = keys.filter((key) => !memo.question(queryName, key).trace);
    const work = unanswered.length >= WORTH_SHARING ? (await this.thread()).share(queryName, unanswered) : undefined;
    if (!work) return;
    project.answerEach(queryName, work.takeKey);
    const computed = await work.result;
    if (computed) restoreMemo(memo, computed);
  }

  async save(): Promise<void> {
    const { memo } = this.projects;
    if (memo.revision - this.savedRevision < WORTH_SAVING) return;
    const redactor = await (await this.secrets()).resultRedactor();
    this.savedRevision = memo.revision;
    const stored = storeMemo(memo);
    const words = [stored.keys, stored.values].flat().join("\n");
    // A finding may quote a key or a default that is also a secret.
    if (redactor.text(words) === words) this.store.save(JSON.stringify(stored));
  }
}
