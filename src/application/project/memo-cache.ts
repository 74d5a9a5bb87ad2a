import type { Asked, Project } from "../../domain/project/project";
import { Shelf, type ShelfData } from "../../domain/project/shelf";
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

/**
 * From this many rows on, a second thread helps to check file versions.
 * `again` applies once the thread may be running already, and `once` where it must start first.
 */
const WORTH_CHECKING_AHEAD = { again: 10_000, once: 50_000 };

/** From this many folders on, memory matters more than the time of collecting garbage. */
const MANY_FOLDERS = 3000;

/** Each kind of work has its own part of the cache, so that none pays for loading another's. */
export type ShelfName = "findings" | "api" | "graph";

/** One part of the cache. */
interface Part {
  /** The shelf as last loaded or saved. If it holds a secret, it exists only in memory. */
  stored?: Shelf;
  /** The shelves that `prepare` has computed since the last save. */
  added: Shelf[];
  /** The queries whose answers it holds. */
  kinds: Set<string>;
  /** The memo's `revision` when this process last saved it. */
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
    this.projects.memo.releaseReplacedShelves();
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

  /** Saves the shelf's earlier answers, and the answers to the queries that `project` has been asked. */
  async save(name: ShelfName, project: Project): Promise<void> {
    const { memo } = this.projects;
    const part = this.part(name);
    // A process that has started from a shelf holds little else, so its first changes are cheap to add.
    const least = part.stored && part.savedRevision === undefined ? 0 : WORTH_SAVING;
    const worth = Math.max(least, (part.stored?.size ?? 0) / ROWS_PER_TRACE);
    if (part.added.length === 0 && memo.revision - (part.savedRevision ?? 0) < worth) return;
    const secrets = await this.secrets();
    await secrets.searchEverywhere(this.projects.latest);
    part.savedRevision = memo.revision;
    for (const kind of project.askedKinds) part.kinds.add(kind);
    const data = this.write(name, part, secrets);
    const next = data ? new Shelf(data) : part.stored;
    if (!next) return;
    memo.addShelf(next, shelvesOf(part));
    part.stored = next;
    part.added = [];
  }

  /**
   * Builds and stores the part's next shelf, if anything is new.
   * A finding may quote a key or a default that is also a secret, and such a shelf is returned but not stored.
   */
  private write(name: ShelfName, { kinds, stored }: Part, { known, stamp }: Secrets): ShelfData | undefined {
    const isFree = (text: string): boolean => known.text(text) === text;
    // What was stored earlier may have become a secret since, as when a key moves from the source into `.env`.
    const isStoredFree =
      !stored || (stamp !== undefined && stored.data.freeOfSecrets === stamp) || isFree(stored.data.text);
    if (!isStoredFree) this.store.remove(name);
    const written = shelve(this.projects.memo, kinds, isStoredFree ? stored : undefined);
    if (!written) return undefined;
    const { data, addedText } = written;
    if (!isFree(addedText)) return data;
    data.freeOfSecrets = stamp;
    this.store.save(name, data);
    return data;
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
