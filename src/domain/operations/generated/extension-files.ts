import type { Role } from "../../akan/conventions";
import { hasPart } from "../../akan/module";
import { type NamedModule, type ScopeContents, sections } from "./scope-contents";

interface Extension {
  /** The lib's namespace that holds the parts, and the entry that exports it. */
  from: [namespace: string, entry: string];
  lists(named: NamedModule): Record<string, string>;
}

const EXTENSIONS: Record<Role, Extension> = {
  constant: {
    from: ["cnst", ""],
    lists: ({ M }) => ({
      inputs: `${M}Input`,
      objects: `${M}Object`,
      lights: `Light${M}`,
      models: M,
      insights: `${M}Insight`,
    }),
  },
  dictionary: { from: ["dict", "/server"], lists: ({ m }) => ({ dictionaries: `${m}.dictionary` }) },
  document: {
    from: ["db", "/server"],
    lists: ({ m }) => ({ inputs: `${m}.input`, docs: `${m}.doc`, models: `${m}.model`, filters: `${m}.filter` }),
  },
  service: { from: ["srv", "/server"], lists: ({ M }) => ({ services: `${M}Service` }) },
  signal: {
    from: ["sig", "/server"],
    lists: ({ M }) => ({ internals: `${M}Internal`, slices: `${M}Slice`, endpoints: `${M}Endpoint` }),
  },
  store: { from: ["store", "/client"], lists: ({ M }) => ({ stores: `${M}Store` }) },
};

/** `lib/__lib/lib.<role>.ts`: for each module that a lib also has, the lists that extend it. */
export function extensionFiles(contents: ScopeContents): [string, string][] {
  return (Object.entries(EXTENSIONS) as [Role, Extension][]).map(([role, { from, lists }]) => {
    const constants = contents.having(role, "domain").flatMap((named) => {
      const libs = contents.libs.filter(({ modules }) =>
        modules.some((module) => module.kind === "domain" && module.name === named.m && hasPart(module, role)),
      );
      const lines = Object.entries(lists(named)).map(
        ([key, part]) => `  ${key}: [${libs.map(({ id }) => `${id}.${part}`).join(", ")}] as const,`,
      );
      return libs.length > 0 ? [[`export const ${named.m} = {`, lines, "};"]] : [];
    });
    const imports = contents.libs.map(({ id, alias }) => `import { ${from[0]} as ${id} } from "${alias}${from[1]}";`);
    return [`lib/__lib/lib.${role}.ts`, constants.length > 0 ? sections(imports, ...constants) : "export {};\n"];
  });
}
