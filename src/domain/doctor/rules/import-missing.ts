import { SURFACES } from "../../akan/conventions";
import { BASE_TYPES, GLOBAL_TYPES } from "../../akan/field-types";
import { ensureImport, findImport } from "../../editing/import-edits";
import { defineOperation } from "../../operations/operation";
import type { Project } from "../../project/project";
import type { Reference } from "../../syntax/code";
import { capitalise } from "../../text/words";
import type { Fix } from "../diagnostic";
import { importFor, isDslName } from "../import-sources";
import type { DoctorRule, Finding, SourceFile } from "../rule";
import { TS_IGNORE } from "../suppression";
import { wrongName } from "../wrong-names";
import { MISTAKEN_TYPES, typesIn } from "./field-type-invalid";

const addImport = defineOperation({
  name: "add-import",
  inputs: {
    path: { type: "text", description: "The file.", required: true },
    source: { type: "text", description: "What to import from.", required: true },
    name: { type: "text", description: "The exported name, or * for a namespace.", required: true },
    local: { type: "text", description: "What the file calls it.", required: true },
    isType: { type: "boolean", description: "Whether only its type is needed." },
  },
  build(draft, { path, ...wanted }) {
    ensureImport(draft, path, { ...wanted, bindsFreeName: true });
  },
});

/** The names that stand where only a class of the workspace's or of the framework's can. */
function classNamesIn({ outline, module }: SourceFile): Set<string> {
  const entries = outline.signals.flatMap(({ builder }) => builder?.object.items ?? []);
  const written = [
    ...typesIn(outline).map(({ name }) => name),
    ...outline.models.flatMap(({ bases }) => bases),
    ...outline.signals.flatMap(({ guards = {} }) => Object.values(guards).flat()),
    ...entries.flatMap(({ guards = [] }) => guards),
    ...(outline.dictionary?.stages ?? []).flatMap(({ name, typeArgument = "" }) =>
      name === "enum" || typeArgument.startsWith(capitalise(module?.name ?? "_")) ? typeArgument : [],
    ),
  ];
  return new Set(written.filter((name) => !GLOBAL_TYPES.includes(name) && !MISTAKEN_TYPES.has(name)));
}

function unboundName(project: Project, file: SourceFile, reference: Reference): Finding {
  const { path, outline } = file;
  const { name } = reference;
  if (name === "l")
    return { path, range: reference, message: "l is not defined. Take it with const { l } = usePage()." };
  const wanted = importFor(project, file, name);
  if (!wanted) {
    const imported = outline.imports.flatMap(({ names }) => names?.items ?? []).map(({ local }) => local);
    const bound = [...imported, ...outline.declarations.map((known) => known.name), ...GLOBAL_TYPES, ...BASE_TYPES];
    return wrongName(
      project,
      path,
      reference,
      `${name} is neither imported nor declared.`,
      /^[A-Z]/.test(name) ? bound : [],
    );
  }
  const fix: Fix = {
    title: `Import ${name} from "${wanted.source}"`,
    // The global `fetch` may be called in the same file.
    isSafe: name !== "fetch",
    operation: addImport.name,
    inputs: { path, source: wanted.source, name: wanted.name, local: name, isType: wanted.isType ?? false },
  };
  return { path, range: reference, message: `${name} is not imported. It comes from "${wanted.source}".`, fix };
}

function typeUsedAsValue({ path, outline }: SourceFile, reference: Reference): Finding | undefined {
  const { name, start } = reference;
  const { statement, binding } = findImport(outline, name) ?? {};
  // Exporting an imported type again is not a use as a value.
  if (
    !statement ||
    !(statement.isType || binding?.isType) ||
    outline.exports.some((known) => known.start === start || (known.name === "default" && known.local === name))
  )
    return undefined;
  const inputs = { path, source: statement.source, name: binding?.name ?? "*", local: name, isType: false };
  const fix = { title: `Import ${name} as a value`, isSafe: false, operation: addImport.name, inputs };
  const message = `${name} is imported as a type, but is used as a value.`;
  return { path, range: reference, message, fix: statement.defaultName === name ? undefined : fix };
}

export const importMissing: DoctorRule = {
  code: "import-missing",
  level: "error",
  summary: "Every name of the DSL, and every class that a field or a guard names, is imported.",
  silencedBy: TS_IGNORE,
  fixes: [addImport],
  *checkFile(file, project) {
    if (file.path.endsWith(".d.ts")) return;
    const { uses, outline } = file;
    const hasTypeImports = outline.imports.some(
      ({ isType, names }) => isType || names?.items.some((item) => item.isType),
    );
    const judged = new Set<string>();
    let classNames: Set<string> | undefined;
    for (let at = 0; at < uses.length; at++) {
      const reference = uses[at]?.reference;
      if (reference?.kind !== "variable" || judged.has(reference.name)) continue;
      const { name, owner, form } = reference;
      if (owner.kind !== "global") {
        if (!hasTypeImports || form === "type" || owner.kind !== "binding" || owner.value?.kind !== "import") continue;
        judged.add(name);
        const finding = typeUsedAsValue(file, reference);
        if (finding) yield finding;
        continue;
      }
      classNames ??= classNamesIn(file);
      const next = uses[at + 1];
      const member = next?.reference.kind === "member" && next.reference.owner === owner ? next : undefined;
      const isOurs =
        isDslName(name, form === "type") ||
        classNames.has(name) ||
        (name === "l" && form === "called") ||
        (name === "fetch" && member?.verdict === "found") ||
        (/^[A-Z]/.test(name) && SURFACES.some((surface) => surface === member?.reference.name));
      if (!isOurs) continue;
      judged.add(name);
      yield unboundName(project, file, reference);
    }
  },
};
