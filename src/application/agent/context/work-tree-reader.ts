import type { WorkTree } from "../../../domain/agent/situation";
import type { Lazy } from "../../lazy";
import type { Git } from "../../ports/git";
import type { Host } from "../../ports/host";

const FRESH_MS = 1000;

/** Asks git for the branch and for uncommitted work. A prompt never fails for want of them. */
export class WorkTreeReader {
  private ahead?: { at: number; workTree: Promise<WorkTree | undefined> };

  constructor(
    private readonly git: Lazy<Git>,
    private readonly host: Host,
  ) {}

  /** Starts git now, for a prompt that is about to come, so that it works while the agent is set up. */
  async lookAhead(): Promise<void> {
    const workTree = this.ask(await this.git());
    this.ahead = { at: this.host.now().getTime(), workTree };
  }

  async read(): Promise<WorkTree | undefined> {
    const { ahead } = this;
    this.ahead = undefined;
    return ahead && this.host.now().getTime() - ahead.at < FRESH_MS ? ahead.workTree : this.ask(await this.git());
  }

  private async ask(git: Git): Promise<WorkTree | undefined> {
    try {
      return await git.workTree();
    } catch {
      return undefined;
    }
  }
}
