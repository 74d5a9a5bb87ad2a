import type { Situation } from "../../../domain/agent/situation";
import type { Host } from "../../ports/host";
import type { PlanMode } from "../plan-mode";
import type { WorkTreeReader } from "./work-tree-reader";

/** Finds out what the model is told with a prompt: the date, the platform, the state of git and plan mode. */
export class SituationReader {
  constructor(
    private readonly workTrees: WorkTreeReader,
    private readonly planMode: PlanMode,
    private readonly host: Host,
  ) {}

  async read(): Promise<Situation> {
    const workTree = await this.workTrees.read();
    return { now: this.host.now(), platform: this.host.platform, workTree, isPlanning: this.planMode.isOn };
  }
}
