// The source of a migration, in the framework's DSL.

import type { CodeStyle } from "../../editing/code-style";
import { bracketed } from "../../editing/long-lines";
import { EACH, type StoredPlace } from "./stored-places";

/** What happens to the stored values, as code. */
export interface DataChange {
  /** Declarations that the other parts use. */
  helpers?: string;
  /** Statements that change `holder[key]` in place, and change nothing on a second run. */
  statements: string;
  /** A condition that is true while `holder[key]` needs a change, even one that the statements cannot make. */
  isPending: string;
  /** For a key that is only moved or dropped: the members of the patch, given the key. The database then finds the rows. */
  patch?(key: string): string;
}

const IMPORT = "akanjs/server";
const PAGE_SIZE = "500";

function filteredCode(
  title: string,
  { table, path: [key = ""] }: StoredPlace,
  patch: string,
  style: CodeStyle,
): string {
  const [name, row] = [style.string(table), patch.includes("_doc") ? "{ _doc }" : ""];
  return style.code`import { migration } from "${IMPORT}";

const pending = { ${key}: { $exists: true } };

export default migration(${style.string(title)})
  .plan(async ({ table }) => ({ summary: { ${table}: await table(${name}).count(pending) } }))
  .apply(async ({ table }) => {
    await table(${name}).rewrite((${row}) => ({ ${patch} }), { where: pending });
  })
  .verify(async ({ table }) => {
    const left = await table(${name}).count(pending);
    return left > 0 ? [${`\`\${left} rows of ${table} are not migrated\``}] : [];
  });
`;
}

function scanningCode(title: string, places: readonly StoredPlace[], change: DataChange, style: CodeStyle): string {
  const tables = [...new Set(places.map(({ table }) => table))].map((name) => {
    const paths = places.filter(({ table }) => table === name).map(({ path }) => style.strings(path));
    // The formatter puts each inner list on its own line where there are several, and all have several items.
    const isBroken = paths.length > 1 && places.every(({ table, path }) => table !== name || path.length > 1);
    return `${name}: ${isBroken ? bracketed("[", paths, "]") : `[${paths.join(", ")}]`}`;
  });
  return style.code`import { migration } from "${IMPORT}";

type Doc = Record<string, unknown>;
type Page = { after?: string; limit: number };
type Tables = (name: string) => { find(where: Doc, page: Page): Promise<{ id: string; _doc: Doc }[]> };

/** The paths to the values in each table. A ${EACH} stands for each item of a list or a map. */
const places: Record<string, string[][]> = ${bracketed("{", tables, "}")};
${change.helpers ? `\n${change.helpers}\n` : ""}
const isPending = (holder: Doc, key: string) => ${change.isPending};

const change = (holder: Doc, key: string) => {
  ${change.statements.replaceAll("\n", "\n  ")}
};

const pendingIn = (value: unknown, [step, ...rest]: string[]): [Doc, string][] => {
  if (typeof value !== "object" || value === null || step === undefined) return [];
  const holder = value as Doc;
  const keys = step === "${EACH}" ? Object.keys(holder) : [step];
  if (rest.length > 0) return keys.flatMap((key) => pendingIn(holder[key], rest));
  return keys.filter((key) => isPending(holder, key)).map((key) => [holder, key]);
};

const patchOf = (stored: Doc, paths: string[][]) => {
  const doc = structuredClone(stored);
  for (const [holder, key] of paths.flatMap((path) => pendingIn(doc, path))) change(holder, key);
  const differs = (key: string) => JSON.stringify(doc[key]) !== JSON.stringify(stored[key]);
  const changed = Object.keys({ ...stored, ...doc }).filter(differs);
  return changed.length > 0 ? Object.fromEntries(changed.map((key) => [key, doc[key]])) : undefined;
};

const countPending = async (table: Tables) => {
  const counts: Record<string, number> = {};
  for (const [name, paths] of Object.entries(places)) {
    let count = 0;
    let rows = await table(name).find({}, { limit: ${PAGE_SIZE} });
    while (rows.length > 0) {
      count += rows.filter(({ _doc }) => paths.some((path) => pendingIn(_doc, path).length > 0)).length;
      rows = await table(name).find({}, { after: rows.at(-1)?.id, limit: ${PAGE_SIZE} });
    }
    counts[name] = count;
  }
  return counts;
};

export default migration(${style.string(title)})
  .plan(async ({ table }) => ({ summary: await countPending(table) }))
  .apply(async ({ table }) => {
    for (const [name, paths] of Object.entries(places)) await table(name).rewrite(({ _doc }) => patchOf(_doc, paths));
  })
  .verify(async ({ table }) => {
    const left = Object.entries(await countPending(table)).filter(([, count]) => count > 0);
    return left.map(([name, count]) => ${"`${count} rows of ${name} are not migrated`"});
  });
`;
}

export function migrationCode(
  title: string,
  places: readonly StoredPlace[],
  change: DataChange,
  style: CodeStyle,
): string {
  const [only, other] = places;
  const patch = only?.path.length === 1 && !other ? change.patch?.(only.path[0] ?? "") : undefined;
  return only && patch ? filteredCode(title, only, patch, style) : scanningCode(title, places, change, style);
}
