import { MODULE_SHAPES } from "../../akan/conventions";
import { sees } from "../../akan/dependencies";
import type { Module } from "../../akan/module";
import { hasPart, type ModuleAddress, moduleLabel, partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import { addLabels } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { attempt, Failure } from "../../failure";
import { modulesNamed } from "../../project/name-lookup";
import { capitalise } from "../../text/words";
import { admitsAnyone, guardSource, guardsExportedBy } from "../endpoints";
import type { FirstField } from "../fields/first-fields";
import { addFirstFields, FIELDS_INPUT } from "../fields/first-fields";
import type { LabelInput, ModuleInputs } from "../input-spec";
import { LABEL_INPUT, newName, SYS_INPUT } from "../input-spec";
import { inLanguages } from "../label-texts";
import { createRoleFiles, modulesToExtend } from "../scaffolds/create-files";
import type { ImportLine } from "../scaffolds/import-block";
import type { ScaffoldOptions } from "../scaffolds/roles";
import { requireCreatableSurface, surfaceScaffold } from "../scaffolds/surfaces";
import { requireFreeAddress } from "../targets";
import { defineWorkflow, step } from "../workflow";
import { addSliceEntry } from "./add-slice";

interface Inputs extends ModuleInputs {
  label?: LabelInput;
  fields?: FirstField[];
  guard?: string[];
  readGuard?: string[];
}

/** Whether `Admin` can guard a module without making its app depend on another lib. */
function hasAdmin(draft: Draft, { scope }: ModuleAddress, dialect: Dialect): boolean {
  return [scope, ...draft.project.libs].some(
    (owner) => guardsExportedBy(draft, owner, dialect).includes("Admin") && sees(draft.project, scope, owner),
  );
}

type Guards = ScaffoldOptions["guards"]["byKey"];

/** Without a guard only `Admin` gets in, or else nobody. Only `readGuard` opens reading to everyone. */
function guardsFor(
  draft: Draft,
  address: ModuleAddress,
  inputs: Inputs,
  dialect: Dialect,
): Record<"root" | "get" | "cru", string[]> {
  const closed = (): string[] => [hasAdmin(draft, address, dialect) ? "Admin" : "None"];
  const cru = inputs.guard?.length ? inputs.guard : closed();
  // The root slice lists every row, so letting anyone write must not open it.
  const root = admitsAnyone(cru) ? closed() : cru;
  return { root, get: inputs.readGuard?.length ? inputs.readGuard : root, cru };
}

function createFiles(draft: Draft, address: ModuleAddress, { label }: Inputs, byKey: Guards, dialect: Dialect): Module {
  // `false` leaves an endpoint out, and needs no import.
  const names = [...new Set(Object.values(byKey).flat())].filter((name) => name !== "false");
  const imports = names.map((name): ImportLine => [guardSource(draft, address, name, dialect), name]);
  return createRoleFiles(draft, address, { label, guards: () => ({ byKey, imports }) });
}

/** The lib's guards by their exported names. An app's guards replace them all, so the extension repeats them. */
function guardsOfBase(draft: Draft, base: Module): Guards {
  const outline = hasPart(base, "signal") ? draft.outline(partPath(base, "signal")) : undefined;
  const bindings = outline?.imports.flatMap(({ names }) => names?.items ?? []) ?? [];
  const guards = Object.entries(outline?.signals.find(({ role }) => role === "slice")?.guards ?? {});
  const ownName = (local: string): string => bindings.find((binding) => binding.local === local)?.name ?? local;
  return Object.fromEntries(guards.map(([key, locals]) => [key, locals.map(ownName)]));
}

/** The lib has the fields and the components, so an extension starts with none. */
function createExtension(draft: Draft, address: ModuleAddress, base: Module, inputs: Inputs, dialect: Dialect): void {
  const chosen = guardsFor(draft, address, inputs, dialect);
  const inherited = inputs.guard?.length ? {} : guardsOfBase(draft, base);
  const byKey = { ...chosen, ...inherited, ...(inputs.readGuard?.length && { get: inputs.readGuard }) };
  const isImportable = (name: string): boolean =>
    name === "false" || !(attempt(() => guardSource(draft, address, name, dialect)) instanceof Failure);
  const unknown = Object.values(inherited)
    .flat()
    .find((name) => !isImportable(name));
  if (unknown !== undefined) {
    throw new Failure(
      "workflow-guard-unknown",
      `${moduleLabel(base)} is guarded by ${unknown}, which no srvkit exports.`,
      {
        next: 'Give "guard" for the extension.',
      },
    );
  }
  const module = createFiles(draft, address, inputs, byKey, dialect);
  addFirstFields(
    draft,
    module,
    (inputs.fields ?? []).map((field) => ({ surfaces: [], ...field })),
  );
  if (inputs.guard?.length) return;
  const guards = Object.entries(byKey).map(([key, names]) => `${key}: ${names.join(" with ") || "[]"}`);
  draft.warn(
    "workflow-module-extends",
    `${moduleLabel(module)} extends ${moduleLabel(base)}, and its guards replace the lib's: ${guards.join(", ")}.`,
    partPath(module, "signal"),
  );
}

function nameField({ languages }: Dialect): FirstField {
  return { field: "name", type: "String", label: inLanguages({ ko: "이름" }, languages) };
}

function admitted(guards: readonly string[]): string {
  return admitsAnyone(guards) ? "anyone" : guards.includes("None") ? "nobody" : guards.join(" with ");
}

export const createModule = defineWorkflow({
  name: "create-module",
  description:
    "Create a domain module: abstract, six source files and five components. A lib module's name scaffolds its extension.",
  whenToUse: "A new kind of record must be stored.",
  example: "order nursery --guard Staff --fields title:String,total:Int",
  inputs: {
    app: SYS_INPUT,
    module: newName("m"),
    label: LABEL_INPUT,
    fields: FIELDS_INPUT,
    guard: {
      type: "string-list",
      description: "The guards of reading and writing. Without one: Admin if the app has it, else None.",
      cli: { letter: "g" },
    },
    readGuard: {
      type: "string-list",
      description: "Other guards for reading one record. Public adds a public list.",
    },
  },
  steps: [step("create-module", "createModule", "Create the module's files")],
  includes: ["template", "unit", "view"],
  completionCriteria: ["The abstract states the module's rules.", "The slice has the right guards."],
  build(draft, inputs) {
    const address = requireFreeAddress(draft, inputs.app, "domain", inputs.module);
    const dialect = Dialect.near(draft.project, address);
    const [base] = modulesToExtend(draft.project, address);
    if (base) return createExtension(draft, address, base, inputs, dialect);
    const guards = guardsFor(draft, address, inputs, dialect);
    const module = createFiles(draft, address, inputs, guards, dialect);
    for (const surface of MODULE_SHAPES.domain.surfaces) requireCreatableSurface(module, surface, dialect);
    addFirstFields(draft, module, inputs.fields ?? [nameField(dialect)]);
    // The framework adds its own labels, such as that of `count`, only to a stage that is there.
    for (const name of ["insight", "slice"] as const) addLabels(draft, module, { name }, []);
    if (admitsAnyone(guards.get)) {
      const label = dialect.languages.includes("ko") ? "공개 목록" : undefined;
      addSliceEntry(draft, module, { slice: "inPublic", guard: ["Public"], label }, "queryAny");
    }
    for (const surface of MODULE_SHAPES.domain.surfaces.filter(
      (known) => !draft.project.entry(partPath(module, known)),
    ))
      draft.create(partPath(module, surface), surfaceScaffold(module, surface, dialect), dialect.style);
    if (!inputs.guard?.length || (admitsAnyone(guards.cru) && !inputs.readGuard?.length)) {
      draft.warn(
        "workflow-guard-default",
        `${capitalise(admitted(guards.get))} can read ${moduleLabel(module)}, and ${admitted(guards.cru)} can write. To choose, give "guard", or "readGuard" for reading alone.`,
        partPath(module, "signal"),
      );
    }
    const [namesake] = modulesNamed(draft.project, module.name, draft.project.libs).filter(
      ({ path }) => path !== module.path,
    );
    if (namesake)
      draft.warn(
        "workflow-module-namesake",
        `${moduleLabel(namesake)} has the same name, and the new module does not extend it: ${inputs.app} does not use that lib.`,
        module.path,
      );
  },
});
