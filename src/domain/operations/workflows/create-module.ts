import { MODULE_SHAPES } from "../../akan/conventions";
import { dependsOn } from "../../akan/dependencies";
import { type ModuleAddress, moduleLabel, partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import { addLabels } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { capitalise } from "../../text/words";
import { guardSource, guardsOf, isOpen } from "../endpoints";
import type { FirstField } from "../fields/first-fields";
import { addFirstFields, FIELDS_INPUT } from "../fields/first-fields";
import type { LabelInput, ModuleInputs } from "../input-spec";
import { LABEL_INPUT, newName, SYS_INPUT } from "../input-spec";
import { inLanguages } from "../label-texts";
import { createRoleFiles } from "../scaffolds/create-files";
import type { ScaffoldOptions } from "../scaffolds/roles";
import { surfaceScaffold } from "../scaffolds/surfaces";
import { requireFreeAddress } from "../targets";
import { defineWorkflow, step } from "../workflow";
import { addSliceEntry } from "./add-slice";

interface Inputs extends ModuleInputs {
  label?: LabelInput;
  guard?: string[];
  readGuard?: string[];
}

/** Whether `Admin` can guard a module without making its app depend on another lib. */
function hasAdmin(draft: Draft, { scope }: ModuleAddress, dialect: Dialect): boolean {
  return [scope, ...draft.project.libs].some(
    (owner) =>
      guardsOf(draft, owner, dialect).includes("Admin") &&
      (owner.path === scope.path || dependsOn(draft.project, scope, owner)),
  );
}

/** Without a guard only `Admin` gets in, or else nobody. Only `readGuard` opens reading to everyone. */
function guardsFor(draft: Draft, address: ModuleAddress, inputs: Inputs, dialect: Dialect): ScaffoldOptions["guards"] {
  const closed = (): string[] => [hasAdmin(draft, address, dialect) ? "Admin" : "None"];
  const write = inputs.guard?.length ? inputs.guard : closed();
  // The root slice lists every row, so letting anyone write must not open it.
  const root = isOpen(write) ? closed() : write;
  const read = inputs.readGuard?.length ? inputs.readGuard : root;
  const names = [...new Set([...root, ...read, ...write])];
  return { root, read, write, imports: names.map((name) => [guardSource(draft, address, name, dialect), name]) };
}

function nameField({ languages }: Dialect): FirstField {
  return { field: "name", type: "String", label: inLanguages({ ko: "이름" }, languages) };
}

function admitted(guards: readonly string[]): string {
  return isOpen(guards) ? "anyone" : guards.includes("None") ? "nobody" : guards.join(" with ");
}

export const createModule = defineWorkflow({
  name: "create-module",
  description: "Create a domain module: abstract, six source files and five components.",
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
    const guards = guardsFor(draft, address, inputs, dialect);
    const module = createRoleFiles(draft, address, { label: inputs.label, guards: () => guards });
    addFirstFields(draft, module, inputs.fields ?? [nameField(dialect)]);
    // The framework adds its own labels, such as that of `count`, only to a stage that is there.
    for (const name of ["insight", "slice"] as const) addLabels(draft, module, { name }, []);
    if (isOpen(guards.read)) {
      const label = dialect.languages.includes("ko") ? "공개 목록" : undefined;
      addSliceEntry(draft, module, { slice: "inPublic", guard: ["Public"], label }, "queryAny");
    }
    for (const surface of MODULE_SHAPES.domain.surfaces.filter(
      (known) => !draft.project.entry(partPath(module, known)),
    ))
      draft.create(partPath(module, surface), surfaceScaffold(module, surface, dialect), dialect.style);
    if (!inputs.guard?.length || (isOpen(guards.write) && !inputs.readGuard?.length)) {
      draft.warn(
        "workflow-guard-default",
        `${capitalise(admitted(guards.read))} can read ${moduleLabel(module)}, and ${admitted(guards.write)} can write. To choose, give "guard", or "readGuard" for reading alone.`,
        partPath(module, "signal"),
      );
    }
    const [namesake] = draft.project
      .modulesNamed(module.name, draft.project.libs)
      .filter(({ path }) => path !== module.path);
    if (namesake)
      draft.warn(
        "workflow-module-namesake",
        `${moduleLabel(namesake)} has the same name, and the new module does not extend it.`,
        module.path,
      );
  },
});
