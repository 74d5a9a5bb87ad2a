import type { Surface } from "../../akan/conventions";
import { BASE_TYPES } from "../../akan/field-types";
import { classNameOf } from "../../akan/model";
import type { Module } from "../../akan/module";
import { moduleLabel, partPath } from "../../akan/module";
import { unsupportedShape } from "../../editing/builders";
import { appendComponent } from "../../editing/component-edits";
import { Dialect, requireRelease3 } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { ensureImport } from "../../editing/import-edits";
import { indented } from "../../editing/long-lines";
import type { SignalEntry } from "../../syntax/outline";
import { suggest } from "../../text/near-matches";
import { capitalise } from "../../text/words";
import { parameterNames, requireFreeRoute, segmentsOf } from "../behaviour/routes";
import { chainedCalls } from "../behaviour/signal-entries";
import { resolveElement } from "../fields/field-type";
import { declaredSlices, generatedGuards } from "../fields/picker-slice";
import { classPath } from "../fields/surface-writer";
import { APP_INPUT, MODULE_INPUT, required } from "../input-spec";
import { invalidInput } from "../inputs";
import { createSurface } from "../scaffolds/create-surface";
import type { ImportLine } from "../scaffolds/import-block";
import { importBlock } from "../scaffolds/import-block";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

/** What one kind of page loads and shows. */
interface Content {
  /** The path's parameters that it reads, with the code of their types. */
  parameters: Record<string, string>;
  statement: string;
  markup: string;
  imports: ImportLine[];
}

interface Page {
  draft: Draft;
  module: Module;
  dialect: Dialect;
  /** What the page calls the module's components. */
  parts: string;
  parameters: string[];
}

/** An exported component whose only prop, besides `className` and `href`, is `prop`. A missing file is created. */
function findComponent({ draft, module, dialect }: Page, surface: Surface, prop?: string): string | undefined {
  const path = partPath(module, surface);
  if (!draft.project.entry(path)) createSurface(draft, module, surface, dialect);
  const { exports } = draft.outline(path);
  const fitting = draft.details(path, "components").filter(({ name, props }) => {
    const needed = props.map((each) => each.name).filter((each) => each !== "className" && each !== "href");
    return exports.some((known) => known.name === name) && needed.join() === (prop ?? "");
  });
  return (fitting.find(({ name }) => ["General", "Card", "View"].includes(name)) ?? fitting[0])?.name;
}

function requireComponent(page: Page, surface: Surface, prop?: string): string {
  const found = findComponent(page, surface, prop);
  if (found) return found;
  const what = `exported component that needs ${prop ? `only the prop "${prop}"` : "no props"}`;
  throw unsupportedShape(surface.toLowerCase(), partPath(page.module, surface), what);
}

const LOADERS = {
  init: { name: "Card", type: "ClientInit", role: "light", loader: "Units", renderer: "renderItem", surface: "Unit" },
  view: { name: "View", type: "ClientView", role: "full", loader: "View", renderer: "renderView", surface: "View" },
} as const;

/** A page is a server component and cannot pass a function as a prop, so a Zone component renders what it loads. */
function zoneComponent(page: Page, prop: keyof typeof LOADERS): string {
  const found = findComponent(page, "Zone", prop);
  if (found) return found;
  const { draft, module, dialect } = page;
  const { name, type, role, loader, renderer, surface } = LOADERS[prop];
  const [path, m] = [partPath(module, "Zone"), module.name];
  const { code } = draft.style(path);
  const bring = (source: string, name: string, isType = false): string =>
    ensureImport(draft, path, { source, name, isType });
  const client = dialect.scope(module.scope, "client");
  const shown = `${bring(client, capitalise(m))}.${surface}.${requireComponent(page, surface, m)}`;
  const child = `<${shown} ${prop === "init" ? `key={${m}.id} ` : ""}${m}={${m}} />`;
  const model = `${bring(client, "cnst", true)}.${classNameOf(module, role)}`;
  return appendComponent(draft, path, {
    name,
    props: [code`${prop}: ${bring("akanjs/fetch", type, true)}<"${m}", ${model}>`],
    statements: [
      code`return <${bring("akanjs/ui", "Load")}.${loader} ${prop}={${prop}} ${renderer}={(${m}) => ${child}} />;`,
    ],
  });
}

