import { isSourceFile } from "../../akan/conventions";
import { type ClassRole, classNameOf } from "../../akan/model";
import { type Module, moduleLabel, partPath } from "../../akan/module";
import type { Draft } from "../../editing/draft";
import type { UsageFinder } from "./field-usages";

/** Names what may still use a field that is gone, among `paths`. */
export function warnOfUses(draft: Draft, field: string, finder: UsageFinder, paths: readonly string[]): void {
  const { value: uses, failures: unread } = draft.project.catchingFailures(() =>
    [...new Set([...paths, ...finder.candidates(field)])].flatMap((each) => finder.usesIn(each, field)),
  );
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

/** Names the module's own object literals that spell out a whole model, and so lack its new field. */
export function warnOfLiterals(draft: Draft, module: Module, field: string, roles: readonly ClassRole[]): void {
  const type = `(?:cnst\\.)?(${roles.map((role) => classNameOf(module, role)).join("|")})`;
  // Only files that annotate something with the type are parsed for this.
  const [annotation, literal] = [new RegExp(`:\\s*${type}\\s*[={]`), new RegExp(`^<${type}>\\{\\}$`)];
  const { project } = draft;
  for (const entry of project.list(module.path).filter(({ name }) => isSourceFile(name))) {
    const path = `${module.path}/${entry.name}`;
    const text = project.text(path) ?? "";
    if (!annotation.test(text)) continue;
    for (const { kind, enclosing, item } of project.details(path, "references") ?? []) {
      const name = kind === "key" && literal.exec(enclosing?.[0] ?? "")?.[1];
      if (!name || !item || item.span.start !== item.list.items[0]?.start) continue;
      if (item.list.items.some(({ start }) => text.startsWith("...", start))) continue;
      draft.warn(
        "workflow-usage-manual",
        `This ${name} is written out by hand. Give it "${field}".`,
        path,
        item.list.start,
      );
    }
  }
}

/** An interface's members are not known from syntax alone. */
export function warnOfInterfaces(draft: Draft, module: Module, field: string): void {
  const path = partPath(module, "constant");
  const { classes, models } = draft.outline(path);
  for (const { name, start, body } of classes.filter((known) => models.some((model) => model.name === known.name))) {
    const promised = /\)\s*implements\s+([^(){}]+?)\s*$/.exec(draft.text(path).slice(start, body.start))?.[1];
    if (promised)
      draft.warn("workflow-usage-unproven", `${name} implements ${promised}, which may need "${field}".`, path, start);
  }
}

export function warnOfMigration(draft: Draft, module: Module, consequence: string): void {
  draft.warn("workflow-migration-needed", `Stored data of ${moduleLabel(module)} needs a migration: ${consequence}`);
}
