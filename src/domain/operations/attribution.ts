// Decides whether a change caused an error of the framework's commands, which cannot be run on the earlier files.
import type { Diagnostic } from "../doctor/diagnostic";
import { baseName, isWithin } from "../project/paths";

const SETTINGS =
  /^(akan\.config\.ts|akan\.baseline\.json|biome\.jsonc?|(package|tsconfig.*)\.json|.*\.grit|\.gitignore)$/;
const ONE_FILE_RULE = /^(lint|assist|format|parse|plugin|organizeImports|scan-convention|akan\.(size|component))\b/;
/** Biome's rules that follow imports or infer types, and so can be set off from another file. */
const CROSS_FILE_RULE =
  /import(Cycles|Extensions)|(Unresolved|Private|Deprecated)Imports|UndeclaredDependencies|Promises|Thenable|Exhaustive(Switch)|UnnecessaryConditions|\/nursery\//i;

export interface ChangeFacts {
  changedPaths: readonly string[];
  /** Whether git ignores a path. Changes to such a file are not seen, so it may have changed too. */
  isIgnored(path: string): boolean;
}

/**
 * An error is the change's own unless it is known to have been there before, whatever file it is in. That is known
 * of a rule that reads one file, where neither that file nor the settings have changed.
 */
export function attributed(error: Diagnostic, { changedPaths, isIgnored }: ChangeFacts): Diagnostic {
  const { code, path, failureScope } = error;
  const changesSettings = changedPaths.some((changed) => SETTINGS.test(baseName(changed)));
  if (failureScope === "environment" || (failureScope === "workspace-config" && !changesSettings))
    return { ...error, scope: "unknown" };
  const isOlder =
    changedPaths.length === 0 ||
    (path !== undefined &&
      ONE_FILE_RULE.test(code) &&
      !CROSS_FILE_RULE.test(code) &&
      !changesSettings &&
      !changedPaths.some((changed) => isWithin(path, changed)) &&
      !isIgnored(path));
  return isOlder ? { ...error, scope: "baseline" } : { ...error, scope: "workflow", failureScope: "source-change" };
}
