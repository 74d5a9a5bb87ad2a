import { BASE_FIELDS, classNameOf } from "../../akan/model";
import { contains } from "../../editing/text-edit";
import type { Project } from "../../project/project";
import { modelMembers } from "../../symbols/shapes/models";
import { addToLight, isWithheld } from "../light-list";
import type { DoctorRule, Finding, SourceFile } from "../rule";
import { TS_IGNORE } from "../suppression";
import { missingIn, wrongUse } from "../wrong-names";

/** The keys of a module's queries and sorts that are no field. Such a query compiles, and matches nothing. */
function* unknownQueryKeys({ path, module, outline, uses }: SourceFile, project: Project): Iterable<Finding> {
  if (!module || !outline.filters) return;
  const model = classNameOf(module, "full");
  for (const use of uses) {
    const { reference, namespace, verdict } = use;
    if (verdict !== "unknown" || reference.kind !== "key" || namespace?.kind !== "field-path") continue;
    const [field = ""] = reference.name.split(".");
    if (namespace.title !== model || BASE_FIELDS.includes(field) || field.startsWith("_")) continue;
    if (!contains(outline.filters, reference) || modelMembers(project, module, "full").isOpen) continue;
    yield { ...wrongUse(project, path, { ...use, namespace }, `${model} has no field "${field}".`), level: "warning" };
  }
}

export const propertyUnknown: DoctorRule = {
  code: "property-unknown",
  level: "error",
  summary: "Every property of a model, a Light class or a document is one that its class has.",
  silencedBy: TS_IGNORE,
  fixes: [addToLight],
  *checkFile(file, project) {
    const { path } = file;
    for (const use of missingIn(file, "property")) {
      const { reference, namespace, links } = use;
      const problem = `${namespace.title} has no property "${reference.name}".`;
      const symbol = links[0]?.symbol;
      if (!symbol?.field) yield wrongUse(project, path, use, problem);
      else if (isWithheld(symbol.field) || symbol.field.kind === "resolve")
        yield { path, range: reference, message: `${problem} Only the full model declares it.` };
      else {
        const inputs = { path: symbol.path, field: symbol.name };
        const title = `Add ${symbol.name} to the list of ${namespace.title}`;
        const fix = { title, isSafe: false, operation: addToLight.name, inputs };
        yield { path, range: reference, message: `${problem} Its list leaves that field out.`, fix };
      }
    }
    if (file.outline.filters) yield* unknownQueryKeys(file, project);
  },
};
