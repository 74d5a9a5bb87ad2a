import { predatesRelease3 } from "../akan/framework-version";
import type { Scope } from "../akan/module";
import { hasPart, type Module, type ModuleAddress, type ModulePart } from "../akan/module";
import { blockingEntry, isPlainName, miscasedEntry, missingRoles } from "../akan/module-shape";
import type { AnyOperation } from "../operations/operation";
import type { Project } from "../project/project";
import type { Use } from "../symbols/uses";
import type { Outline, Span } from "../syntax/outline";
import { commandLine } from "../text/words";
import type { Fix, RepairAction, Severity } from "./diagnostic";

export interface Finding {
  path: string;
  /** It holds no position, so a finding keeps its message when the lines above it change. */
  message: string;
  /** Where in the file's text; the runner turns it into lines and columns. */
  range?: Span;
  /** Overrides the rule's level. */
  level?: Severity;
  fix?: Fix;
  repair?: RepairAction;
  /** Whether the finding may be false because this file or folder could not be read. If so, it is left out. */
  restsOn?(unreadable: string): boolean;
}

/** A hand-written file that parses. */
export interface SourceFile {
  path: string;
  scope: Scope;
  module?: Module;
  outline: Outline;
  /** What each of its words names. */
  readonly uses: readonly Use[];
  /** Those of its words that surely name nothing. */
  readonly missingUses: readonly Use[];
}

/**
 * A rule has one or more of the three checks. Each runs again when anything that it read has changed, so the narrowest
 * is the fastest. A file that cannot be read looks absent here; the runner reports it as `source-invalid`.
 */
export interface DoctorRule {
  code: string;
  level: Severity;
  strictLevel?: Severity;
  summary: string;
  /** Another tool's comment that also silences it, since that tool makes the same check. */
  silencedBy?: RegExp;
  /** The operations that its fixes name, besides `replace-text`. */
  fixes?: readonly AnyOperation[];
  checkFile?(file: SourceFile, project: Project): Iterable<Finding>;
  checkModule?(module: Module, project: Project): Iterable<Finding>;
  checkWorkspace?(project: Project): Iterable<Finding>;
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

/** The repair creates all of a module's missing files or none, so it is offered only where it can create all. */
export function shapeRepair(module: Module, project: Project): RepairAction | undefined {
  const roles = missingRoles(module);
  const parts: ModulePart[] = hasPart(module, "abstract") ? roles : ["abstract", ...roles];
  if (
    obstacleHint(module, parts) !== "" ||
    (roles.length > 0 && (!isPlainName(module.name) || predatesRelease3(project)))
  )
    return undefined;
  return moduleRepair("module-shape", module, "Create the missing files.", "--write");
}

/** What the user has to clear away before these files can be created; empty where nothing is in the way. */
export function obstacleHint(module: Module, parts: readonly ModulePart[]): string {
  const miscased = parts.flatMap((part) => miscasedEntry(module, part) ?? []);
  const blocking = parts.flatMap((part) => blockingEntry(module, part) ?? []);
  return [
    miscased.length > 0 ? ` Rename ${miscased.join(", ")}: letter case matters.` : "",
    ...blocking.map((name) => ` ${name} is there, but is not a regular file.`),
  ].join("");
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
