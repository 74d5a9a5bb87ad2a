import type { ModuleSummary, ScopeSummary, WorkspaceContext } from "../../../domain/akan/context";
import type {
  EndpointSummary,
  FieldSummary,
  MemberSummary,
  RelationSummary,
} from "../../../domain/akan/module-details";
import { markdownText } from "../../../domain/text/markdown";
import { printable } from "../../../domain/text/printable";

function list(title: string, items: string[] = []): string[] {
  return items.length > 0 ? [`- ${title}:`, ...items.map((item) => `  - ${markdownText(item)}`)] : [];
}

function fieldLine({ name, type, declaredIn, flags, options = {}, inheritedFrom }: FieldSummary): string {
  const notes = [
    inheritedFrom ? `from ${inheritedFrom}` : declaredIn,
    ...flags,
    ...Object.entries(options).map(([key, value]) => `${key}: ${value}`),
  ];
  return `${name}: ${type} (${notes.join(", ")})`;
}

function originNote(inheritedFrom?: string): string {
  return inheritedFrom ? ` (from ${inheritedFrom})` : "";
}

function memberLine({ name, inheritedFrom }: MemberSummary): string {
  return name + originNote(inheritedFrom);
}

function parametersOf(args: EndpointSummary["args"]): string {
  return args
    .map((arg) => `${arg.kind} ${arg.name}${arg.optional ? "?" : ""}${arg.type ? `: ${arg.type}` : ""}`)
    .join(", ");
}

function endpointLine({ name, kind, args, returns, guards, inheritedFrom }: EndpointSummary): string {
  return `${kind === "slice" ? "" : `${kind} `}${name}(${parametersOf(args)})${returns ? `: ${returns}` : ""}; guards: ${guards?.join(", ") || "none named"}${originNote(inheritedFrom)}`;
}

function relationNote({ kind, many }: RelationSummary): string {
  return ` (${kind === "scalar" ? "embedded, " : ""}${many ? "many" : "one"})`;
}

function moduleSection(module: ModuleSummary): string {
  const { abstract, relations } = module;
  const body = abstract.content === undefined ? [] : ["", abstract.content.trim(), ""];
  return [
    `### ${markdownText(`${module.sysName}:${module.name}`)} (${module.kind})`,
    "",
    `- Path: ${markdownText(module.path)}`,
    markdownText(
      `- Abstract: ${abstract.exists ? abstract.path : "missing"}${abstract.error ? ` (${abstract.error})` : ""}`,
    ),
    ...(body.length === 0 && abstract.headings.length > 0
      ? [`- Abstract headings: ${markdownText(abstract.headings.join(", "))}`]
      : body),
    `- Files: ${markdownText(module.files.join(", "))}`,
    ...list("Fields", module.fields?.map(fieldLine)),
    ...list(
      "Enums",
      module.enums?.map(
        ({ name, values, inheritedFrom, importedFrom }) =>
          `${name}: ${values.join(", ")}${originNote(inheritedFrom ?? importedFrom)}`,
      ),
    ),
    ...list(
      "Relations out",
      relations?.out.map((relation) => `${relation.field} → ${relation.module}${relationNote(relation)}`),
    ),
    ...list(
      "Relations in",
      relations?.in.map((relation) => `${relation.module}.${relation.field}${relationNote(relation)}`),
    ),
    ...list(
      "Guards of the generated endpoints",
      Object.entries(module.sliceGuards ?? {}).map(([key, guards]) => `${key}: ${guards.join(", ")}`),
    ),
    ...list("Slices", module.slices?.map(endpointLine)),
    ...list("Endpoints", module.endpoints?.map(endpointLine)),
    ...list(
      "Filters",
      module.filters?.map(
        ({ name, args, inheritedFrom }) => `${name}(${parametersOf(args)})${originNote(inheritedFrom)}`,
      ),
    ),
    ...list(
      "Jobs",
      module.jobs?.map((job) => `${job.kind} ${memberLine(job)}`),
    ),
    ...list("Store actions", module.actions?.map(memberLine)),
    ...list("Error keys", module.errorKeys?.map(memberLine)),
    ...list("Pages", module.pages),
    ...list("Not read", module.problems),
  ].join("\n");
}

export function contextView({
  repoName,
  root,
  packageVersion,
  apps,
  libs,
  pkgs,
  validationCommands,
  problems,
}: WorkspaceContext): string {
  const bullets = (items: string[]): string => items.map((item) => `- ${markdownText(item)}`).join("\n") || "- none";
  const counted = (scopes: ScopeSummary[]): string =>
    bullets(scopes.map(({ name, modules }) => `${name}: ${modules.length} module(s)`));
  const sections = [
    "# Akan Workspace Context",
    [
      bullets([`Repo: ${repoName}`, `Root: ${root}`, `Akan version: ${packageVersion ?? "unknown"}`]),
      ...list("Not read", problems),
    ].join("\n"),
    "## Apps",
    counted(apps),
    "## Libraries",
    counted(libs),
    "## Packages",
    bullets(pkgs.map(({ name, version }) => (version ? `${name} (${version})` : name))),
    "## Modules",
    ...[...apps, ...libs].flatMap(({ modules }) => modules.map(moduleSection)),
    "## Validation",
    validationCommands.map((command) => `- \`${command}\``).join("\n"),
  ];
  return printable(sections.join("\n\n"));
}
