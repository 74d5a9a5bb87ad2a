import type { Draft } from "../../editing/draft";
import type { Failure } from "../../failure";
import { type Module, moduleLabel } from "../../workspace/module";
import type { FieldUse } from "./field-usages";

export function warnOfUses(
  draft: Draft,
  field: string,
  uses: readonly FieldUse[],
  unread: ReadonlyMap<string, Failure>,
): void {
  for (const { path, reference, isProven } of uses) {
    if (isProven)
      draft.warn(
        "workflow-usage-manual",
        `This code still uses "${field}". Rewrite it by hand.`,
        path,
        reference.start,
      );
    else
      draft.warn(
        "workflow-usage-unproven",
        `This may be the field "${field}", and was left as it is.`,
        path,
        reference.start,
      );
  }
  for (const [path, { message }] of unread)
    draft.warn("workflow-usage-unchecked", `Not searched for uses: ${message}`, path);
}

export function warnOfMigration(draft: Draft, module: Module, consequence: string): void {
  draft.warn("workflow-migration-needed", `Stored data of ${moduleLabel(module)} needs a migration: ${consequence}`);
}
