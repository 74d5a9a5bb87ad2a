import type { Situation, WorkTree } from "../../../domain/agent/situation";
import type { Lazy } from "../../lazy";
import type { Git } from "../../ports/git";
import type { Host } from "../../ports/host";
import type { PlanMode } from "../plan-mode";

/** Finds out what the model is told with a prompt: the date, the platform, the state of git and plan mode. */
export class SituationReader {
  constructor(
    private readonly git: Lazy<Git>,
    private readonly planMode: PlanMode,
    private readonly host: Host,
  ) {}

  async read(): Promise<Situation> {
    const workTree = await this.workTree();
    return { now: this.host.now(), platform: this.host.platform, workTree, isPlanning: this.planMode.isOn };
  }

  /** A prompt does not fail for want of this; the model is then told nothing about git. */
  private async workTree(): Promise<WorkTree | undefined> {
    try {
      return await (await this.git()).workTree();
    } catch {
      return undefined;
    }
  }
}
