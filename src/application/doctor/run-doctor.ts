import { GENERATED_FILE_PATTERNS, VALIDATION_COMMANDS } from "../../domain/akan/conventions";
import { measureFreshness } from "../../domain/akan/freshness";
import { PENDING_CHANGE, WRITE_LOCK } from "../../domain/akan/stored-data";
import { compareFindings, summariseBaseline } from "../../domain/doctor/comparison";
import { type Diagnostic, statusOf } from "../../domain/doctor/diagnostic";
import { type DoctorReport, GENERAL_REPAIRS, type IosReport, repairsFor } from "../../domain/doctor/report";
import type { DoctorRule } from "../../domain/doctor/rule";
import { DOCTOR_RULES } from "../../domain/doctor/rules";
import { mobileRules } from "../../domain/doctor/rules/mobile-appid-placeholder";
import { runRules, sourceInvalid } from "../../domain/doctor/run-rules";
import { attempt, Failure } from "../../domain/failure";
import type { SourceView } from "../../domain/project/file-view";
import { tolerant } from "../../domain/project/tolerant-view";
import { Workspace } from "../../domain/project/workspace";
import type { FileReader } from "../ports/files";
import type { EnvReader } from "../ports/formats";
import type { Locks } from "../ports/locks";
import type { Lazy, WorkspaceReader } from "../project/workspace-reader";

/** The earlier text of each file that has changed; undefined for one that was absent. */
export type EarlierTexts = ReadonlyMap<string, string | undefined>;

export interface DoctorRequest {
  strict?: boolean;
  /** Splits the findings into those that were there with these texts, and new ones. */
  earlier?: EarlierTexts;
  /** With `earlier`: lists the old findings too, and does not just count them. */
  includeBaselineDetails?: boolean;
  extraRules?: readonly DoctorRule[];
}

export class RunDoctor {
  constructor(
    private readonly reader: WorkspaceReader,
    private readonly files: FileReader,
    private readonly locks: Lazy<Locks>,
    private readonly envReader: Lazy<EnvReader>,
  ) {}

  async execute({
    strict = false,
    earlier,
    includeBaselineDetails = false,
    extraRules = [],
  }: DoctorRequest = {}): Promise<DoctorReport> {
    const repoName = await this.reader.startRepoName();
    const view = await this.reader.sourceView();
    const check = (state: SourceView): Diagnostic[] => runRules(state, [...DOCTOR_RULES, ...extraRules], strict);
    const all = [...(await this.interruptedChange()), ...check(view)];
    const past = earlier && rewound(view, earlier);
    // With nothing found now, nothing can be old or new.
    const split =
      past && compareFindings(all.length > 0 ? check(past) : [], all, { before: linesOf(past), after: linesOf(view) });
    const baseline = includeBaselineDetails ? (split?.baseline ?? []) : [];
    const diagnostics = split ? [...split.introduced, ...baseline] : all;
    return {
      schemaVersion: 1,
      repoName: await repoName(),
      root: this.reader.root,
      strict,
      status: statusOf(all),
      diagnostics,
      generatedFiles: GENERATED_FILE_PATTERNS,
      generatedFilesFreshness: measureFreshness(new Workspace(tolerant(view).view)),
      validationCommands: VALIDATION_COMMANDS,
      repairActions: [...GENERAL_REPAIRS, ...repairsFor(diagnostics)],
      ...(split && {
        baselineSummary: summariseBaseline(split.baseline, includeBaselineDetails),
        baselineDiagnostics: baseline,
        workflowDiagnostics: split.introduced,
      }),
    };
  }

  async ios(): Promise<IosReport> {
    const repoName = await (await this.reader.startRepoName())();
    const view = await this.reader.sourceView();
    const text = attempt(() => this.files.read(".env")?.text ?? "");
    const diagnostics =
      text instanceof Failure
        ? [sourceInvalid(view, ".env", text), ...runRules(view, mobileRules(""), false)]
        : runRules(view, mobileRules((await this.envReader()).parse(text).AKAN_PUBLIC_REPO_NAME || repoName), false);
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
            reason: "Any command that writes rolls it back first.",
            safeToRun: true,
          },
        ],
      },
    ];
  }
}

function rewound(view: SourceView, earlier: EarlierTexts): SourceView {
  const fork = view.fork();
  // Removals come first, since a file may have stood where a folder is now.
  for (const [path, text] of earlier) if (text === undefined) fork.set(path, text);
  for (const [path, text] of earlier) if (text !== undefined) fork.set(path, text);
  return fork;
}

function linesOf(view: SourceView): (diagnostic: Diagnostic) => string | undefined {
  return ({ path, line }) =>
    path && line ? view.derive(path, "lines", (text) => text.split("\n"))?.[line - 1]?.trim() : undefined;
}
