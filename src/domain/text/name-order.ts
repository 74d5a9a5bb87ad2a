/** `_` sorts before `-`, `.` and `/`, and those before digits. */
function sortKey(name: string): string {
  return name.toLowerCase().replaceAll("_", "\x01");
}

/** Sorts as the framework does with `localeCompare`, but without it: its first call takes several milliseconds. */
export function sortedByName<T>(items: readonly T[], nameOf: (item: T) => string): T[] {
  const keyed = items.map((item) => ({ item, key: sortKey(nameOf(item)) }));
  const isBefore = (a: (typeof keyed)[number], b: (typeof keyed)[number]): boolean =>
    a.key === b.key ? nameOf(a.item) > nameOf(b.item) : a.key < b.key;
  return keyed.sort((a, b) => (isBefore(a, b) ? -1 : 1)).map(({ item }) => item);
}
