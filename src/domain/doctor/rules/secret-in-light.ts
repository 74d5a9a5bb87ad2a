import { fieldsOf } from "../../akan/model";
import { partPath } from "../../akan/module";
import { nameSpan } from "../../symbols/declarations";
import { isWithheld, removeFromLight } from "../light-list";
import type { DoctorRule } from "../rule";

export const secretInLight: DoctorRule = {
  code: "secret-in-light",
  level: "error",
  summary: "No Light class lists a secret or hidden field.",
  fixes: [removeFromLight],
  *checkModule(module, project) {
    if (module.kind !== "domain") return;
    const path = partPath(module, "constant");
    const light = project.outline(path)?.models.find(({ lightFields }) => lightFields?.items.length);
    if (!light) return;
    const { fields } = fieldsOf(project, module, "model");
    for (const { name, start, end } of light.lightFields?.items ?? []) {
      const field = fields.find((known) => known.field.name === name)?.field;
      if (!field || !isWithheld(field)) continue;
      yield {
        path,
        range: nameSpan(project.text(path) ?? "", start, end),
        message: `${light.name} lists the ${field.kind} field "${name}", and a Light class is what lists send to clients.`,
        fix: {
          title: `Remove ${name} from the list`,
          isSafe: false,
          operation: removeFromLight.name,
          inputs: { path, field: name },
        },
      };
    }
  },
};
