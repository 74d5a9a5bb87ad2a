import { Failure } from "../../domain/failure";
import { stringAt } from "../../domain/json";
import { checkInputs } from "../../domain/operations/inputs";
import type { ValidationReport } from "../../domain/operations/reports";
import { loadWorkflow } from "../../domain/operations/workflows";
import { UNREADABLE } from "../../domain/project/file-tree";
import { baseName, childPath, isWithin, parentPath, withHomeExpanded } from "../../domain/project/paths";
import { isDenied } from "../../domain/secrets/denied-paths";
import { earlierTextOf } from "../change/file-contents";
import type { Journal } from "../change/journal";
import type { ReportStore } from "../change/report-store";
import type { Lazy } from "../lazy";
import type { KeptFiles } from "../ports/checkpoints";
import type { FileReader } from "../ports/files";
import type { Git } from "../ports/git";
import type { Host } from "../ports/host";
import type { Projects } from "../project/projects";
import { type EarlierTexts, sourceLinks } from "./earlier-state";

export interface BaselineRequest {
  /** "Before" is the state before this run, or before the apply of this plan. */
  runIdOrPlan?: string;
  /** "Before" is git's HEAD for these files. */
  changedFiles?: readonly string[];
}

export interface RunBaseline {
  workflow: string;
  source: ValidationReport["source"];
  app?: string;
  earlier: EarlierTexts;
}

/** The earlier text of what has changed in one repository and in its submodules. */
async function changesSince(git: Git, ref: string): Promise<Map<string, string | undefined>> {
  const [changed, submodules] = await Promise.all([git.changedSince(ref), git.submodulesAt(ref)]);
  const texts = await git.textsAt(ref, changed);
  for (const [folder, commit] of submodules) {
    if (!texts.has(folder)) continue;
    const inner = await changesSince(git.at(folder), commit).catch((error: unknown) => {
      // A shallow submodule may lack that commit.
      if (!(error instanceof Failure)) throw error;
    });
    if (!inner) continue;
    texts.delete(folder);
    for (const [path, text] of inner) texts.set(childPath(folder, path), text);
  }
  return texts;
}

/** Finds what the files were before a change. */
export class Baselines {
  constructor(
    private readonly files: FileReader,
    private readonly projects: Projects,
    private readonly store: ReportStore,
    private readonly journal: Journal,
    private readonly kept: KeptFiles,
    private readonly host: Host,
    private readonly git: Lazy<Git>,
  ) {}

  async earlierTexts({ runIdOrPlan, changedFiles = [] }: BaselineRequest): Promise<EarlierTexts> {
    const ofRun = runIdOrPlan === undefined ? new Map<string, undefined>() : (await this.ofRun(runIdOrPlan)).earlier;
    const named = changedFiles.map((path) => this.inside(path)).filter((path) => !ofRun.has(path));
    if (named.length === 0) return ofRun;
    // A folder stands for whatever changed in it.
    const changed = [...(await this.since("HEAD"))].filter(
      ([path]) => !ofRun.has(path) && named.some((name) => isWithin(name, path) || isWithin(path, name)),
    );
    return new Map([...ofRun, ...changed]);
  }

  /** The changed files' texts at `ref`. A file whose past is unknown counts as absent, so its findings count as new. */
  async since(ref: string): Promise<EarlierTexts> {
    const git = await this.git();
    const [earlier, project] = await Promise.all([changesSince(git, ref), this.projects.open()]);
    for (const link of sourceLinks(project)) {
      const kind = project.entry(link)?.kind;
      if (kind === "other") continue;
      // A link that has changed may have had another target, so its present target says nothing of its past.
      if (earlier.has(link)) {
        if (kind === "folder") earlier.set(link, undefined);
        continue;
      }
      const target = this.files.realPath(link);
      if (!isWithin("..", target)) continue;
      const there = git.at(kind === "folder" ? target : parentPath(target));
      const [own, other] = await Promise.all([git.repository(), there.repository()]);
      const texts = own === other ? await changesSince(there, ref) : undefined;
      if (!texts) earlier.set(link, undefined);
      else if (kind === "folder") for (const [path, text] of texts) earlier.set(childPath(link, path), text);
      else if (texts.has(baseName(target))) earlier.set(link, texts.get(baseName(target)));
    }
    // Of a secret file, only whether it was there matters.
    return new Map([...earlier].map(([path, text]) => [path, text && isDenied(path) ? UNREADABLE : text]));
  }

  /** The workspace's folder within its repository, as CI services want paths; empty at the top. */
  async pathInRepository(): Promise<string> {
    return (await this.git()).prefix();
  }

  async ofRun(reference: string): Promise<RunBaseline> {
    const { path, data } = this.store.loadRun(reference);
    const workflow = data.workflow ?? data.kind ?? "";
    const isPlan = data.mode === "plan";
    const inputs = (isPlan ? data : data.plan)?.inputs ?? {};
    const runId = isPlan
      ? this.store.appliedRun({ workflow, inputs: checkInputs(await loadWorkflow(workflow), inputs).inputs })
      : ((data.mode === "validate" ? data.source : data)?.runId ?? undefined);
    const changes = this.journal.find(runId ?? "")?.changes ?? [];
    const hasChanged = data.mode !== "dry-run" && Boolean(data.changedFiles?.length);
    if (hasChanged && changes.length === 0) {
      throw new Failure(
        "workflow-validation-source-unsupported",
        `The journal has no earlier state for ${reference}, so old findings cannot be told from new.`,
        {
          next: "Pass its files as changedFiles to doctor_workspace instead.",
        },
      );
    }
    return {
      workflow,
      source: {
        type: isPlan ? "plan" : data.mode === "apply" || data.mode === "dry-run" ? "apply-report" : "run-report",
        path,
        runId,
      },
      app: stringAt(inputs, "app") ?? data.target ?? undefined,
      earlier: new Map(changes.map((change) => [change.path, earlierTextOf(change, this.kept)])),
    };
  }

  private inside(path: string): string {
    const real = this.files.realPath(withHomeExpanded(path, this.host.homeFolder));
    if (isWithin("..", real)) throw new Failure("path-outside", `${path} is outside the workspace.`, { path });
    return real;
  }
}
