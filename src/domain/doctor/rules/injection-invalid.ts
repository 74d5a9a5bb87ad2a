import { predatesRelease3 } from "../../akan/framework-version";
import type { Project } from "../../project/project";
import { nameSpan } from "../../symbols/declarations";
import { FRAMEWORK_MODULES } from "../../symbols/framework-names";
import { isTableComplete, modulesCalled, namesInTable } from "../../symbols/scope-names";
import type { Origin } from "../../syntax/code";
import type { Named } from "../../syntax/outline";
import { capitalise } from "../../text/words";
import type { DoctorRule, Finding, SourceFile } from "../rule";
import { wrongName } from "../wrong-names";

const PLAIN_VALUES: readonly Origin["kind"][] = ["instance", "text", "plain", "nothing", "list", "object", "function"];

/** The values in the object that a service's builder returns. */
function injectedValues(project: Project, path: string, className: string): ReadonlyMap<string, Origin> | undefined {
  const declared = project.details(path, "code")?.topLevel.get(className)?.value;
  const given = declared?.kind === "class" && declared.base.kind === "result" ? declared.base.arguments : [];
  const result = given.find((origin) => origin.kind === "function")?.result;
  const object = result?.kind === "either" ? result.options[0] : undefined;
  return object?.kind === "object" ? object.members : undefined;
}

/** The key of the builder's parameter that a value calls, such as `service`. */
function injectorOf(value: Origin): string | undefined {
  const callee = value.kind !== "result" ? undefined : value.of.kind === "binding" ? value.of.value : value.of;
  if (callee?.kind !== "member") return undefined;
  const holder = callee.of.kind === "binding" ? callee.of.value : callee.of;
  return holder?.kind === "parameter" ? callee.name : undefined;
}

function check(project: Project, { path, scope }: SourceFile, key: Named, value: Origin): Finding | undefined {
  if (PLAIN_VALUES.includes(value.kind)) {
    const message = `"${key.name}" is a value, and not an injection such as service<…>() or use<…>(), so the server does not boot.`;
    return { path, range: key, message };
  }
  const injector = injectorOf(value);
  if (injector !== "service" && injector !== "signal") return undefined;
  const suffix = capitalise(injector);
  const rule = `A ${injector} is injected by its key, which must be <module>${suffix}`;
  const wrongKey = (problem: string): Finding =>
    wrongName(
      project,
      path,
      key,
      problem,
      namesInTable(project, scope, "module").map((name) => name + suffix),
    );
  if (!key.name.endsWith(suffix)) return wrongKey(`${rule}, and not "${key.name}".`);
  const name = key.name.slice(0, -suffix.length);
  if (FRAMEWORK_MODULES.includes(name) || modulesCalled(project, scope, name).length > 0) return undefined;
  // A later framework may register more names of its own.
  return isTableComplete(project, scope, "module")
    ? { ...wrongKey(`${rule}, and no module is called "${name}".`), level: "warning" }
    : undefined;
}

export const injectionInvalid: DoctorRule = {
  code: "injection-invalid",
  level: "error",
  summary: "Each key of a service's builder is an injection, and that of a service or a signal names its module.",
  *checkFile(file, project) {
    const { path, outline } = file;
    for (const { name: className, injections } of outline.classes) {
      if (!injections?.object.items.length || predatesRelease3(project)) continue;
      const values = injectedValues(project, path, className);
      for (const { name, start, keyEnd } of injections.object.items) {
        const value = values?.get(name);
        const key = { name, ...nameSpan(project.text(path) ?? "", start, keyEnd) };
        const finding = value && check(project, file, key, value);
        if (finding) yield finding;
      }
    }
  },
};
