import type { Profile } from "../../../domain/agent/profiles";
import type { SearchService } from "../../ports/web";
import type { AgentTool } from "./agent-tool";
import { akanTools, akanVerify } from "./akan-tools";
import { bash } from "./bash";
import { edit, ls, read, write } from "./file-tools";
import { askUser, task } from "./people-tools";
import { find, grep } from "./search-tools";
import { webFetch, webSearch } from "./web-tools";

export interface Abilities {
  profile: Profile;
  canAsk: boolean;
  /** 0 for the agent itself, 1 for its sub-agents, and so on. */
  depth: number;
  search?: SearchService;
  mcpTools: readonly AgentTool[];
}

/** A tool that is not here is neither offered nor callable. */
export function toolsFor({ profile, canAsk, depth, search, mcpTools }: Abilities): AgentTool[] {
  const only = (condition: unknown, ...tools: AgentTool[]): AgentTool[] => (condition ? tools : []);
  return [
    read,
    ...only(profile.writes, write, edit),
    ls,
    grep,
    find,
    ...only(profile.writes, bash),
    ...only(profile.web, webFetch(), ...(search ? [webSearch(search)] : [])),
    ...only(canAsk, askUser),
    ...only(depth < profile.subagents.maxDepth, task),
    akanVerify(profile.writes),
    ...akanTools(profile.writes ? "apply" : "readonly"),
    ...only(profile.mcp, ...mcpTools),
  ];
}
