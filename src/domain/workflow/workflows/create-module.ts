import { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { type ModuleAddress, moduleLabel, partPath } from "../../workspace/module";
import { guardsOf } from "../endpoints";
import type { LabelInput } from "../label-texts";
import { createRoleFiles } from "../scaffolds/create-files";
import type { ScaffoldOptions } from "../scaffolds/roles";
import { surfaceScaffold } from "../scaffolds/surfaces";
import { requireFreeAddress } from "../targets";
import { APP_INPUT, LABEL_INPUT, type ModuleInputs, required, step, type Workflow } from "../workflow";
import { addFieldTo } from "./add-field";
import { addSliceEntry } from "./add-slice";

/** Anyone reads; the shared lib's `Admin` writes, and without that lib nobody does. */
function usualGuards(draft: Draft, { scope }: ModuleAddress, dialect: Dialect): ScaffoldOptions["guards"] {
  const shared = draft.workspace.libs.find(({ name }) => name === "shared");
  const hasAdmin =
    shared &&
    (scope.type === "app" || scope.path === shared.path) &&
    guardsOf(draft, shared, dialect).includes("Admin");
  const write = hasAdmin ? "Admin" : "None";
  const source = hasAdmin ? dialect.scope(shared, dialect.guardFolder) : dialect.guardSource;
  return {
    read: "Public",
    write,
    imports: [
      [dialect.guardSource, "Public"],
      [source, write],
    ],
  };
}

export const createModule: Workflow = {
  name: "create-module",
  description: "Create a domain module: abstract, six source files and five components.",
  whenToUse: "A new kind of record must be stored.",
  inputs: { app: APP_INPUT, module: required("Its name, in camelCase."), label: LABEL_INPUT },
  steps: [step("create-module", "createModule", "Create the module's files")],
  includes: ["template", "unit", "view"],
  completionCriteria: ["The abstract states the module's rules.", "The slice has the right guards."],
  build(draft, inputs: ModuleInputs & { label?: LabelInput }) {
    const address = requireFreeAddress(draft, inputs.app, "domain", inputs.module);
    const dialect = Dialect.near(draft.workspace, address);
    const guards = usualGuards(draft, address, dialect);
    const module = createRoleFiles(draft, address, { label: inputs.label, guards: () => guards });
    addFieldTo(draft, module, { field: "name", type: "String", surfaces: ["template", "view", "unit"] });
    addSliceEntry(
      draft,
      module,
      { slice: "inPublic", guard: ["Public"], label: dialect.languages.includes("ko") ? "공개 목록" : undefined },
      "queryAny",
    );
    for (const surface of ["Util", "Zone"] as const)
      draft.create(partPath(module, surface), surfaceScaffold(module, surface, dialect), dialect.style);
    const writers = guards.write === "None" ? "nobody can write yet" : `${guards.write} can write`;
    draft.warn(
      "workflow-guard-default",
      `Anyone can read ${moduleLabel(module)}, and ${writers}. Review the guards.`,
      partPath(module, "signal"),
    );
    const [namesake] = draft.workspace
      .modulesNamed(module.name, draft.workspace.libs)
      .filter(({ path }) => path !== module.path);
    if (namesake)
      draft.warn(
        "workflow-module-namesake",
        `${moduleLabel(namesake)} has the same name, and the new module does not extend it.`,
        module.path,
      );
  },
};