function warnIfClosed({ draft, module }: Page, what: string, guards: readonly string[] = []): void {
  if (!guards.includes("None")) return;
  const message = `${what} of ${moduleLabel(module)} is closed with None, so the page works for nobody yet.`;
  draft.warn("workflow-guard-closed", message, partPath(module, "signal"));
}

/** The slice that is named; else the one that takes the path's parameters; else `inPublic`; else none, for the root. */
function sliceFor({ draft, module, parameters }: Page, name?: string): SignalEntry | undefined {
  const slices = declaredSlices(draft.project, module);
  const needs = (slice: SignalEntry): string[] =>
    slice.arguments.filter(({ kind }) => kind === "param").map((argument) => argument.name);
  if (name === undefined) {
    const fitting = slices.filter((slice) => needs(slice).every((each) => parameters.includes(each)));
    const keyed = fitting.filter((slice) => needs(slice).length > 0);
    if (keyed.length > 1)
      throw invalidInput(
        `Several slices fit the path: ${keyed.map((each) => each.name).join(", ")}.`,
        'Name one as "slice".',
      );
    if (keyed.length === 0 && parameters.length > 0)
      throw invalidInput(
        `No slice of ${moduleLabel(module)} takes ${parameters.join(" or ")}.`,
        'Add one, or name one as "slice".',
      );
    return keyed[0] ?? fitting.find((slice) => slice.name === "inPublic");
  }
  const slice = slices.find((known) => known.name === name);
  if (!slice)
    throw invalidInput(
      `${moduleLabel(module)} has no slice "${name}".`,
      suggest(
        name,
        slices.map((each) => each.name),
      ),
    );
  const lacking = needs(slice).find((each) => !parameters.includes(each));
  if (lacking) throw invalidInput(`The slice "${name}" needs ${lacking}.`, `Put [${lacking}] in the path.`);
  return slice;
}

function list(page: Page, sliceName?: string): Content {
  const { draft, module, parts } = page;
  const slice = sliceFor(page, sliceName);
  warnIfClosed(
    page,
    slice ? `The slice ${slice.name}` : "The full list",
    slice ? slice.guards : generatedGuards(draft.project, module, "root"),
  );
  const imports: ImportLine[] = [];
  const typed = (slice?.arguments ?? [])
    .filter(({ kind }) => kind === "param")
    .map(({ name, type }) => {
      const element = resolveElement(draft, module, type?.name ?? "String");
      if (element.kind !== "base") imports.push([page.dialect.scope(module.scope, "client"), "cnst"]);
      else if (BASE_TYPES.includes(element.name)) imports.push(["akanjs/base", element.name]);
      return [name, element.kind === "base" ? element.name : `cnst.${classPath(module, element.module, element.name)}`];
    });
  const suffix = capitalise(slice?.name ?? "");
  const loaded = `${module.name}Init${suffix}`;
  return {
    parameters: Object.fromEntries(typed),
    statement: `const { ${loaded} } = fetch.init${capitalise(module.name)}${suffix}(${typed.map(([name]) => name).join(", ")})`,
    markup: `<${parts}.Zone.${zoneComponent(page, "init")} init={${loaded}} />`,
    imports,
  };
}

function detail(page: Page): Content {
  const { draft, module, parts } = page;
  const m = module.name;
  warnIfClosed(page, "Reading", generatedGuards(draft.project, module, "get"));
  return {
    parameters: { [`${m}Id`]: "ID" },
    statement: `const { ${m}View } = await fetch.view${capitalise(m)}(${m}Id)`,
    markup: `<${parts}.Zone.${zoneComponent(page, "view")} view={${m}View} />`,
    imports: [["akanjs/base", "ID"]],
  };
}

