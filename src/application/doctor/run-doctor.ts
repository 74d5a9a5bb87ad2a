import { GENERATED_FILE_PATTERNS, isSourceFile, VALIDATION_COMMANDS } from "../../domain/akan/conventions";
import { measureFreshness } from "../../domain/akan/freshness";
import { PENDING_CHANGE, WRITE_LOCK } from "../../domain/akan/stored-data";
import { compareFindings, summariseBaseline } from "../../domain/doctor/comparison";
import { type Diagnostic, statusOf } from "../../domain/doctor/diagnostic";
import { allFindings, checkedFolders, folderFindings } from "../../domain/doctor/findings";
import { type DoctorReport, generalRepairs, type IosReport, repairsFor } from "../../domain/doctor/report";
import { mobileRules } from "../../domain/doctor/rules/mobile-appid-placeholder";
import { runRules, SOURCE_INVALID, sourceInvalid } from "../../domain/doctor/run-rules";
import { attempt, Failure } from "../../domain/failure";
import type { Project } from "../../domain/project/project";
import { linesOf } from "../../domain/text/lines";
import type { Lazy } from "../lazy";
import type { FileReader } from "../ports/files";
import type { EnvReader } from "../ports/formats";
import type { Locks } from "../ports/locks";
import type { MemoCache } from "../project/memo-cache";
import type { Projects } from "../project/projects";
import type { CheckTypes, TypeOrder } from "./check-types";
import { type EarlierTexts, rewound, underEveryName } from "./earlier-state";

export interface DoctorRequest {
  strict?: boolean;
  /** Splits the findings into those that were there with these texts, and new ones. */
  earlier?: EarlierTexts;
  /** With `earlier`: lists the old findings too, and does not just count them. */
  includeBaselineDetails?: boolean;
  /** Adds the compiler's errors. Throws a `Failure` where it cannot run. */
  types?: TypeOrder;
}

/** The most files whose lines are quoted. Nobody reads more, and each costs a read and a search for secrets. */
const QUOTED_FILES = 100;

export class RunDoctor {
  constructor(
    private readonly projects: Projects,
    private readonly cache: MemoCache,
    private readonly files: FileReader,
    private readonly locks: Lazy<Locks>,
    private readonly envReader: Lazy<EnvReader>,
    private readonly checkTypes: Lazy<CheckTypes>,
  ) {}

  async execute({
    strict = false,
    earlier,
    includeBaselineDetails = false,
    types,
  }: DoctorRequest = {}): Promise<DoctorReport> {
    const repoName = await this.projects.startRepoName();
    const project = await this.open();
    const check = (state: Project): Diagnostic[] => allFindings(state, strict);
    const found = [...(await this.interruptedChange()), ...check(project)];
    const generatedFilesFreshness = measureFreshness(project);
    await this.cache.save("findings", project);
    const texts = earlier && underEveryName(project, earlier, this.files);
    const rewoundProject = texts && rewound(project, texts);
    const past = rewoundProject && {
      project: rewoundProject,
      texts,
      lines: { before: sourceLinesOf(rewoundProject), after: sourceLinesOf(project) },
    };
    // With nothing found now, nothing can be old or new.
    const ofRules = past && compareFindings(found.length > 0 ? check(past.project) : [], found, past.lines);
    const typed = types && (await (await this.checkTypes()).execute(project, types, past));
    const all = [...found, ...withoutRepeats(typed?.diagnostics ?? [], found)];
    const split = ofRules && {
      baseline: [...ofRules.baseline, ...withoutRepeats(typed?.baseline ?? [], found)],
      introduced: [...ofRules.introduced, ...withoutRepeats(typed?.introduced ?? [], ofRules.introduced)],
    };
    const baseline = includeBaselineDetails ? (split?.baseline ?? []) : [];
    const diagnostics = split ? [...split.introduced, ...baseline] : all;
    return {
      schemaVersion: 1,
      repoName: await repoName(),
      root: this.projects.root,
      strict,
      status: statusOf(all),
      diagnostics,
      generatedFiles: GENERATED_FILE_PATTERNS,
      generatedFilesFreshness,
      validationCommands: VALIDATION_COMMANDS,
      repairActions: [...generalRepairs(project), ...repairsFor(diagnostics)],
      ...(typed && { notChecked: typed.notChecked }),
      ...(split && {
        baselineSummary: summariseBaseline(split.baseline, includeBaselineDetails),
        baselineDiagnostics: baseline,
        workflowDiagnostics: split.introduced,
      }),
    };
  }

  /** Opens the project with its cached findings. Where many folders are not cached, it checks them on both cores. */
  async open(): Promise<Project> {
    const project = await this.cache.open("findings");
    await this.cache.prepare("findings", project, folderFindings, checkedFolders(project));
    return project;
  }

  /** The texts of the source files that findings point into, unmasked. Those with errors come first. */
  sourcesOf(diagnostics: readonly Diagnostic[]): { path: string; text: string }[] {
    const placed = diagnostics.filter(({ path = "", line }) => line !== undefined && isSourceFile(path));
    const paths = [...placed.filter(({ severity }) => severity === "error"), ...placed].map(({ path = "" }) => path);
    const project = paths.length > 0 ? this.projects.layout() : undefined;
    return [...new Set(paths)].slice(0, QUOTED_FILES).flatMap((path) => {
      const text = project?.text(path);
      return text === undefined ? [] : { path, text };
    });
  }

  async ios(): Promise<IosReport> {
    const repoName = await (await this.projects.startRepoName())();
    const project = await this.projects.open();
    const text = attempt(() => this.files.read(".env")?.text ?? "");
    const diagnostics =
      text instanceof Failure
        ? [sourceInvalid(project, ".env", text), ...runRules(project, mobileRules(""), false)]
        : runRules(project, mobileRules((await this.envReader()).parse(text).AKAN_PUBLIC_REPO_NAME || repoName), false);
    return { schemaVersion: 1, kind: "ios", repoName, status: statusOf(diagnostics), diagnostics };
  }

  private async interruptedChange(): Promise<Diagnostic[]> {
    if (!this.files.kindOf(PENDING_CHANGE) || (await this.locks()).isHeld(WRITE_LOCK)) return [];
    return [
      {
        severity: "error",
        code: "change-interrupted",
        message: "A change was interrupted, so some of its files may be written and others not.",
        path: PENDING_CHANGE,
        repairActions: [
          {
            kind: "generated",
            command: "akan doctor --fix",
            reason: "Any command that writes finishes it or rolls it back first.",
            safeToRun: true,
          },
        ],
      },
    ];
  }
}

/** The compiler's errors, less those on a line, or in a file that does not parse, where a rule has found one. */
function withoutRepeats(typed: readonly Diagnostic[], ofRules: readonly Diagnostic[]): Diagnostic[] {
  const errors = ofRules.filter(({ severity }) => severity === "error");
  const places = new Set(
    errors.map(({ code, path, line }) => (code === SOURCE_INVALID.code ? path : `${path}:${line}`)),
  );
  return typed.filter(({ path, line }) => !places.has(path) && !places.has(`${path}:${line}`));
}

function sourceLinesOf(project: Project): (diagnostic: Diagnostic) => string | undefined {
  const lines = new Map<string, string[]>();
  return ({ path, line }) => {
    if (!path || !line) return undefined;
    if (!lines.has(path)) lines.set(path, linesOf(project.text(path) ?? ""));
    return lines.get(path)?.[line - 1]?.trim();
  };
}
