import { WORKFLOWS_FOLDER } from "../../domain/akan/stored-data";
import { isRunId } from "../../domain/change/change-set";
import { attempt, Failure } from "../../domain/failure";
import { isObject, type JsonObject, stringAt } from "../../domain/json";
import { LIMITS } from "../../domain/limits";
import { planName, subjectOf } from "../../domain/operations/describe";
import type { Plan, RunReport } from "../../domain/operations/reports";
import { baseName, isWithin, withHomeExpanded } from "../../domain/project/paths";
import { suggest } from "../../domain/text/near-matches";
import { slugOf } from "../../domain/text/words";
import type { Files } from "../ports/files";
import type { Hasher, JsonReader } from "../ports/formats";
import type { Host } from "../ports/host";
import type { Secrets } from "../secrets/secrets";
import type { StoredRun } from "./stored-reports";
import { asStoredRun } from "./stored-reports";

type Request = Pick<Plan, "workflow" | "inputs">;

export function runPath(runId: string): string {
  return `${WORKFLOWS_FOLDER}/runs/${runId}.json`;
}

/** Plans and reports under `.akan/workflows/`, with secrets masked. */
export class ReportStore {
  constructor(
    private readonly files: Files,
    private readonly json: JsonReader,
    private readonly hasher: Hasher,
    private readonly secrets: Secrets,
    private readonly host: Host,
  ) {}

  /** Stores a plan where no other plan is, and returns the path. */
  async savePlan(plan: Plan, out?: string): Promise<string> {
    const text = asFile((await this.secrets.resultRedactor()).value(plan));
    const name = `${WORKFLOWS_FOLDER}/plans/${planName(plan.workflow, plan.inputs)}`;
    if (out !== undefined) return this.savePlanAt(this.confine(out), plan, text);
    // Only a plan that can be applied gets the name without a digest.
    const plain = this.confine(`${name}.json`);
    if (plan.status === "passed" && (this.files.create(plain, text) || this.read(plain) === text)) return plain;
    const unique = this.confine(`${name}-${this.hasher.digest(text).slice(0, 10)}.json`);
    this.files.write(unique, text);
    return unique;
  }

  /**
   * Stores a report, and whatever `also` writes, and returns it masked.
   * The change itself is already made, so a disk that refuses costs only a warning.
   */
  async keep<Report extends RunReport>(report: Report, also?: () => unknown): Promise<Report> {
    const masked = (await this.secrets.redactor()).value(report);
    const failure = attempt(() => {
      this.files.write(this.confine(runPath(report.runId)), asFile(masked));
      also?.();
    });
    if (failure)
      masked.diagnostics.push({ severity: "warning", code: "workflow-report-not-stored", message: failure.message });
    return masked;
  }

  /** The record by which the framework's own doctor judges freshness. */
  saveSync(target: string, record: JsonObject): void {
    this.files.write(this.confine(`${WORKFLOWS_FOLDER}/sync/${slugOf(target)}.json`), asFile(record));
  }

  /** A plan or a report, by its path, a plan's name or a run id. */
  load(given: string): { path: string; data: JsonObject } {
    const isPlanName = !/[\\/]/.test(given) && this.files.kindOf(`${WORKFLOWS_FOLDER}/plans/${given}.json`);
    const reference = isPlanName ? `${given}.json` : given;
    const isPath = /[\\/]|\.json$/.test(reference);
    const path = isPath ? this.confine(reference) : this.confine(runPath(isRunId(reference) ? reference : "unknown"));
    const text = this.read(path);
    if (text === undefined) {
      const entries = (isPath ? ["plans"] : ["plans", "runs"]).flatMap((kind) =>
        this.files.list(`${WORKFLOWS_FOLDER}/${kind}`),
      );
      const known = entries.map(({ name }) => (isPath ? name : name.replace(/\.json$/, "")));
      throw new Failure("workflow-run-read-failed", `There is no plan or report "${reference}".`, {
        next: suggest(isPath ? baseName(path) : reference, known.reverse()),
      });
    }
    const data = this.json.parse(path, text);
    if (isObject(data) && data.schemaVersion === 1) return { path, data };
    throw new Failure("workflow-plan-invalid", `${path} is not a plan or report with "schemaVersion": 1.`, { path });
  }

  /** Like `load`, but checks the fields that applying and validating use. */
  loadRun(given: string): { path: string; data: StoredRun } {
    const { path, data } = this.load(given);
    return { path, data: asStoredRun(path, data) };
  }

  markApplied(request: Request, runId: string): void {
    const mark = { schemaVersion: 1, runId, request: this.digest(requestKey(request)) };
    this.files.write(this.appliedPath(request), `${JSON.stringify(mark)}\n`);
  }

  markUndone(runId: string): void {
    const plan = attempt(() => this.loadRun(runId).data.plan);
    if (!plan || plan instanceof Failure) return;
    const request = { workflow: plan.workflow ?? "", inputs: plan.inputs ?? {} };
    if (this.appliedRun(request) === runId) this.files.remove(this.appliedPath(request));
  }

  /**
   * The run that applied this workflow with these inputs.
   * Undefined if it was undone, or a later run had the same `subjectOf`, such as the same field.
   */
  appliedRun(request: Request): string | undefined {
    const path = this.appliedPath(request);
    const mark = attempt(() => this.json.parse(path, this.read(path) ?? "{}"));
    return stringAt(mark, "request") === this.digest(requestKey(request)) ? stringAt(mark, "runId") : undefined;
  }

  private savePlanAt(path: string, plan: Plan, text: string): string {
    if (!path.endsWith(".json"))
      throw new Failure("workflow-input-invalid", `The plan's path must end in .json: ${path}`, { path });
    if (this.files.create(path, text)) return path;
    const { data } = this.load(path);
    if (data.mode !== "plan" || requestKey(data as Request) !== requestKey(plan)) {
      throw new Failure("workflow-plan-exists", `${path} holds something else, and is not overwritten.`, {
        path,
        next: "Choose another path, or leave it out.",
      });
    }
    this.files.write(path, text);
    return path;
  }

  private appliedPath(request: Request): string {
    return this.confine(`${WORKFLOWS_FOLDER}/applied/${this.digest(subjectOf(request))}.json`);
  }

  private digest(text: string): string {
    return this.hasher.digest(text).slice(0, 24);
  }

  private read(path: string): string | undefined {
    return this.files.read(path, LIMITS.frameBytes)?.text;
  }

  private confine(path: string): string {
    const real = this.files.realPath(
      /[\\/]/.test(path) ? withHomeExpanded(path, this.host.homeFolder) : `${WORKFLOWS_FOLDER}/plans/${path}`,
    );
    if (isWithin(WORKFLOWS_FOLDER, real)) return real;
    throw new Failure(
      "workflow-path-outside",
      `${path} is outside ${WORKFLOWS_FOLDER}/, where plans and reports stay.`,
      { path },
    );
  }
}

function asFile(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}

function requestKey({ workflow, inputs }: Request): string {
  return JSON.stringify([workflow, inputs]);
}
