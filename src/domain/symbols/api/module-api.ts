// Reads one module's part of the API. It is read again only after something that it rests on has changed.

import { classNameOf, fieldsOf, modelClass } from "../../akan/model";
import type { Module } from "../../akan/module";
import { hasPart, partPath } from "../../akan/module";
import type { DeclaredSignal } from "../../akan/signals";
import { signalsOf } from "../../akan/signals";
import { parentPath } from "../../project/paths";
import type { Project } from "../../project/project";
import { storedQuery } from "../../project/project";
import type { Field, SignalEntry, SignalOptions } from "../../syntax/outline";
import { shortDigest } from "../../text/digest";
import { codeDigest, deepDigest } from "../code-digest";
import { moduleSymbol } from "../declarations";
import { locate } from "../location";
import { lineageOf } from "../scope-names";
import type { ApiField, DeclaredEndpoint, GeneratedGuards, ModuleApi } from "./declared";
import { readGuards, unreadGuard } from "./guards";
import { readFieldType, readType } from "./types";

/** The framework answers 401 where a `.with` value is absent, and these two are absent until the caller signs in. */
const SIGN_IN_VALUES = ["Me", "Self"];
const ROUTE_OPTIONS = ["prefix", "globalPrefix", "path", "method"];
const BOUNDS = ["min", "max", "minlength", "maxlength"];

function boundsOf({ options }: Field): ApiField["bounds"] {
  const bounds = BOUNDS.map((key): [string, number] => [key, Number(options?.[key]?.replaceAll("_", ""))]).filter(
    ([, value]) => Number.isFinite(value),
  );
  return bounds.length > 0 ? Object.fromEntries(bounds) : undefined;
}

function readFields(project: Project, module: Module, part: "model" | "insight"): ApiField[] {
  const { fields } = fieldsOf(project, module, part);
  const light = new Set<string>();
  for (const member of part === "model" ? lineageOf(project, module) : []) {
    const found = modelClass(project.outline(partPath(member, "constant")), member, "light");
    for (const { name } of [...(found?.lightFields?.items ?? []), ...(found?.builder?.object.items ?? [])])
      light.add(name);
    if (!found?.extendsLib) break;
  }
  const byName = new Map<string, ApiField>();
  for (const { field, owner, module: declaring } of fields) {
    const isInput = module.kind === "scalar" || owner.name === classNameOf(declaring, "input");
    byName.set(field.name, {
      name: field.name,
      type: readFieldType(project, declaring, field),
      kind: field.kind,
      declaredIn: owner.name,
      optional: field.optional || field.options?.nullable === "true" || undefined,
      hasDefault: field.options?.default !== undefined || undefined,
      isInput: isInput || byName.get(field.name)?.isInput,
      isLight: light.has(field.name) || undefined,
      bounds: boundsOf(field),
      at: locate(project, partPath(declaring, "constant"), field.start),
    });
  }
  return [...byName.values()];
}

function routeOf(project: Project, path: string, options: SignalOptions | undefined): string | undefined {
  const given = ROUTE_OPTIONS.flatMap((key) => {
    const span = options?.values[key];
    return span ? [`${key}=${codeDigest(project, path, span)}`] : [];
  });
  return given.length > 0 ? shortDigest(given.join()) : undefined;
}

function readEntry(project: Project, path: string, entry: SignalEntry): DeclaredEndpoint {
  const { name, kind, options, returns } = entry;
  const guards = readGuards(project, path, entry.guards ?? [], options?.values.guards ?? entry);
  if (entry.hasUnreadOptions) guards.push(unreadGuard(project, path, options ?? entry));
  const signIn = entry.arguments
    .filter((given) => given.kind === "with" && !given.optional && SIGN_IN_VALUES.includes(given.name))
    .map((given) => given.name);
  const nullable = options?.values.nullable;
  return {
    name,
    kind,
    args: entry.arguments.flatMap(({ name, kind, type, optional }) =>
      type ? [{ name, kind, type: readType(project, path, type), optional }] : [],
    ),
    returns: returns && readType(project, path, returns),
    isNullable: (nullable && project.text(path)?.slice(nullable.start, nullable.end) !== "false") || undefined,
    guards,
    signIn: signIn.length > 0 ? signIn : undefined,
    route: routeOf(project, path, options),
    at: locate(project, path, entry.start),
  };
}

/** An entry of the module's own replaces a lib's of that name. */
function readEntries(project: Project, signals: readonly DeclaredSignal[]): DeclaredEndpoint[] {
  const byName = new Map<string, DeclaredEndpoint>();
  for (const { signal, module } of signals.toReversed())
    for (const entry of signal.builder?.object.items ?? [])
      byName.set(entry.name, readEntry(project, partPath(module, "signal"), entry));
  return [...byName.values()];
}

/** Only the module's own slice class gives these guards. A lib's are not inherited, even for a key that is left out. */
function readGenerated(project: Project, { signal, module }: DeclaredSignal): GeneratedGuards {
  const path = partPath(module, "signal");
  const byKey: GeneratedGuards["byKey"] = {};
  for (const [key, written] of Object.entries(signal.guards ?? {})) {
    const span = signal.guardSpans[key] ?? signal;
    if (written.join() === "undefined") continue;
    const guards = written.join() === "false" ? false : readGuards(project, path, written, span);
    byKey[key] = { guards, at: locate(project, path, span.start) };
  }
  return {
    byKey,
    unread: signal.hasUnreadGuards ? unreadGuard(project, path, signal.options ?? signal) : undefined,
    route: routeOf(project, path, signal.options),
    at: locate(project, path, (signal.options ?? signal).start),
  };
}

function unreadParts(project: Project, module: Module, signals: readonly DeclaredSignal[]): ModuleApi["unread"] {
  const unread = signals.flatMap(({ signal, module: declaring }): ModuleApi["unread"] => {
    const path = partPath(declaring, "signal");
    return (signal.builder?.object.opaque ?? [signal]).map((span) => ({
      what: "endpoints",
      at: locate(project, path, span.start),
      digest: deepDigest(project, path, span),
    }));
  });
  if (module.kind !== "service" && fieldsOf(project, module, "model").isOpen)
    unread.push({ what: "fields", at: locate(project, partPath(module, "constant"), 0) });
  return unread;
}

function readModule(project: Project, module: Module): Omit<ModuleApi, "unreadable"> {
  const [slices = [], endpoints = []] = (["slice", "endpoint"] as const).map((role) =>
    hasPart(module, "signal") ? signalsOf(project, module, role) : [],
  );
  const fields = module.kind === "service" ? [] : readFields(project, module, "model");
  return {
    name: module.name,
    kind: module.kind,
    folder: module.path,
    at: { file: moduleSymbol(module).path, line: 1, column: 1 },
    signalAt: hasPart(module, "signal") ? { file: partPath(module, "signal"), line: 1, column: 1 } : undefined,
    extends: [...new Set(fields.map(({ at }) => parentPath(at.file)))].filter((folder) => folder !== module.path),
    fields,
    insight: module.kind === "domain" ? readFields(project, module, "insight") : [],
    generated: slices[0] && readGenerated(project, slices[0]),
    slices: readEntries(project, slices),
    endpoints: readEntries(project, endpoints),
    unread: unreadParts(project, module, [...slices, ...endpoints]),
  };
}

/** Null for a folder that is no module. */
export const moduleApi = storedQuery("module-api", (project, folder): ModuleApi | null => {
  const module = project.moduleHolding(folder);
  if (module?.path !== folder) return null;
  const { value, failures } = project.catchingFailures(() => readModule(project, module));
  return { ...value, unreadable: [...failures.keys()] };
});
