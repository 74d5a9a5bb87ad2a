import { Memo } from "../../domain/project/memo";
import type { ShelfData } from "../../domain/project/shelf";
import { Shelf } from "../../domain/project/shelf";
import { shelve } from "../../domain/project/shelf-writer";
import type { WorkOrder } from "../ports/second-thread";
import type { Projects } from "./projects";

/** A `Trace` takes several times the memory of its row on a shelf, so only this many keys are answered at a time. */
const BATCH_KEYS = 800;

/** Answers a stored query for each key from `takeKey`, in bounded memory. Each batch of keys gives one shelf. */
export async function answerInBatches(
  projects: Projects,
  { query, shelves }: WorkOrder,
  takeKey: () => string | undefined,
): Promise<ShelfData[]> {
  const known = shelves.map((data) => new Shelf(data));
  const filled: ShelfData[] = [];
  for (let key = takeKey(); key !== undefined; ) {
    const memo = new Memo(known);
    const project = await projects.openOn(memo);
    for (let count = 0; key !== undefined && count < BATCH_KEYS; count++, key = takeKey()) project.answer(query, key);
    const data = shelve(memo, memo.questions.keys())?.data;
    if (!data) continue;
    filled.push(data);
    known.unshift(new Shelf(data));
  }
  return filled;
}
