// Where a module's fields are declared, for an agent that is about to add one.

import { MODULE_SHAPES } from "../../akan/conventions";
import { typeText } from "../../akan/field-types";
import { dictionaryOf } from "../../akan/labels";
import { classNameOf, fieldsOf, modelClass } from "../../akan/model";
import { hasPart, type Module, partFileName, partPath } from "../../akan/module";
import { miscasedEntry } from "../../akan/module-shape";
import type { Diagnostic } from "../../doctor/diagnostic";
import type { JsonObject } from "../../json";
import type { Project } from "../../project/project";
import type { Field, Named, Span } from "../../syntax/outline";
import { SyntaxFailure } from "../../syntax/source-parser";

function indexFiles(module: Module): JsonObject[] {
  const { required, optional, surfaces } = MODULE_SHAPES[module.kind];
  return (["abstract", ...required, ...optional, ...surfaces] as const).map((part) => {
    const expectedFilename = partFileName(module, part);
    const filename = (hasPart(module, part) ? undefined : miscasedEntry(module, part)) ?? expectedFilename;
    const casing = hasPart(module, part) ? "match" : filename === expectedFilename ? "missing" : "mismatch";
    const path = `${module.path}/${filename}`;
    return {
      kind: part.toLowerCase(),
      path,
      expectedPath: partPath(module, part),
      filename,
      expectedFilename,
      present: casing !== "missing",
      casing,
    };
  });
}

export function indexModule(
  project: Project,
  module: Module,
  requested?: string,
): JsonObject & { diagnostics: Diagnostic[] } {
  const [constant, dictionary] = [partPath(module, "constant"), partPath(module, "dictionary")];
  const { failures } = project.catchingFailures(() => [
    fieldsOf(project, module, "model"),
    project.outline(dictionary),
  ]);
  const spanIn = (file: string, { start, end }: Span): JsonObject => {
    return {
      file,
      startLine: project.positionAt(file, start)?.line,
      endLine: project.positionAt(file, end)?.line,
      startOffset: start,
      endOffset: end,
    };
  };
  const listed = (file: string, kind: string, items: (Named | Field)[]): JsonObject[] =>
    items.map((item, order) => ({
      name: item.name,
      kind,
      order,
      typeSummary: "type" in item ? typeText(item.type) : undefined,
      sourceSpan: spanIn(file, item),
    }));
  const input = modelClass(project.outline(constant), module, module.kind === "scalar" ? "full" : "input");
  const light = modelClass(project.outline(constant), module, "light");
  const labels = dictionaryOf(project, module)?.stages.find(({ name }) => name === "model")?.builder;
  const declared = fieldsOf(project, module, "model")
    .fields.filter((found) => found.module === module)
    .map(({ field }) => field.name);
  const has = (items: Named[] | undefined, name: string): boolean => items?.some((item) => item.name === name) ?? false;
  const problem = (code: string, message: string, path: string): Diagnostic => ({
    severity: "error",
    code: `module-index-${code}`,
    message,
    path,
  });
  const lacking = (path: string, part: unknown, code: string, what: string): Diagnostic[] => {
    if (part || failures.has(path)) return [];
    return [
      project.entry(path)
        ? problem(code, `${path} has no ${what}.`, path)
        : problem("file-missing", `${path} does not exist.`, path),
    ];
  };
  return {
    schemaVersion: 1,
    app: module.scope.name,
    module: module.name,
    moduleClassName: classNameOf(module, "full"),
    diagnostics: [
      ...[...failures].map(([path, failure]) =>
        problem(failure instanceof SyntaxFailure ? "typescript-parse-error" : "file-unreadable", failure.message, path),
      ),
      ...lacking(constant, input?.builder, "constant-input-missing", "class to add a field to"),
      ...lacking(dictionary, dictionaryOf(project, module), "dictionary-model-missing", "dictionary"),
    ],
    files: indexFiles(module),
    fieldPresence: [...new Set([...declared, ...(requested ? [requested] : [])])].map((name) => ({
      name,
      requested: name === requested,
      constant: declared.includes(name),
      dictionary: has(labels?.object.items, name),
      lightProjection: has(light?.lightFields?.items, name),
    })),
    constant: input?.builder && {
      path: constant,
      inputClassName: input.name,
      builderName: input.builder.parameter,
      fields: listed(constant, "constant", input.builder.object.items),
      lightProjection: light?.lightFields && {
        className: light.name,
        fields: listed(constant, "lightProjection", light.lightFields.items),
        sourceSpan: spanIn(constant, light.lightFields),
      },
      sourceSpan: spanIn(constant, input),
    },
    dictionary: labels && {
      path: dictionary,
      modelClassName: classNameOf(module, "full"),
      translatorName: labels.parameter,
      fields: listed(dictionary, "dictionary", labels.object.items),
      sourceSpan: spanIn(dictionary, labels.object),
    },
  };
}
