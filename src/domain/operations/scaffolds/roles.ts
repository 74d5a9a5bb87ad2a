// The first text of each file of a module. They have no fields or endpoints: workflows add those.

import type { Role } from "../../akan/conventions";
import type { ModuleAddress } from "../../akan/module";
import { partFileName } from "../../akan/module";
import type { Dialect } from "../../editing/dialect";
import { requireRelease3 } from "../../editing/dialect";
import type { Texts } from "../../editing/dictionary-edits";
import { indented } from "../../editing/long-lines";
import { capitalise, titleCase } from "../../text/words";
import { type ImportLine, importBlock } from "./import-block";

export interface ScaffoldOptions {
  /** The model's name in each language. An extension without one keeps the lib's. */
  title?: Texts;
  /** Guards of the generated endpoints by key (`root`, `get`, `cru`, …), and their imports. */
  guards: { byKey: Record<string, string[]>; imports: ImportLine[] };
  /** The file extends that of a lib's module of the same name. */
  extendsLib?: boolean;
}

/** The last argument of an extension's class: one of the lists that `lib/__lib` makes of the libs' classes. */
function inherited(name: string, { extendsLib }: ScaffoldOptions): (list: string) => string {
  return (list) => (extendsLib ? `, ...${name}.${list}` : "");
}

type Scaffold = (
  module: ModuleAddress,
  dialect: Dialect,
  options: ScaffoldOptions,
) => { imports: ImportLine[]; body: string };

const constant: Scaffold = ({ name, kind }, _dialect, options) => {
  const lib = inherited(name, options);
  const M = capitalise(name);
  const imports: ImportLine[] = [["akanjs/constant", "via"]];
  if (kind === "scalar") return { imports, body: `export class ${M} extends via((field) => ({})) {}\n` };
  return {
    imports,
    body: `export class ${M}Input extends via((field) => ({})${lib("inputs")}) {}

export class ${M}Object extends via(${M}Input, (field) => ({})${lib("objects")}) {}

export class Light${M} extends via(${M}Object, [] as const, (resolve) => ({})${lib("lights")}) {}

export class ${M} extends via(${M}Object, Light${M}, (resolve) => ({})${lib("models")}) {}

export class ${M}Insight extends via(${M}, (field) => ({})${lib("insights")}) {}
`,
  };
};

const dictionary: Scaffold = ({ name, kind }, dialect, options) => {
  const M = capitalise(name);
  const { style, languages } = dialect;
  const factory = `${kind === "domain" ? "model" : kind}Dictionary`;
  const head = `export const dictionary = ${factory}(${style.strings(languages)}${inherited(name, options)("dictionaries")})`;
  const title = options.title ? `\n  .of((t) => t(${style.strings(languages.map(options.title))}))` : "";
  const imports: ImportLine[] = [["akanjs/dictionary", factory]];
  if (kind === "service") return { imports, body: style.code`${head}.error({}).translate({});\n` };
  return {
    imports: [...imports, [`./${name}.constant`, `type ${M}`]],
    body: style.code`${head}${title}
  .model<${M}>((t) => ({}))
  .error({})
  .translate({});
`,
  };
};

const document: Scaffold = ({ name, kind }, _dialect, options) => {
  const M = capitalise(name);
  const source = "akanjs/document";
  if (kind === "scalar") {
    return {
      imports: [
        [source, "by"],
        [`./${name}.constant`, "* as cnst"],
      ],
      body: `export class ${M} extends by(cnst.${M}) {}\n`,
    };
  }
  const lib = inherited(name, options);
  const filters = "(filter) => ({\n  query: {},\n  sort: {},\n})";
  // The formatter keeps a function on the call's line only where it is the last argument.
  const filter = options.extendsLib
    ? `\n${indented(`cnst.${M},\n${filters},\n...${name}.filters,`)}\n`
    : `cnst.${M}, ${filters}`;
  const parts = [M, `${M}Filter`, `cnst.${name}`, "() => ({})", ...(options.extendsLib ? [`...${name}.models`] : [])];
  const model = `export class ${M}Model extends into(${parts.join(", ")}) {}`;
  return {
    imports: [
      [source, "by", "from", "into"],
      ["../cnst", "* as cnst"],
    ],
    body: `export class ${M}Filter extends from(${filter}) {}

export class ${M} extends by(cnst.${M}${lib("docs")}) {}

${model}
`,
  };
};

const service: Scaffold = ({ name, kind }, dialect, options) => ({
  imports: [["akanjs/service", "serve"], kind === "domain" ? ["../db", "* as db"] : ["../db"]],
  body: `export class ${capitalise(name)}Service extends serve(${kind === "domain" ? `db.${name}` : `${dialect.style.string(name)} as const`}, () => ({})${inherited(name, options)("services")}) {}\n`,
});

const signal: Scaffold = ({ name, kind }, _dialect, options) => {
  const { guards } = options;
  const lib = inherited(name, options);
  const M = capitalise(name);
  const imports: ImportLine[] = [
    ["akanjs/signal", "endpoint", "internal"],
    ["../srv", "* as srv"],
  ];
  const internal = `export class ${M}Internal extends internal(srv.${name}, () => ({})${lib("internals")}) {}\n`;
  const endpoint = `export class ${M}Endpoint extends endpoint(srv.${name}, () => ({})${lib("endpoints")}) {}\n`;
  if (kind === "service") return { imports, body: `${internal}\n${endpoint}` };
  const entries = Object.entries(guards.byKey).map(
    ([key, names]) => `${key}: ${names.length === 1 ? names.join() : `[${names.join(", ")}]`}`,
  );
  const slice = `export class ${M}Slice extends slice(srv.${name}, { guards: { ${entries.join(", ")} } }, () => ({})${lib("slices")}) {}\n`;
  return {
    imports: [...imports, ["akanjs/signal", "slice"], ...guards.imports],
    body: `${internal}\n${slice}\n${endpoint}`,
  };
};

const store: Scaffold = ({ name, kind }, dialect, options) => {
  const subject = kind === "domain" ? `sig.${name}` : `${dialect.style.string(name)} as const`;
  return {
    imports: [["akanjs/store", "store"], kind === "domain" ? ["../useClient", "sig"] : ["../useClient"]],
    body: `export class ${capitalise(name)}Store extends store(${subject}, () => ({})${inherited(name, options)("stores")}) {}\n`,
  };
};

const SCAFFOLDS: Record<Role, Scaffold> = { constant, dictionary, document, service, signal, store };

export function roleScaffold(
  module: ModuleAddress,
  role: Role | "abstract",
  dialect: Dialect,
  options: ScaffoldOptions,
): string {
  if (role === "abstract") {
    const purpose = {
      domain: "Stores and serves each",
      service: "Provides the service",
      scalar: "Holds the embedded value",
    }[module.kind];
    return `# ${module.name} Abstract\n\n${purpose} ${titleCase(module.name).toLowerCase()}.\n\n## Rules\n\n- None yet. Write here what the code cannot show.\n`;
  }
  requireRelease3(dialect, partFileName(module, role));
  const { imports, body } = SCAFFOLDS[role](module, dialect, options);
  if (options.extendsLib) imports.push([`../__lib/lib.${role}`, module.name]);
  return `${importBlock(dialect.style, imports)}\n${body}`;
}

/** Every generated endpoint closed. */
export function closedGuards(dialect: Dialect): ScaffoldOptions["guards"] {
  return { byKey: { root: ["None"], get: ["None"], cru: ["None"] }, imports: [[dialect.guardSource, "None"]] };
}
