import type { Project } from "../../domain/project/project";
import { restoreMemo, storeMemo } from "../../domain/project/stored-memo";
import type { Lazy } from "../lazy";
import type { MemoStore } from "../ports/memo-store";
import type { Secrets } from "../secrets/secrets";
import type { Projects } from "./projects";

/** Below this many new traces, working them out again costs less than writing the cache. */
const WORTH_SAVING = 400;

/** Keeps what a process has computed for the next one. A cache that is lost or out of date changes no result. */
export class MemoCache {
  private isLoaded = false;
  private savedRevision = 0;

  constructor(
    private readonly projects: Projects,
    private readonly store: MemoStore,
    private readonly secrets: Lazy<Secrets>,
  ) {}

  /** The project, with what earlier runs have stored. For work that reads every file. */
  open(): Promise<Project> {
    const text = this.isLoaded ? undefined : this.store.load();
    this.isLoaded = true;
    if (text !== undefined) restoreMemo(this.projects.memo, JSON.parse(text));
    return this.projects.open();
  }

  async save(): Promise<void> {
    const { memo } = this.projects;
    if (memo.revision - this.savedRevision < WORTH_SAVING) return;
    const redactor = await (await this.secrets()).redactor();
    this.savedRevision = memo.revision;
    const stored = storeMemo(memo);
    const words = [stored.keys, stored.values].flat().join("\n");
    // A finding may quote a key or a default that is also a secret.
    if (redactor.text(words) === words) this.store.save(JSON.stringify(stored));
  }
}
