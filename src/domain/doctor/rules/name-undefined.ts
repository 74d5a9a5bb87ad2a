import { contains } from "../../editing/text-edit";
import { replacementFix } from "../../operations/fixes/replace-text";
import type { Project } from "../../project/project";
import type { Reference } from "../../syntax/code";
import type { DoctorRule, Finding, SourceFile } from "../rule";
import { TS_IGNORE } from "../suppression";

/** What the builders in each file of a module are given: as their parameter, or as keys of it. */
const BUILDER_NAMES: readonly { ending: string; parameters?: string[]; keys?: string[] }[] = [
  { ending: ".constant.ts", parameters: ["field", "resolve"] },
  { ending: ".dictionary.ts", parameters: ["t", "fn"] },
  { ending: ".document.ts", parameters: ["filter"] },
  { ending: ".service.ts", keys: ["service", "signal", "use", "plug", "env", "memory"] },
  {
    ending: ".signal.ts",
    parameters: ["init"],
    keys: "query mutation message pubsub resolveField cron interval timeout initialize destroy process".split(" "),
  },
];

function builderName(project: Project, { path, outline }: SourceFile, reference: Reference): Finding | undefined {
  const { name, form } = reference;
  const { parameters = [], keys = [] } = BUILDER_NAMES.find(({ ending }) => path.endsWith(ending)) ?? {};
  if (parameters.includes(name))
    return { path, range: reference, message: `${name} is not defined. It is the builder's parameter: (${name}) => …` };
  // Only a call counts: `process.env`, for example, is the global `process` and not the builder's.
  if (form !== "called" || !keys.includes(name)) return undefined;
  const builders = [...outline.signals.map(({ builder }) => builder), ...outline.classes.map((own) => own.injections)];
  const builder = builders.find((known) => known && contains(known.object, reference));
  if (!builder) return undefined;
  const end = builder.destructured?.items.at(-1)?.end;
  return {
    path,
    range: reference,
    message: `${name} is not defined. Take it from the builder's parameter: ({ ${name} }) => …`,
    fix:
      end === undefined
        ? undefined
        : replacementFix(project, path, { start: end, end }, `, ${name}`, { title: `Take ${name} from the builder` }),
  };
}

export const nameUndefined: DoctorRule = {
  code: "name-undefined",
  level: "error",
  summary: "Code uses `this` only in a function or a class, and a builder's names only where it takes them.",
  silencedBy: TS_IGNORE,
  *checkFile(file, project) {
    const { path, module } = file;
    const reported = new Set<string>();
    for (const { reference } of file.uses) {
      const { kind, name, owner, form } = reference;
      if (kind !== "variable" || owner.kind !== "global" || form === "type" || reported.has(name)) continue;
      if (name === "this") {
        const message = "this is undefined here. An arrow function has none of its own: write function () { … }.";
        yield { path, range: reference, message };
        continue;
      }
      const finding = module && builderName(project, file, reference);
      if (!finding) continue;
      reported.add(name);
      yield finding;
    }
  },
};
