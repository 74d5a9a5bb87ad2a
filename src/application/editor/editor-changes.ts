import { actionOf, textChanges } from "../../domain/change/change-set";
import type { Diagnostic, RepairAction } from "../../domain/doctor/diagnostic";
import { fixStep, safeFixSteps } from "../../domain/doctor/fixes";
import { GUIDE_REPAIR } from "../../domain/doctor/rule";
import type { TextEdit } from "../../domain/editing/text-edit";
import { renameRequest } from "../../domain/editor/renaming";
import type { Place } from "../../domain/editor/word";
import { Failure } from "../../domain/failure";
import { repairDictionary } from "../../domain/operations/fixes/dictionary";
import { repairModuleShape } from "../../domain/operations/fixes/module-shape";
import { type PlanStep, planStep } from "../../domain/operations/operation";
import { loadWorkflow } from "../../domain/operations/workflows";
import type { Span } from "../../domain/syntax/outline";
import type { ChangeMaker, ChangeRequest } from "../change/change-maker";
import type { InstallGuides } from "../install/install-guides";
import type { Lazy } from "../lazy";
import type { Differ } from "../ports/formats";
import type { TypeChecker } from "../ports/type-checker";
import type { Buffers } from "../project/buffers";
import type { Secrets } from "../secrets/secrets";
import type { LiveFindings, ShownFinding } from "./live-findings";
import type { Cursor } from "./lookups";
import { wordUnder } from "./lookups";

export interface FileEdits {
  path: string;
  action: "create" | "modify" | "remove";
  /** In the text that the editor shows. */
  edits: TextEdit[];
}

/** A change for the editor to make. Nothing of it has been written. */
export interface ProposedChange {
  files: FileEdits[];
  warnings: Diagnostic[];
}

export interface OfferedFix extends ProposedChange {
  title: string;
  isSafe: boolean;
  findings: ShownFinding[];
}

interface Remedy extends Omit<OfferedFix, keyof ProposedChange> {
  step: PlanStep;
}

/** Offering a fix costs a draft of it, and a selection can hold any number of findings. */
const MOST_FIXES = 20;

function halfTyped(path: string): Failure {
  return new Failure("source-syntax", `${path} does not parse.`, { path, next: "Fix the syntax error first." });
}

/** Drafts fixes and renames over the editor's buffers, with the operations that the command line uses. */
export class EditorChanges {
  constructor(
    private readonly buffers: Buffers,
    private readonly findings: LiveFindings,
    private readonly differ: Differ,
    private readonly secrets: Secrets,
    private readonly maker: Lazy<ChangeMaker>,
    private readonly guides: Lazy<InstallGuides>,
    private readonly types: Lazy<TypeChecker>,
  ) {}

  /** The fixes of the findings that a stretch of a file touches. One that cannot be made now is left out. */
  async fixes(path: string, { start, end }: Span): Promise<OfferedFix[]> {
    const touched = (await this.findings.of(path)).filter((finding) => finding.start <= end && start <= finding.end);
    const offered: OfferedFix[] = [];
    for (const { step, ...remedy } of (await this.remediesFor(touched)).slice(0, MOST_FIXES)) {
      const change = await this.proposeIfPossible({ name: "fix", plan: [step] });
      if (change) offered.push({ ...remedy, ...change });
    }
    return offered;
  }

  /** What `doctor --fix` would do about one file's findings. */
  async safeFixes(path: string): Promise<ProposedChange | undefined> {
    const findings = await this.findings.of(path);
    const repairs = await this.remediesFor(findings.map((finding) => ({ ...finding, fix: undefined })));
    const plan = [...safeFixSteps(findings), ...repairs.map(({ step }) => step)];
    return plan.length > 0 ? this.proposeIfPossible({ name: "fix", plan, keepsGoing: true }) : undefined;
  }

