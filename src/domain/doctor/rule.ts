import { commandLine } from "../text/words";
import type { ModuleAddress } from "../workspace/module";
import type { SourceWorkspace } from "../workspace/workspace";
import type { RepairAction, Severity } from "./diagnostic";

export interface Finding {
  path: string;
  message: string;
  /** Where in the file's text; the runner turns it into a line and a column. */
  offset?: number;
  repair?: RepairAction;
}

export interface DoctorRule {
  code: string;
  level: Severity;
  strictLevel?: Severity;
  summary: string;
  /** A file that cannot be read looks absent here; the runner reports it as `source-invalid`. */
  check(workspace: SourceWorkspace): Iterable<Finding>;
}

function moduleRepair(
  kind: "dictionary" | "module-shape",
  module: ModuleAddress,
  reason: string,
  ...flags: string[]
): RepairAction {
  const command = commandLine(
    "akan",
    "repair",
    kind,
    "--app",
    module.scope.name,
    "--module",
    module.folderName,
    ...flags,
  );
  return { kind, command, reason, safeToRun: true };
}

export function shapeRepair(module: ModuleAddress): RepairAction {
  return moduleRepair("module-shape", module, "Create the missing files.", "--write");
}

export function dictionaryRepair(module: ModuleAddress): RepairAction {
  return moduleRepair("dictionary", module, "Insert the missing labels.");
}

export const GUIDE_REPAIR: RepairAction = {
  kind: "generated",
  command: "akan agent install agents-md",
  reason: "Rewrite the managed blocks of the guides.",
  safeToRun: true,
};
