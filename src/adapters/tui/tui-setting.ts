import type { AgentOptions, StartAgent } from "../../application/agent/start-agent";
import type { Environment } from "../../application/ports/processes";
import type { Tty } from "./screen";

/** What the full screen is started with. */
export interface TuiSetting {
  tty: Tty;
  env: Environment;
  hasColour: boolean;
  now(): number;
  starter(): Promise<StartAgent>;
  options: AgentOptions;
  /** The first message. */
  prompt?: string;
  /** Starts with the list of stored conversations. */
  picksConversation?: boolean;
  /** Asks for a key, stores it and leaves. */
  onlyLogsIn?: boolean;
  showsThinking: boolean;
}