  /** The name that a rename at the cursor would change; undefined where no workflow renames what is there. */
  async renameTarget(cursor: Cursor): Promise<{ place: Place; name: string } | undefined> {
    const project = await this.buffers.current();
    const word = wordUnder(project, this.buffers, cursor);
    if (!word?.link || !renameRequest(project, word.link, "")) return undefined;
    const name = this.buffers.shown({ ...word.nameSpan, path: word.path });
    const isOnName = name.start <= cursor.offset && cursor.offset <= name.end;
    return { place: isOnName ? name : this.buffers.shown(word), name: word.link.symbol.name };
  }

  async rename(cursor: Cursor, typed: string): Promise<ProposedChange | undefined> {
    // An edit at an outdated offset would damage a file, so no watcher is relied on.
    this.buffers.diskChanged();
    this.findings.recheck();
    const project = await this.buffers.current();
    const link = wordUnder(project, this.buffers, cursor)?.link;
    const request = link && renameRequest(project, link, typed);
    if (!request) return undefined;
    const name = link.symbol.name.toLowerCase();
    const unread = this.buffers.paths.find(
      (path) => this.buffers.failureOf(path) && this.buffers.typedText(path)?.toLowerCase().includes(name),
    );
    if (unread) throw halfTyped(unread);
    const plan = [{ operation: await loadWorkflow(request.workflow), inputs: request.inputs }];
    try {
      return await this.propose({ name: "rename", plan });
    } finally {
      // The compiler holds hundreds of megabytes, and an editor stays open for days.
      (await this.types()).stop();
    }
  }

  /** Each fix and each repair once, with the findings that it mends. */
  private async remediesFor(findings: readonly ShownFinding[]): Promise<Remedy[]> {
    const remedies = new Map<string, Remedy>();
    const add = (finding: ShownFinding, title: string, isSafe: boolean, step: PlanStep): void => {
      const key = JSON.stringify([step.operation.name, step.inputs]);
      remedies.set(key, { title, isSafe, step, findings: [...(remedies.get(key)?.findings ?? []), finding] });
    };
    for (const finding of findings) {
      const { fix, repairActions = [] } = finding;
      if (fix) add(finding, fix.title, fix.isSafe, fixStep(fix));
      for (const repair of repairActions) {
        const step = await this.stepOf(repair, finding.path);
        if (step) add(finding, repair.reason.replace(/\.$/, ""), repair.safeToRun, step);
      }
    }
    return [...remedies.values()];
  }

  /** Undefined for a repair that needs another program. */
  private async stepOf({ kind, command }: RepairAction, path: string): Promise<PlanStep | undefined> {
    if (command === GUIDE_REPAIR.command) return (await this.guides()).refreshStale();
    const folder = (await this.buffers.current()).moduleHolding(path)?.path;
    if (folder === undefined || (kind !== "dictionary" && kind !== "module-shape")) return undefined;
    return planStep(kind === "dictionary" ? repairDictionary : repairModuleShape, { folder });
  }

  private async proposeIfPossible(request: ChangeRequest): Promise<ProposedChange | undefined> {
    try {
      const change = await this.propose(request);
      return change.files.length > 0 ? change : undefined;
    } catch (error) {
      if (error instanceof Failure) return undefined;
      throw error;
    }
  }

  private async propose(request: ChangeRequest): Promise<ProposedChange> {
    const maker = await this.maker();
    const { changes, diagnostics, refusal } = await maker.preview(request, await this.buffers.snapshot());
    if (refusal) throw refusal;
    const project = await this.buffers.current();
    const files = textChanges(changes).map((change): FileEdits => {
      const { path, before, after = "" } = change;
      if (this.buffers.failureOf(path)) throw halfTyped(path);
      if (project.text(path) !== before)
        throw new Failure("file-changed", `${path} changed meanwhile.`, { path, next: "Try again." });
      return { path, action: actionOf(change), edits: this.differ.edits(before ?? "", after) };
    });
    // An edit cannot be masked, since the editor would write the mask.
    const { known } = this.secrets;
    const leaking = files.find(({ edits }) => {
      const written = edits.map(({ text }) => text).join("\n");
      return known.text(written) !== written;
    });
    if (leaking)
      throw new Failure("edit-holds-secret", `The edit of ${leaking.path} holds a secret, so it is not sent.`, {
        path: leaking.path,
      });
    return { files, warnings: diagnostics };
  }
}
