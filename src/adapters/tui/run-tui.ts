import type { AgentOptions, StartAgent } from "../../application/agent/start-agent";
import { Failure } from "../../domain/failure";

export async function runTui(_starter: StartAgent, _options: AgentOptions, _view: object): Promise<number> {
  throw new Failure("full-screen-missing", "The full screen is not built yet. Pass a prompt.");
}
