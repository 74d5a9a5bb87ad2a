import { predatesRelease3 } from "../../akan/framework-version";
import { findImport } from "../../editing/import-edits";
import { replacementFix } from "../../operations/fixes/replace-text";
import type { Project } from "../../project/project";
import type { Field, Outline, TypeName } from "../../syntax/outline";
import type { DoctorRule, Finding } from "../rule";
import { TS_IGNORE } from "../suppression";

const NUMBERS = ["Int", "Float"];

/** What people write for a type, with the framework's types that may be meant. */
export const MISTAKEN_TYPES = new Map<string, readonly string[]>([
  ...["Number", "number", "BigInt"].map((name) => [name, NUMBERS] as const),
  ...["Integer", "int"].map((name) => [name, ["Int"]] as const),
  ...["Double", "Decimal", "float"].map((name) => [name, ["Float"]] as const),
  ...["string", "Text"].map((name) => [name, ["String"]] as const),
  ...["boolean", "Bool"].map((name) => [name, ["Boolean"]] as const),
  ...["DateTime", "Dayjs"].map((name) => [name, ["Date"]] as const),
  ...["Id", "ObjectId"].map((name) => [name, ["ID"]] as const),
  ...["Object", "JSON", "any"].map((name) => [name, ["Any"]] as const),
  ...["Array", "Set"].map((name) => [name, ["[Type]"]] as const),
]);
const NEED_NO_IMPORT = ["String", "Boolean", "Date"];

function typesOfField({ type, options, optionSpans }: Field): TypeName[] {
  return options?.of ? [type, { name: options.of, depth: 0, span: optionSpans?.of }] : [type];
}

/** The types of a file's fields, arguments and results. */
export function typesIn({ models, signals, filters }: Outline): TypeName[] {
  const entries = signals.flatMap(({ builder }) => builder?.object.items ?? []);
  return [
    ...models.flatMap(({ builder }) => builder?.object.items ?? []).flatMap(typesOfField),
    ...entries.flatMap(({ returns }) => returns ?? []),
    ...[...entries, ...(filters?.queries?.items ?? [])].flatMap((entry) =>
      entry.arguments.flatMap(({ type }) => type ?? []),
    ),
  ];
}

function mistakenType(project: Project, path: string, outline: Outline, { name, span }: TypeName): Finding[] {
  const meant = MISTAKEN_TYPES.get(name);
  if (!meant || !span || findImport(outline, name) || outline.declarations.some((known) => known.name === name))
    return [];
  // Before 3.0 the framework's `Any` was called `JSON`.
  const valid = predatesRelease3(project) ? meant.map((type) => (type === "Any" ? "JSON" : type)) : meant;
  const [only = "", other] = valid;
  if (only === name) return [];
  const isUsable = other === undefined && (NEED_NO_IMPORT.includes(only) || findImport(outline, only) !== undefined);
  return [
    {
      path,
      range: span,
      message: `${name} is no type of the framework's. Use ${valid.join(" or ")}.`,
      fix: isUsable ? replacementFix(project, path, span, only) : undefined,
    },
  ];
}

export const fieldTypeInvalid: DoctorRule = {
  code: "field-type-invalid",
  level: "error",
  summary: "Every field, argument and result has a type that the framework knows.",
  silencedBy: TS_IGNORE,
  *checkFile({ path, outline }, project) {
    if (outline.classes.length === 0) return;
    for (const type of typesIn(outline)) yield* mistakenType(project, path, outline, type);
    for (const model of outline.models)
      for (const field of model.builder?.object.items ?? []) {
        const { name, span: range } = field.type;
        if (!range) continue;
        const before = (): string => project.text(path)?.slice(field.start, range.start) ?? "";
        if (/^["'`]/.test(name))
          yield { path, range, message: `The type of "${field.name}" is a string, not a class.` };
        else if (name === "Map" && !field.options)
          yield { path, range, message: `The Map "${field.name}" needs the type of its values, as in { of: String }.` };
        else if (
          range.start > model.start &&
          outline.classes.some((known) => known.name === name && known.start >= model.start) &&
          !before().includes("=>")
        )
          yield { path, range, message: `"${field.name}" uses ${name} before that class is defined.` };
      }
  },
};
