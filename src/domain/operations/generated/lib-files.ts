import { type ScopeContents, sections } from "./scope-contents";

function cnst(contents: ScopeContents): string {
  const all = contents.having("constant", "scalar", "domain");
  return sections(
    [
      'import { ConstantRegistry } from "akanjs/constant";',
      all.map(({ m, dir }) => `import * as ${m}Cnst from "${dir}/${m}.constant";`),
    ],
    [
      contents.libs.map(({ id, alias }) => `export { cnst as ${id} } from "${alias}";`),
      all.map(({ m, dir }) => `export * from "${dir}/${m}.constant";`),
    ],
    [
      contents.having("constant", "domain").map(({ m, M }) => {
        const classes = [`${M}Input`, `${M}Object`, M, `Light${M}`, `${M}Insight`].map((name) => `${m}Cnst.${name}`);
        return `export const ${m} = ConstantRegistry.buildModel("${m}" as const, ${classes.join(", ")}, ${m}Cnst);`;
      }),
      contents
        .having("constant", "scalar")
        .map(
          ({ m, M }) => `export const ${m} = ConstantRegistry.buildScalar("${m}" as const, ${m}Cnst.${M}, ${m}Cnst);`,
        ),
    ],
  );
}

function db(contents: ScopeContents): string {
  const [domains, scalars] = [contents.having("document", "domain"), contents.having("document", "scalar")];
  const hasDomains = domains.length > 0;
  return sections(
    [
      `import { ${hasDomains ? "by, " : ""}DatabaseRegistry } from "akanjs/document";`,
      scalars.map(({ m, M, dir }) => `import { ${M} } from "${dir}/${m}.document";`),
      hasDomains ? 'import * as cnst from "./cnst";' : [],
      domains.map(({ m, dir }) => `import * as ${m}Db from "${dir}/${m}.document";`),
    ],
    [contents.libs.map(({ id, alias }) => `export { db as ${id} } from "${alias}/server";`)],
    ...["Input", "Insight"].map((part) => [
      domains.map(({ M }) => `class ${M}${part} extends by(cnst.${M}${part}) {}`),
      hasDomains ? `export type { ${domains.map(({ M }) => M + part).join(", ")} };` : [],
    ]),
    [[...scalars, ...domains].map(({ m, dir }) => `export type * from "${dir}/${m}.document";`)],
    [
      domains.map(
        ({ m, M }) =>
          `export const ${m} = DatabaseRegistry.buildModel("${m}" as const, ${M}Input, ${m}Db.${M}, ${m}Db.${M}Model, cnst.${M}, ${M}Insight, ${m}Db.${M}Filter);`,
      ),
      scalars.map(({ m, M }) => `export const ${m} = DatabaseRegistry.buildScalar("${m}" as const, ${M});`),
    ],
  );
}

/** What a scope builds on: its libs, or else the framework's own `base`. */
function bases({ libs }: ScopeContents): string[] {
  return libs.length > 0 ? libs.map(({ id }) => id) : ["base"];
}

function baseImport({ libs }: ScopeContents, name: string): string {
  return libs.length > 0 ? "" : `, ${name} as base`;
}

function dict(contents: ScopeContents): string {
  const all = contents.having("dictionary", "domain", "service", "scalar");
  const registered = all.map(({ m, M, kind }) => {
    const own = `typeof ${m}.dictionary`;
    if (kind === "scalar") return `  ${m}: registerScalarTrans<"${m}", ${m}Cnst.${M}, ${own}>(${m}.dictionary),`;
    if (kind === "service")
      return `  ${m}: registerServiceTrans<"${m}", ${m}Sig.${M}Endpoint, ${own}>(${m}.dictionary),`;
    const types = [
      `${m}Cnst.${M}`,
      `${m}Cnst.${M}Insight`,
      `${m}Doc.${M}Filter`,
      `${m}Sig.${M}Slice`,
      `${m}Sig.${M}Endpoint`,
      own,
    ];
    return `  ${m}: registerModelTrans<"${m}", ${types.join(", ")}>(${m}.dictionary.applyBaseSignal("${m}" as const)),`;
  });
  return sections(
    [
      `import { makeDictionary, makeTrans, registerModelTrans, registerScalarTrans, registerServiceTrans${baseImport(contents, "dictionary")} } from "akanjs/dictionary";`,
      contents.libs.map(({ id, alias }) => `import { dictionary as ${id} } from "${alias}/lib/dict";`),
      all.map(({ m, dir }) => `import * as ${m} from "${dir}/${m}.dictionary";`),
      contents
        .having("dictionary", "domain", "scalar")
        .map(({ m, dir }) => `import type * as ${m}Cnst from "${dir}/${m}.constant";`),
      contents
        .having("dictionary", "domain")
        .map(({ m, dir }) => `import type * as ${m}Doc from "${dir}/${m}.document";`),
      contents
        .having("dictionary", "domain", "service")
        .map(({ m, dir }) => `import type * as ${m}Sig from "${dir}/${m}.signal";`),
    ],
    [all.map(({ m, dir }) => `export * as ${m} from "${dir}/${m}.dictionary";`)],
    [`export const dictionary = makeDictionary(${bases(contents).join(", ")}, {`, registered, "});"],
    [
      "export const { Err, translate, msg, getDictionary, getAllDictionary, __Dict_Key__, __Error_Key__ } = makeTrans(dictionary);",
    ],
  );
}

