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

/** From so many rows on, a second thread helps to check them: one that is kept running, and one that must start first. */
const WORTH_CHECKING_AHEAD = { again: 10_000, once: 50_000 };

/** From this many folders on, memory matters more than the time of collecting garbage. */
const MANY_FOLDERS = 3000;

/** Each kind of work has its own part of the cache, so that none pays for loading another's. */
export type ShelfName = "findings" | "api" | "graph";

/** One part of the cache. */
interface Part {
  /** As it is on the disk. */
  stored?: Shelf;
  /** Worked out in batches since. */
  added: Shelf[];
  /** The queries whose answers it holds. */
  kinds: Set<string>;
  savedRevision?: number;
}

function shelvesOf({ added, stored }: Part): Shelf[] {
  return stored ? [stored, ...added] : added;
}

/** Keeps what a process has computed for the next one. A cache that is lost or out of date changes no result. */
export class MemoCache {
  private readonly parts = new Map<ShelfName, Part>();

  constructor(
    private readonly projects: Projects,
    private readonly store: MemoStore,
    private readonly heap: Heap,
    private readonly thread: Lazy<SecondThread>,
    private readonly secrets: Lazy<Secrets>,
  ) {}

  /** The project, with what earlier runs have stored on one shelf. For work that reads every file. */
  async open(name: ShelfName): Promise<Project> {
    const worth = WORTH_CHECKING_AHEAD[this.parts.has(name) ? "again" : "once"];
    const shelves = shelvesOf(this.part(name));
    const isLarge = shelves.reduce((rows, { size }) => rows + size, 0) >= worth;
    return this.projects.open(isLarge ? (await this.thread()).checkVersions(shelves) : undefined);
  }

  /** Works out a stored query on both cores, where many of its keys need it. */
  async prepare(
    name: ShelfName,
    project: Project,
    { queryName }: Asked<unknown>,
    keys: readonly string[],
  ): Promise<void> {
    const { memo } = this.projects;
    if (keys.length >= MANY_FOLDERS) this.heap.keepSmall();
    const unanswered = project.unanswered(queryName, keys);
    if (unanswered.length < WORTH_SHARING) return;
    const order = { query: queryName, keys: unanswered, shelves: memo.shelves.map(({ data }) => data) };
    const work = (await this.thread()).share(order);
    const own = await answerInBatches(this.projects, order, work?.takeKey ?? (() => unanswered.shift()));
    for (const data of [...own, ...((await work?.result) ?? [])]) {
      const shelf = new Shelf(data);
      this.part(name).added.push(shelf);
      memo.addShelf(shelf);
    }
  }

  /** Stores what the shelf held, and the kinds of answer that `project` has been asked for. */
  async save(name: ShelfName, project: Project): Promise<void> {
    const { memo } = this.projects;
    const part = this.part(name);
    // A process that has started from a shelf holds little else, so its first changes are cheap to add.
    const least = part.stored && part.savedRevision === undefined ? 0 : WORTH_SAVING;
    const worth = Math.max(least, (part.stored?.size ?? 0) / ROWS_PER_TRACE);
    if (part.added.length === 0 && memo.revision - (part.savedRevision ?? 0) < worth) return;
    const redactor = await (await this.secrets()).resultRedactor();
    part.savedRevision = memo.revision;
    for (const kind of project.askedKinds) part.kinds.add(kind);
    const written = shelve(memo, part.kinds, part.stored);
    const replaced = shelvesOf(part);
    part.added = [];
    // A finding may quote a key or a default that is also a secret.
    if (!written || redactor.text(written.addedText) !== written.addedText) return;
    this.store.save(name, written.data);
    part.stored = new Shelf(written.data);
    memo.addShelf(part.stored, replaced);
  }

  private part(name: ShelfName): Part {
    let part = this.parts.get(name);
    if (!part) {
      const data = this.store.load(name);
      part = { stored: data && new Shelf(data), added: [], kinds: new Set(data?.kinds) };
      if (part.stored) this.projects.memo.addShelf(part.stored);
      this.parts.set(name, part);
    }
    return part;
  }
}
