import { Failure } from "../../../domain/failure";
import { LIMITS } from "../../../domain/limits";
import type { Host } from "../../ports/host";
import type { Secrets } from "../../secrets/secrets";
import type { UnreadOutput } from "./unread-output";

/** Ended jobs that are still listed. */
const ENDED_KEPT = 20;

export interface JobState {
  id: number;
  command: string;
  status: "running" | "exited" | "stopped";
  /** Absent for what a command left running with `&`, whose exit code nobody learns. */
  exitCode?: number;
  /** ISO 8601. */
  startedAt: string;
}

/** A program that goes on after its call has returned. */
export interface Running {
  output: UnreadOutput;
  /** Gives the exit code, where there is one. It never rejects. */
  ended: Promise<number | undefined>;
  stop(): void;
  explain(output: string, hasFailed: boolean): string | undefined;
}

/** The background jobs of one agent. They outlive prompts and aborts, and end with the agent. */
export class Jobs {
  private readonly jobs = new Map<number, { state: JobState; running: Running; settled: Promise<void> }>();
  private lastId = 0;

  constructor(
    private readonly secrets: Secrets,
    private readonly host: Host,
  ) {}

  list(): JobState[] {
    return this.secrets.known.value([...this.jobs.values()].map(({ state }) => ({ ...state })));
  }

  /** Ends a job with all that it started. Throws a `Failure` for an unknown id. */
  async stop(id: number): Promise<void> {
    const { state, running, settled } = this.find(id);
    if (state.status !== "running") return;
    state.status = "stopped";
    running.stop();
    // A program that left its process group can hold the output open for ever.
    await this.waitFor(settled, 2000);
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.jobs.keys()].map((id) => this.stop(id)));
  }

  get runningCount(): number {
    return [...this.jobs.values()].filter(({ state }) => state.status === "running").length;
  }

  requireRoom(): void {
    if (this.runningCount >= LIMITS.backgroundJobs)
      throw new Failure("too-many-jobs", `${LIMITS.backgroundJobs} jobs are running, which is the most.`, {
        next: `Stop one first.\n${this.summary()}`,
      });
  }

  add(command: string, running: Running): number {
    const state: JobState = { id: ++this.lastId, command, status: "running", startedAt: this.host.now().toISOString() };
    const settled = running.ended.then((exitCode) => {
      if (state.status === "running") Object.assign(state, { status: "exited", exitCode });
    });
    const ended = [...this.jobs.values()].filter((job) => job.state.status !== "running");
    for (const job of ended.slice(0, -ENDED_KEPT)) this.jobs.delete(job.state.id);
    this.jobs.set(state.id, { state, running, settled });
    return state.id;
  }

  /** Resolves when the job ends, the time is up or the signal aborts. */
  wait(id: number, ms: number, signal: AbortSignal): Promise<void> {
    return this.waitFor(this.find(id).settled, ms, signal);
  }

  /** What the job has printed since the last report, and how it stands. */
  report(id: number): { text: string; isError: boolean } {
    const { state, running } = this.find(id);
    const output = running.output.take(state.status === "running");
    const isError = Boolean(state.exitCode);
    const lines = [output || "(no new output)", `[Job ${id} ${standingOf(state)}]`, running.explain(output, isError)];
    return { text: lines.filter(Boolean).join("\n"), isError };
  }

  summary(): string {
    return this.list().map(describeJob).join("\n") || "There are no jobs.";
  }

  private find(id: number): { state: JobState; running: Running; settled: Promise<void> } {
    const job = this.jobs.get(id);
    if (!job) throw new Failure("job-unknown", `There is no job ${id}.`, { next: this.summary() });
    return job;
  }

  private async waitFor(event: Promise<void>, ms: number, signal?: AbortSignal): Promise<void> {
    const over = new AbortController();
    await Promise.race([event, this.host.sleep(ms, AbortSignal.any([over.signal, ...(signal ? [signal] : [])]))]);
    over.abort();
  }
}

export function describeJob(job: JobState): string {
  return `Job ${job.id} ${standingOf(job)}: ${job.command}`;
}

export function standingOf({ status, exitCode }: JobState): string {
  if (status !== "exited") return status === "running" ? "is running" : "was stopped";
  return exitCode === undefined ? "has ended" : `exited with ${exitCode}`;
}