function sig(contents: ScopeContents): string {
  const all = contents.having("signal", "domain", "service");
  return sections(
    [
      'import { FetchClient, type FetchClientType } from "akanjs/fetch";',
      `import { SignalRegistry, serverSignal${baseImport(contents, "fetch")} } from "akanjs/signal";`,
      contents.libs.map(({ id, alias }) => `import { fetch as ${id} } from "${alias}/lib/sig";`),
      all.map(({ m, dir }) => `import * as ${m}Sig from "${dir}/${m}.signal";`),
    ],
    [all.map(({ m, dir }) => `export * from "${dir}/${m}.signal";`)],
    [all.map(({ m, M }) => `export class ${M} extends serverSignal(${m}Sig.${M}Endpoint, ${m}Sig.${M}Internal) {}`)],
    [
      all.map(({ m, M, kind }) => {
        const parts = ["Internal", "Endpoint", ...(kind === "domain" ? ["Slice"] : [])].map(
          (part) => `${m}Sig.${M}${part}`,
        );
        return `export const ${m} = SignalRegistry.register${kind === "domain" ? "Database" : "Service"}("${m}" as const, ${parts.join(", ")}, ${M});`;
      }),
    ],
    [
      `export const fetchSignals = [${[...bases(contents), ...all.map(({ m }) => m)].join(", ")}] as const;`,
      "export type Fetch = FetchClientType<typeof fetchSignals>;",
      "export const fetch = FetchClient.from(...fetchSignals) as unknown as Fetch;",
      "export const getSerializedSignal = () => fetch.serializedSignal;",
    ],
  );
}

function srv(contents: ScopeContents): string {
  const { libs } = contents;
  const all = contents.having("service", "domain", "service");
  return sections(
    [
      libs.length > 0 ? [] : 'import type { BackendEnv } from "akanjs/base";',
      'import { ServiceModel } from "akanjs/service";',
      libs.map(({ id, alias }) => `import type * as ${id}Option from "${alias}/lib/option";`),
      'import * as cnst from "./cnst";',
      'import * as db from "./db";',
      all.map(({ m, M, dir }) => `import { ${M}Service } from "${dir}/${m}.service";`),
    ],
    [
      libs.map(({ id, alias }) => `export * as ${id} from "${alias}/lib/srv";`),
      all.map(({ m, M, dir }) => `export { ${M}Service } from "${dir}/${m}.service";`),
    ],
    [
      all.map(
        ({ m, M, kind }) =>
          `export const ${m} = ServiceModel.${kind === "domain" ? `fromModel(${M}Service, cnst.${m}, db.${m})` : `from(${M}Service)`};`,
      ),
    ],
    [`export type LibOptions = ${libs.map(({ id }) => `${id}Option.ModulesOptions`).join(" & ") || "BackendEnv"};`],
  );
}

function st(contents: ScopeContents): string {
  const all = contents.having("store", "domain", "service");
  return sections(
    [
      `import { StoreRegistry${baseImport(contents, "RootStore")} } from "akanjs/store";`,
      contents.libs.map(({ id, alias }) => `import { RootStore as ${id} } from "${alias}/client";`),
      all.map(({ m, M, dir }) => `import { ${M}Store } from "${dir}/${m}.store";`),
    ],
    [all.map(({ m, M, dir }) => `export { ${M}Store } from "${dir}/${m}.store";`)],
    [all.map(({ m, M }) => `export const ${m} = StoreRegistry.register(${M}Store);`)],
    [
      `export class RootStore extends StoreRegistry.merge(${contents.literal} as const, ${[...bases(contents), ...all.map(({ m }) => m)].join(", ")}) {}`,
      "export const st = StoreRegistry.build(RootStore);",
    ],
  );
}

function useClient({ scope }: ScopeContents): string {
  const isApp = scope.type === "app";
  return sections(
    [
      'import { makePageProto, registerClientRuntime } from "akanjs/client";',
      'import { FetchClient } from "akanjs/fetch";',
      'import * as cnst from "./cnst";',
      'import type * as dict from "./dict";',
      isApp ? 'import { getAllDictionary } from "./dict" with { type: "macro" };' : [],
      'import type * as signal from "./sig";',
      'import { getSerializedSignal } from "./sig" with { type: "macro" };',
    ],
    [
      `const page = makePageProto<typeof dict>(${isApp ? 'process.env.AKAN_PUBLIC_RENDER_ENV === "csr" ? getAllDictionary() : {}' : "{}"});`,
      "const client = FetchClient.build<typeof signal>(cnst, getSerializedSignal(), { Err: page.Err });",
    ],
    [
      `export const runtime = registerClientRuntime({ ...page, ...client }, { scope: "${scope.type}" });`,
      "export const { msg, Err, usePage, sig, fetch } = runtime;",
    ],
  );
}

function useServer(): string {
  return sections(
    ['import type { Fetch } from "./sig";'],
    ["export const fetch = globalThis.fetch as unknown as Fetch;"],
  );
}

/** The files directly in `lib/`, by name. */
export const LIB_FILES: Record<string, (contents: ScopeContents) => string> = {
  cnst,
  db,
  dict,
  sig,
  srv,
  st,
  useClient,
  useServer,
};
