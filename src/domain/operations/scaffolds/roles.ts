// The first text of each file of a module. They have no fields or endpoints: workflows add those.

import type { Role } from "../../akan/conventions";
import type { ModuleAddress } from "../../akan/module";
import { partFileName } from "../../akan/module";
import type { Dialect } from "../../editing/dialect";
import { requireRelease3 } from "../../editing/dialect";
import type { Texts } from "../../editing/dictionary-edits";
import { fits } from "../../editing/long-lines";
import { capitalise, titleCase } from "../../text/words";
import { type ImportLine, importBlock } from "./import-block";

export interface ScaffoldOptions {
  /** The model's name in each language. */
  title: Texts;
  /** Guards of the generated endpoints, and their imports. */
  guards: { root: string[]; read: string[]; write: string[]; imports: ImportLine[] };
}

type Scaffold = (
  module: ModuleAddress,
  dialect: Dialect,
  options: ScaffoldOptions,
) => { imports: ImportLine[]; body: string };

const constant: Scaffold = ({ name, kind }) => {
  const M = capitalise(name);
  const imports: ImportLine[] = [["akanjs/constant", "via"]];
  if (kind === "scalar") return { imports, body: `export class ${M} extends via((field) => ({})) {}\n` };
  return {
    imports,
    body: `export class ${M}Input extends via((field) => ({})) {}

export class ${M}Object extends via(${M}Input, (field) => ({})) {}

export class Light${M} extends via(${M}Object, [] as const, (resolve) => ({})) {}

export class ${M} extends via(${M}Object, Light${M}, (resolve) => ({})) {}

export class ${M}Insight extends via(${M}, (field) => ({})) {}
`,
  };
};

const dictionary: Scaffold = ({ name, kind }, dialect, { title }) => {
  const M = capitalise(name);
  const { style, languages } = dialect;
  const factory = `${kind === "domain" ? "model" : kind}Dictionary`;
  const head = `export const dictionary = ${factory}(${style.strings(languages)})`;
  const imports: ImportLine[] = [["akanjs/dictionary", factory]];
  if (kind === "service") return { imports, body: style.code`${head}.error({}).translate({});\n` };
  return {
    imports: [...imports, [`./${name}.constant`, `type ${M}`]],
    body: style.code`${head}
  .of((t) => t(${style.strings(languages.map(title))}))
  .model<${M}>((t) => ({}))
  .error({})
  .translate({});
`,
  };
};

const document: Scaffold = ({ name, kind }) => {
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
  const parts = [M, `${M}Filter`, `cnst.${name}`, "() => ({})"];
  const model = `export class ${M}Model extends into(${parts.join(", ")}) {}`;
  return {
    imports: [
      [source, "by", "from", "into"],
      ["../cnst", "* as cnst"],
    ],
    body: `export class ${M}Filter extends from(cnst.${M}, (filter) => ({
  query: {},
  sort: {},
})) {}

export class ${M} extends by(cnst.${M}) {}

${fits("", model) ? model : `export class ${M}Model extends into(\n${parts.map((part) => `  ${part},\n`).join("")}) {}`}
`,
  };
};

const service: Scaffold = ({ name, kind }, dialect) => ({
  imports: [["akanjs/service", "serve"], kind === "domain" ? ["../db", "* as db"] : ["../db"]],
  body: `export class ${capitalise(name)}Service extends serve(${kind === "domain" ? `db.${name}` : `${dialect.style.string(name)} as const`}, () => ({})) {}\n`,
});

const signal: Scaffold = ({ name, kind }, _dialect, { guards }) => {
  const M = capitalise(name);
  const imports: ImportLine[] = [
    ["akanjs/signal", "endpoint", "internal"],
    ["../srv", "* as srv"],
  ];
  const internal = `export class ${M}Internal extends internal(srv.${name}, () => ({})) {}\n`;
  const endpoint = `export class ${M}Endpoint extends endpoint(srv.${name}, () => ({})) {}\n`;
  if (kind === "service") return { imports, body: `${internal}\n${endpoint}` };
  const code = (names: string[]): string => (names.length > 1 ? `[${names.join(", ")}]` : names.join());
  const options = `{ guards: { root: ${code(guards.root)}, get: ${code(guards.read)}, cru: ${code(guards.write)} } }`;
  const slice = `export class ${M}Slice extends slice(srv.${name}, ${options}, () => ({})) {}\n`;
  return {
    imports: [...imports, ["akanjs/signal", "slice"], ...guards.imports],
    body: `${internal}\n${slice}\n${endpoint}`,
  };
};

const store: Scaffold = ({ name, kind }, dialect) => {
  const subject = kind === "domain" ? `sig.${name}` : `${dialect.style.string(name)} as const`;
  return {
    imports: [["akanjs/store", "store"], kind === "domain" ? ["../useClient", "sig"] : ["../useClient"]],
    body: `export class ${capitalise(name)}Store extends store(${subject}, () => ({})) {}\n`,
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
  return `${importBlock(dialect.style, imports)}\n${body}`;
}

/** Every generated endpoint closed. */
export function closedGuards(dialect: Dialect): ScaffoldOptions["guards"] {
  return { root: ["None"], read: ["None"], write: ["None"], imports: [[dialect.guardSource, "None"]] };
}
