export const PROFILE_NAMES = ["local", "pod", "review", "web"] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

export interface Profile {
  name: ProfileName;
  /** Has `write`, `edit`, `bash` and the Akan tools that change things. */
  writes: boolean;
  web: boolean;
  mcp: boolean;
  /** `writes` asks before each `write` and `edit`. */
  approval: "never" | "writes";
  /** `host` is a store that the embedding program supplies, else memory. */
  store: "file" | "host" | "memory";
  /** `await` holds the turn open for an answer; `suspend` ends it, and the answer opens the next. */
  interaction: "await" | "suspend";
  /** Somebody is expected to be there. */
  canPrompt: boolean;
  /** The prompts come from the machine's own user, who may name an image anywhere on it. */
  isOnUsersMachine: boolean;
  loadsGuides: boolean;
  subagents: { maxDepth: number; maxConcurrent: number; budget: number };
}

/** What the agent, or one of its sub-agents, may do. A sub-agent never has more than its caller. */
export interface Abilities {
  profile: Profile;
  /** A person can be asked a question. */
  canAsk: boolean;
  /** 0 for the agent itself, 1 for its sub-agents, and so on. */
  depth: number;
  /** It cannot write, and may still plan workflows. */
  isPlanning?: boolean;
}

const local: Profile = {
  name: "local",
  writes: true,
  web: true,
  mcp: true,
  approval: "never",
  store: "file",
  interaction: "await",
  canPrompt: true,
  isOnUsersMachine: true,
  loadsGuides: true,
  subagents: { maxDepth: 2, maxConcurrent: 3, budget: 200_000 },
};

export const PROFILES: Readonly<Record<ProfileName, Profile>> = {
  local,
  pod: {
    ...local,
    name: "pod",
    mcp: false,
    store: "host",
    interaction: "suspend",
    canPrompt: false,
    isOnUsersMachine: false,
  },
  review: {
    ...local,
    name: "review",
    writes: false,
    web: false,
    mcp: false,
    store: "memory",
    loadsGuides: false,
    subagents: { maxDepth: 1, maxConcurrent: 4, budget: 120_000 },
  },
  web: { ...local, name: "web", approval: "writes", interaction: "suspend", isOnUsersMachine: false },
};
