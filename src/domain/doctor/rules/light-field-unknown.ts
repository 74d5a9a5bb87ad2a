import { BASE_FIELDS, fieldsOf } from "../../akan/model";
import { partPath } from "../../akan/module";
import { nameSpan } from "../../symbols/declarations";
import type { DoctorRule } from "../rule";
import { TS_IGNORE } from "../suppression";
import { wrongName } from "../wrong-names";

export const lightFieldUnknown: DoctorRule = {
  code: "light-field-unknown",
  level: "error",
  summary: "Every name in the list of a Light class is a field of its model.",
  silencedBy: TS_IGNORE,
  *checkModule(module, project) {
    if (module.kind !== "domain") return;
    const path = partPath(module, "constant");
    const light = project.outline(path)?.models.find(({ lightFields }) => lightFields?.items.length);
    if (!light) return;
    const { fields, members, isOpen } = fieldsOf(project, module, "model");
    const names = fields.map(({ field }) => field.name);
    for (const { name, start, end } of isOpen ? [] : (light.lightFields?.items ?? [])) {
      if (names.includes(name) || members.includes(name) || BASE_FIELDS.includes(name)) continue;
      const written = { name, ...nameSpan(project.text(path) ?? "", start, end) };
      yield wrongName(project, path, written, `${light.name} lists "${name}", which is no field.`, names);
    }
  },
};
