import type { Asked, Project } from "../../domain/project/project";
import { Shelf } from "../../domain/project/shelf";
import { shelve } from "../../domain/project/shelf-writer";
import type { Lazy } from "../lazy";
import type { Heap } from "../ports/heap";
import type { MemoStore } from "../ports/memo-store";
import type { SecondThread } from "../ports/second-thread";
import type { Secrets } from "../secrets/secrets";
import { answerInBatches } from "./batches";
import type { Projects } from "./projects";

/** Below this many traces, working them out again costs less than writing all that a process holds. */
const WORTH_SAVING = 400;

/** Working out one trace costs as much as writing this many rows again. */
const ROWS_PER_TRACE = 200;

/** A thread takes as long to start as some 100 folders take to check. */
const WORTH_SHARING = 200;

/** From this many folders on, memory matters more than the time of collecting garbage. */
const MANY_FOLDERS = 3000;

/** Each kind of work has its own part of the cache, so that none pays for loading another's. */
export type ShelfName = "findings" | "api" | "graph";

interface OpenShelf {
  /** As it was on the disk. */
  loaded?: Shelf;
  /** The queries whose answers it holds. */
  kinds: Set<string>;
  savedRevision?: number;
}

/** Keeps what a process has computed for the next one. A cache that is lost or out of date changes no result. */
export class MemoCache {
  private readonly shelves = new Map<ShelfName, OpenShelf>();

  constructor(
    private readonly projects: Projects,
    private readonly store: MemoStore,
    private readonly heap: Heap,
    private readonly thread: Lazy<SecondThread>,
    private readonly secrets: Lazy<Secrets>,
  ) {}

  /** The project, with what earlier runs have stored on one shelf. For work that reads every file. */
  open(name: ShelfName): Promise<Project> {
    if (!this.shelves.has(name)) {
      const data = this.store.load(name);
      const loaded = data && new Shelf(data);
      if (loaded) this.projects.memo.shelves.unshift(loaded);
      this.shelves.set(name, { loaded, kinds: new Set(data?.kinds) });
    }
    return this.projects.open();
  }

  /** Works out a stored query on both cores, where many of its keys need it. */
  async prepare(project: Project, { queryName }: Asked<unknown>, keys: readonly string[]): Promise<void> {
    const { memo } = this.projects;
    if (keys.length >= MANY_FOLDERS) this.heap.keepSmall();
    const unanswered = project.unanswered(queryName, keys);
    if (unanswered.length < WORTH_SHARING) return;
    const order = { query: queryName, keys: unanswered, shelves: memo.shelves.map(({ data }) => data) };
    const work = (await this.thread()).share(order);
    const own = await answerInBatches(this.projects, order, work?.takeKey ?? (() => unanswered.shift()));
    for (const data of [...own, ...((await work?.result) ?? [])]) memo.adopt(new Shelf(data));
  }

  /** Stores what the shelf held, and the kinds of answer that `project` has been asked for. */
  async save(name: ShelfName, project: Project): Promise<void> {
    const { memo } = this.projects;
    const shelf = this.shelves.get(name);
    if (!shelf) return;
    // A process that has started from a shelf holds little else, so its first changes are cheap to add.
    const rows = shelf.savedRevision === undefined ? shelf.loaded?.size : undefined;
    if (memo.revision - (shelf.savedRevision ?? 0) < (rows ? rows / ROWS_PER_TRACE : WORTH_SAVING)) return;
    const redactor = await (await this.secrets()).resultRedactor();
    shelf.savedRevision = memo.revision;
    for (const kind of project.askedKinds) shelf.kinds.add(kind);
    const written = shelve(memo, shelf.kinds, shelf.loaded);
    // A finding may quote a key or a default that is also a secret.
    if (written && redactor.text(written.addedText) === written.addedText) this.store.save(name, written.data);
  }
}