/** It edits the record that the path names, and otherwise creates one. */
function form(page: Page): Content {
  const { draft, module, dialect, parts, parameters } = page;
  const [m, M] = [module.name, capitalise(module.name)];
  const edits = parameters.includes(`${m}Id`);
  const writers = generatedGuards(draft.project, module, edits ? "update" : "create");
  warnIfClosed(page, "Writing", writers ?? generatedGuards(draft.project, module, "cru"));
  const loaded = m + (edits ? "Edit" : "Form");
  const template = `<${parts}.Template.${requireComponent(page, "Template")} />`;
  return {
    parameters: edits ? { [`${m}Id`]: "ID" } : {},
    statement: edits ? `const { ${loaded} } = fetch.edit${M}(${m}Id)` : `const ${loaded}: Partial<cnst.${M}> = {}`,
    markup: `<Load.Edit slice={fetch.slice.${m}} edit={${loaded}} type="form" onCancel="back" onSubmit="back">\n  ${template}\n</Load.Edit>`,
    imports: [
      ["akanjs/ui", "Load"],
      edits ? ["akanjs/base", "ID"] : [dialect.scope(module.scope, "client"), "type cnst"],
    ],
  };
}

function pageCode({ module, dialect, parts, parameters }: Page, content: Content): string {
  const { code } = dialect.style;
  const M = capitalise(module.name);
  const read = Object.keys(content.parameters);
  const render = code`.render(${content.statement.includes("await ") ? "async " : ""}(${read.length > 0 ? `{ ${read.join(", ")} }` : ""}) => {
  const { l } = usePage();
  ${content.statement};
  return (
    <main className="container space-y-6 py-8">
      <h1 className="text-2xl">{l("${module.name}.modelName")}</h1>
${indented(indented(indented(content.markup)))}
    </main>
  );
})`;
  const stages = parameters.map((name) => code`.param("${name}", ${content.parameters[name] ?? "String"})`);
  const imports = importBlock(dialect.style, [
    [dialect.scope(module.scope, "client"), "fetch", "usePage", parts === M ? M : `${M} as ${parts}`],
    ["akanjs/client", "page"],
    ...content.imports,
  ]);
  return code`${imports}\n${chainedCalls("export default page()", [...stages, render])};\n`;
}

export const createPage = defineWorkflow({
  name: "create-page",
  description: "Create a list, detail or form page of a module, with the components that it needs.",
  whenToUse: "A model needs an address in the app.",
  example: "--module plant --path plants --kind list --slice onSale",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    path: required("Its folder under page/, such as orders or customers/[customerId]/orders."),
    kind: {
      type: "string",
      description: "A form edits where the path has [<module>Id], and otherwise creates.",
      required: true,
      allowedValues: ["list", "detail", "form"],
    },
    slice: { type: "string", description: "The slice of a list, where the path does not tell.", cli: { letter: "i" } },
  },
  steps: [step("create-page", "createPage", "Create the page and its components")],
  includes: [],
  completionCriteria: ["The page's users pass the guards of what it loads."],
  build(draft, inputs) {
    const { kind, slice } = inputs;
    const module = requireModule(draft, inputs, ["domain"]);
    const dialect = Dialect.near(draft.project, module);
    requireRelease3(dialect, "a page");
    if (slice !== undefined && kind !== "list") throw invalidInput('"slice" goes with the kind "list".');
    const segments = segmentsOf(inputs.path);
    const id = `[${module.name}Id]`;
    if (kind === "detail" && !segments.includes(id)) segments.push(id);
    requireFreeRoute(draft.project, module.scope, segments);
    const M = capitalise(module.name);
    const parts = ["Load", "Partial"].includes(M) ? `${M}Domain` : M;
    const page = { draft, module, dialect, parts, parameters: parameterNames(segments) };
    const content = kind === "list" ? list(page, slice) : kind === "detail" ? detail(page) : form(page);
    const path = [module.scope.path, "page", ...segments, "_index.tsx"].join("/");
    draft.create(path, pageCode(page, content), dialect.style);
  },
});
