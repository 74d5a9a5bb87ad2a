import { transformSync } from "esbuild";

type Row = { id: string; _doc: Record<string, unknown> };

/** Runs a migration's source against tables in memory, with the part of the framework's `table` that ours use. */
export function migrationRunner(source: string, docs: Record<string, object[]>) {
  const rows: Record<string, Row[]> = Object.fromEntries(
    Object.entries(docs).map(([name, list]) => [
      name,
      list.map((doc, at) => ({ id: String(at).padStart(6, "0"), _doc: JSON.parse(JSON.stringify(doc)) })),
    ]),
  );
  let writes = 0;
  const table = (name: string) => {
    const matching = (where = {}) =>
      rows[name].filter(({ _doc }) => Object.entries(where).every(([key, { $exists }]) => key in _doc === $exists));
    return {
      count: async (where) => matching(where).length,
      find: async (where, { after = "", limit }) =>
        structuredClone(
          matching(where)
            .filter(({ id }) => id > after)
            .slice(0, limit),
        ),
      async rewrite(patchOf, { where } = {}) {
        for (const row of matching(where)) {
          const patch = await patchOf(structuredClone(row));
          if (!patch) continue;
          row._doc = JSON.parse(JSON.stringify({ ...row._doc, ...patch }));
          writes++;
        }
      },
    };
  };
  const stages = {};
  const chain = Object.fromEntries(
    ["plan", "apply", "verify"].map((stage) => [stage, (work) => Object.assign(stages, { [stage]: work }) && chain]),
  );
  const { code } = transformSync(source, { loader: "ts", format: "cjs" });
  new Function("require", "module", code)((name) => name === "akanjs/server" && { migration: () => chain }, {});
  return {
    docs: () => Object.fromEntries(Object.entries(rows).map(([name, list]) => [name, list.map(({ _doc }) => _doc)])),
    async run() {
      writes = 0;
      const { summary } = await stages.plan({ table });
      await stages.apply({ table });
      return { summary, writes, problems: await stages.verify({ table }) };
    },
  };
}
