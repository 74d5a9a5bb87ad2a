import { predatesRelease3 } from "../../akan/framework-version";
import { localsOf } from "../../editing/import-removal";
import { replacementFix } from "../../operations/fixes/replace-text";
import type { Project } from "../../project/project";
import { resolveImport } from "../../symbols/imports";
import type { DoctorRule } from "../rule";
import type { Side } from "../sides";
import { sideOf } from "../sides";
import { LINT_IGNORE } from "../suppression";

const SERVER_GENERATED = /^(server|srvkit\/index|lib\/(db|srv|sig|dict|useServer))$/;
const CLIENT_GENERATED = /^(client|(ui|webkit)\/index|lib\/(st|useClient|usePage|[^/]+\/index))$/;
const CLIENT_ENTRIES = /^(ui|webkit|client|store)(\/|$)/;
/** Most imports are of shared code, which these patterns recognise without resolving them. */
const SHARED_SOURCE = /\.constant$|\/cnst$|^akanjs\/(base|constant|common)$/;

function sideOfImport(project: Project, from: string, source: string): Side | undefined {
  if (SHARED_SOURCE.test(source)) return undefined;
  if (/\/env\.server(?!\.type)(\.|$)/.test(source)) return "server";
  const target = resolveImport(project, from, source);
  if (target.kind === "framework")
    return /^server(\/|$)/.test(target.entry) ? "server" : CLIENT_ENTRIES.test(target.entry) ? "client" : undefined;
  if (target.kind === "generated")
    return SERVER_GENERATED.test(target.file) ? "server" : CLIENT_GENERATED.test(target.file) ? "client" : undefined;
  const scope = target.kind === "file" ? project.scopeAt(target.path) : undefined;
  return scope && target.kind === "file" ? sideOf(scope, target.path) : undefined;
}

export const importCrossesBoundary: DoctorRule = {
  code: "import-crosses-boundary",
  level: "error",
  summary:
    "Client code imports no value of the server's, nor server code one of the client's. Shared code imports neither.",
  silencedBy: LINT_IGNORE,
  *checkFile(file, project) {
    const { scope, path, outline } = file;
    const side = sideOf(scope, path);
    for (const statement of side ? outline.imports : []) {
      const { source, sourceSpan: range, names, start } = statement;
      if (statement.isType) continue;
      const reached = sideOfImport(project, path, source);
      if (!reached || reached === side || reached === "shared" || predatesRelease3(project)) continue;
      const locals = localsOf(statement);
      const types = (names?.items ?? []).filter(({ isType }) => isType);
      if (locals.length > 0 && types.length === locals.length) continue;
      const problem = `"${source}" is ${reached} code, and this file ${side === "shared" ? "is loaded by both sides" : `is ${side} code`}.`;
      const isValueUsed = file.uses.some(
        ({ reference: { kind, form, name } }) => kind === "variable" && form !== "type" && locals.includes(name),
      );
      if (isValueUsed || locals.length === 0) {
        yield { path, range, message: `${problem} Only its types may be imported here.` };
        continue;
      }
      const keyword = { start, end: start + "import".length };
      const canBeMarked = types.length === 0 && !(statement.defaultName && locals.length > 1);
      const options = { title: "Write import type", isSafe: true };
      const fix = canBeMarked ? replacementFix(project, path, keyword, "import type", options) : undefined;
      yield { path, range, level: "warning", message: `${problem} No value of it is used, so write import type.`, fix };
    }
  },
};
