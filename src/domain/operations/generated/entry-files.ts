import { FACETS, isSourceFile, MODULE_SHAPES, type Surface } from "../../akan/conventions";
import { hasPart } from "../../akan/module";
import type { ProjectLayout } from "../../project/project";
import { type NamedModule, type ScopeContents, sections } from "./scope-contents";

function surfacesOf({ module, kind }: NamedModule): Surface[] {
  return MODULE_SHAPES[kind].surfaces.filter((surface) => hasPart(module, surface));
}

function client({ modules }: ScopeContents): string {
  return sections(
    [
      'export * as cnst from "./lib/cnst";',
      'export * as store from "./lib/st";',
      'export { RootStore, st } from "./lib/st";',
      'export { Err, fetch, msg, sig, usePage } from "./lib/useClient";',
    ],
    modules
      .filter((named) => surfacesOf(named).length > 0)
      .map(({ M, dir }) => `export { ${M} } from "./lib${dir.slice(1)}";`),
  );
}

function server(contents: ScopeContents): string {
  const { libs, literal } = contents;
  const isApp = contents.scope.type === "app";
  const list = (key: string, named: NamedModule[], entry: (m: string) => string): string[] => [
    `  ${key}: [`,
    ...named.map(({ m }) => `    { ${entry(m)} },`),
    "  ],",
  ];
  return sections(
    [
      `import { AkanLib${isApp ? ", AkanServer" : ""} } from "akanjs/server";`,
      isApp
        ? [
            ...libs.map(({ id, alias }) => `import { lib as ${id} } from "${alias}/server";`),
            'import { env } from "./env/env.server";',
          ]
        : [],
      ["cnst", "db", "sig", "srv"].map((name) => `import * as ${name} from "./lib/${name}";`),
      'import { option } from "./lib/option";',
    ],
    [
      `export const lib = new AkanLib(${literal}, {`,
      list(
        "databases",
        contents.having("service", "domain"),
        (m) => `constant: cnst.${m}, database: db.${m}, signal: sig.${m}, service: srv.${m}`,
      ),
      list("services", contents.having("service", "service"), (m) => `service: srv.${m}, signal: sig.${m}`),
      list("scalars", contents.having("document", "scalar"), (m) => `constant: cnst.${m}, database: db.${m}`),
      "  option,",
      "});",
    ],
    [
      isApp
        ? `export const server = new AkanServer(${[literal, "env", "undefined", ...libs.map(({ id }) => id), "lib"].join(", ")});`
        : 'export { env } from "./env/env.server.testing";',
    ],
    [
      ["cnst", "db", "dict", "option", "sig", "srv"].map((name) => `export * as ${name} from "./lib/${name}";`),
      'export { dictionary } from "./lib/dict";',
      'export { fetch } from "./lib/sig";',
    ],
  );
}

function serverEnvironment({ libs }: ScopeContents): string {
  return sections(
    libs.map(({ id, alias }) => `import { env as ${id}Option } from "${alias}/server";`),
    [`export const libEnv = {${libs.map(({ id }) => ` ...${id}Option`).join(",")}${libs.length > 0 ? " " : ""}};`],
  );
}

function facetBarrels(project: ProjectLayout, { scope }: ScopeContents): [string, string][] {
  return FACETS.flatMap((facet): [string, string][] => {
    const pattern = facet === "ui" ? /^[A-Z][A-Za-z0-9]*$/ : /^[a-z][A-Za-z0-9]*$/;
    const children = project
      .list(`${scope.path}/${facet}`)
      .filter(({ name, kind }) => kind === "folder" || isSourceFile(name));
    const names = children
      .map(({ name }) => name.replace(/\.tsx?$/, ""))
      .filter((name) => pattern.test(name) && name !== "index");
    return names.length > 0
      ? [[`${facet}/index.ts`, sections([...new Set(names)].sort().map((name) => `export * from "./${name}";`))]]
      : [];
  });
}

/** The scope's entries and barrels, by path from the scope. */
export function entryFiles(project: ProjectLayout, contents: ScopeContents): [string, string][] {
  const moduleBarrels = contents.modules.flatMap((named): [string, string][] => {
    const surfaces = surfacesOf(named);
    // A module named `zone` exports `Zone` itself.
    const local = (surface: Surface): string => (surface === named.M ? `${surface}Part` : surface);
    const imports = surfaces.map((surface) => `import * as ${local(surface)} from "./${named.M}.${surface}";`);
    const members = surfaces.map((surface) => (surface === named.M ? `${surface}: ${local(surface)}` : surface));
    return surfaces.length > 0
      ? [
          [
            `lib${named.dir.slice(1)}/index.ts`,
            sections(imports, [`export const ${named.M} = { ${members.join(", ")} };`]),
          ],
        ]
      : [];
  });
  const files: [string, string][] = [
    ["client.ts", client(contents)],
    ["server.ts", server(contents)],
    ["env/env.server.type.ts", serverEnvironment(contents)],
  ];
  if (contents.scope.type === "lib") files.push(["index.ts", 'export * as cnst from "./lib/cnst";\n']);
  return [...files, ...moduleBarrels, ...facetBarrels(project, contents)];
}
