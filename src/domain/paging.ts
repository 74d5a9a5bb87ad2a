// Cuts a JSON value into pages of its own shape. Each array item and each part of a long string is on one page.
import { isObject } from "./json";
import { byteLength, headBytes } from "./text/clip";

const LONG_STRING = 1000;
const WIDE_OBJECT = 4000;
/** Below this no page could hold anything, so the value stays whole. */
const SMALLEST_PAGE = 256;

/** A page travels as JSON inside a JSON string, and a client such as Codex counts it in that form. */
function sizeOf(value: unknown): number {
  return byteLength(JSON.stringify(JSON.stringify(value) ?? "")) - '""'.length;
}

/** The shape and the short values, which every page repeats. */
function shellOf(object: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, hollow(value)]));
}

function hollow(value: unknown): unknown {
  if (Array.isArray(value)) return [];
  if (typeof value === "string") return value.length > LONG_STRING ? "" : value;
  if (!isObject(value)) return value;
  // A wide object would crowd out its neighbours, such as the name that tells whose page this is.
  const shell = shellOf(value);
  return sizeOf(shell) > WIDE_OBJECT ? {} : shell;
}

function pageString(text: string, budget: number): string[] {
  const pages: string[] = [];
  for (let rest = text; rest !== ""; rest = rest.slice(pages.at(-1)?.length)) {
    let page = headBytes(rest, budget - sizeOf(""));
    // Escapes make JSON longer than its text.
    while (sizeOf(page) > budget) page = headBytes(page, Math.floor(byteLength(page) * 0.9));
    pages.push(page);
  }
  return pages;
}

function pageArray(items: unknown[], budget: number): unknown[][] {
  const pages: unknown[][] = [];
  let room = 0;
  for (const part of items.flatMap((item) => paginate(item, budget - 3))) {
    const size = sizeOf(part) + 1;
    if (size > room) {
      pages.push([]);
      room = budget - 2;
    }
    pages.at(-1)?.push(part);
    room -= size;
  }
  return pages;
}

/** For an object whose keys and short values alone would crowd a page: no page repeats them. */
function pageEntries(object: Record<string, unknown>, budget: number): unknown[] {
  const pages: [string, unknown][][] = [];
  let room = 0;
  for (const [key, value] of Object.entries(object)) {
    for (const [at, part] of paginate(value, budget - sizeOf(key) - 4).entries()) {
      const size = sizeOf(key) + sizeOf(part) + 2;
      if (size > room || at > 0) {
        pages.push([]);
        room = budget - 2;
      }
      pages.at(-1)?.push([key, part]);
      room -= size;
    }
  }
  return pages.map((entries) => Object.fromEntries(entries));
}

function pageObject(object: Record<string, unknown>, budget: number): unknown[] {
  const shell = shellOf(object);
  const growth = (key: string, value: unknown): number => sizeOf(value) - sizeOf(shell[key]);
  const free = budget - sizeOf(shell);
  if (free < budget / 2) return pageEntries(object, budget);
  // Small parts share the first page, so that it answers most questions alone.
  const first = { ...shell };
  const large: string[] = [];
  let shared = 0;
  for (const [key, value] of Object.entries(object)) {
    const size = growth(key, value);
    if (shared + size > free / 4) large.push(key);
    else {
      first[key] = value;
      shared += size;
    }
  }
  const parts = large.flatMap((key) => paginate(object[key], free - shared).map((part) => ({ [key]: part })));
  return parts.map((part, at) => ({ ...(at === 0 ? first : shell), ...part }));
}

export function paginate(value: unknown, budget: number): unknown[] {
  if (budget < SMALLEST_PAGE || sizeOf(value) <= budget) return [value];
  if (typeof value === "string") return pageString(value, budget);
  if (Array.isArray(value)) return pageArray(value, budget);
  return isObject(value) ? pageObject(value, budget) : [value];
}
