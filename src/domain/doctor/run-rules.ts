import type { Module, Scope } from "../akan/module";
import type { Failure } from "../failure";
import type { Project, ProjectLayout } from "../project/project";
import { sourceFilesIn } from "../project/source-files";
import { Resolver } from "../symbols/resolver";
import type { Use } from "../symbols/uses";
import { resolveWords } from "../symbols/uses";
import type { Outline, Span } from "../syntax/outline";
import { SyntaxFailure } from "../syntax/source-parser";
import type { Diagnostic, Severity } from "./diagnostic";
import type { DoctorRule, Finding, SourceFile } from "./rule";
import { isSilenced } from "./suppression";

export const SOURCE_INVALID = {
  code: "source-invalid",
  level: "error",
  summary: "Every source file, and every other file that a check needs, is text, within the size limit, and parses.",
} as const;

function toDiagnostic(project: Project, code: string, severity: Severity, finding: Finding): Diagnostic {
  const { path, message, range, repair, fix } = finding;
  return {
    severity,
    code,
    message,
    path,
    ...(range && linesAndColumns(project, path, range)),
    repairActions: repair && [repair],
    fix,
  };
}

/** Lines and columns for a range of a file's text. */
function linesAndColumns(project: ProjectLayout, path: string, { start, end }: Span): Partial<Diagnostic> {
  const [from, to] = [project.positionAt(path, start), project.positionAt(path, end)];
  return { line: from?.line, column: from?.column, endLine: to?.line, endColumn: to?.column };
}

export function failureFinding(path: string, failure: Failure): Finding {
  if (!(failure instanceof SyntaxFailure))
    return { path, message: [failure.message, failure.next].filter(Boolean).join(" ") };
  return { path, message: `The file does not parse: ${failure.reason}`, range: failure.range };
}

export function sourceInvalid(project: Project, path: string, failure: Failure): Diagnostic {
  return toDiagnostic(project, SOURCE_INVALID.code, SOURCE_INVALID.level, failureFinding(path, failure));
}

type Found = [rule: DoctorRule, finding: Finding];

class CheckedFile implements SourceFile {
  private all?: Use[];
  private missing?: Use[];

  constructor(
    readonly path: string,
    readonly scope: Scope,
    readonly module: Module | undefined,
    readonly outline: Outline,
    private readonly resolver: Resolver,
  ) {}

  get uses(): Use[] {
    this.all ??= resolveWords(this.resolver, this.path);
    return this.all;
  }

  get missingUses(): Use[] {
    this.missing ??= this.uses.filter(({ verdict }) => verdict === "missing");
    return this.missing;
  }
}

/** Runs checks, and reports each file that they could not read. */
function diagnose(project: Project, checks: () => Iterable<Found>): Diagnostic[] {
  const { value: found, failures } = project.catchingFailures(() =>
    [...checks()].filter(([rule, finding]) => !isSilenced(project, rule, finding)),
  );
  const unreadable = [...failures.keys()];
  return [
    ...[...failures].map(([path, failure]) => sourceInvalid(project, path, failure)),
    ...found
      .filter(([, { restsOn }]) => !restsOn || !unreadable.some(restsOn))
      .map(([rule, finding]) => toDiagnostic(project, rule.code, finding.level ?? rule.level, finding)),
  ];
}

export function checkWorkspace(project: Project, rules: readonly DoctorRule[]): Diagnostic[] {
  return diagnose(project, function* () {
    project.searchScopes();
    // Read so that a broken tsconfig is reported. Without its `paths`, imports through an alias would go unchecked.
    project.json("tsconfig.json");
    for (const rule of rules) for (const finding of rule.checkWorkspace?.(project) ?? []) yield [rule, finding];
  });
}

/** The rules for the module that a folder is, and for the source files directly in it. */
export function checkFolder(project: Project, rules: readonly DoctorRule[], folder: string): Diagnostic[] {
  return diagnose(project, function* () {
    const scope = project.scopeAt(folder);
    if (!scope) return;
    const module = project.moduleHolding(folder);
    for (const rule of module?.path === folder ? rules : [])
      for (const finding of rule.checkModule?.(module as Module, project) ?? []) yield [rule, finding];
    const fileRules = rules.filter(({ checkFile }) => checkFile);
    const resolver = new Resolver(project);
    for (const path of sourceFilesIn(project, scope, folder)) {
      const outline = project.outline(path);
      if (outline) yield* checkFile(project, fileRules, new CheckedFile(path, scope, module, outline, resolver));
    }
  });
}

function checkFile(project: Project, rules: readonly DoctorRule[], file: SourceFile): Found[] {
  const found: Found[] = [];
  for (const rule of rules) for (const finding of rule.checkFile?.(file, project) ?? []) found.push([rule, finding]);
  return found;
}

/** Unreadable files first and once each, then the findings rule by rule. */
export function inReportOrder(
  found: readonly Diagnostic[],
  rules: readonly DoctorRule[],
  strict: boolean,
): Diagnostic[] {
  const unreadable = new Map(found.filter(({ code }) => code === SOURCE_INVALID.code).map((each) => [each.path, each]));
  const byCode = new Map(rules.map(({ code }): [string, Diagnostic[]] => [code, []]));
  for (const diagnostic of found) byCode.get(diagnostic.code)?.push(diagnostic);
  return [
    ...unreadable.values(),
    ...rules.flatMap(({ code, strictLevel }) =>
      (byCode.get(code) ?? []).map((each) => (strict && strictLevel ? { ...each, severity: strictLevel } : each)),
    ),
  ];
}

/** Runs a few rules on the workspace and on some modules. Nothing is remembered. */
export function runRules(
  project: Project,
  rules: readonly DoctorRule[],
  strict: boolean,
  modules: readonly Module[] = [],
): Diagnostic[] {
  const ofModules = diagnose(project, function* () {
    for (const module of modules)
      for (const rule of rules) for (const finding of rule.checkModule?.(module, project) ?? []) yield [rule, finding];
  });
  return inReportOrder([...checkWorkspace(project, rules), ...ofModules], rules, strict);
}
