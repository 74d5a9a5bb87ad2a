import { contextTokens } from "../../domain/agent/compaction";
import { type SessionInfo, WIRE_VERSION } from "../../domain/agent/events";
import { isBound, lastNote, lastOfType, messagesOf } from "../../domain/agent/history";
import type { Effort, LanguageModel } from "../../domain/agent/model";
import type { ModelSettings } from "../../domain/agent/model-settings";
import { resolveModel } from "../../domain/agent/providers/resolve-model";
import { resolveSearchService } from "../../domain/agent/providers/search-service";
import { type Briefing, SUBAGENT_NOTE, systemPrompt } from "../../domain/agent/system-prompt";
import { Failure } from "../../domain/failure";
import { credentialsIn } from "../../domain/secrets/credentials";
import type { AgentPaths } from "./gate/path-access";
import type { Conversation } from "./history/conversation";
import { type Preamble, preambleTokens } from "./loop/step-loop";
import type { AgentServices } from "./services";
import type { AgentTool } from "./tools/agent-tool";
import { type Abilities, toolsFor } from "./tools/toolset";

export interface SessionSetting {
  services: AgentServices;
  briefing: Briefing;
  paths: AgentPaths;
  modelSettings: ModelSettings;
  canAsk: boolean;
}

/** What the agent works with now: its conversation, model, tools and system prompt. */
export class Session {
  abilities: Abilities;
  preamble: Preamble & { tools: AgentTool[] };
  effort?: Effort;
  autoCompactAt?: number;
  private boundTo?: [Conversation, Preamble];

  constructor(
    private readonly setting: SessionSetting,
    public conversation: Conversation,
    /** Why there is none, where there is none. */
    private chosen: LanguageModel | Failure,
  ) {
    const { briefing, canAsk, modelSettings, services } = setting;
    this.abilities = {
      profile: briefing.profile,
      canAsk,
      depth: 0,
      search: resolveSearchService(modelSettings),
      mcpTools: [],
    };
    this.preamble = { system: services.secrets.known.text(systemPrompt(briefing)), tools: toolsFor(this.abilities) };
    this.effort = lastOfType(conversation.entries, "thinking_level_change")?.thinkingLevel;
  }

  get modelProblem(): Failure | undefined {
    return this.chosen instanceof Failure ? this.chosen : undefined;
  }

  get model(): LanguageModel {
    if (this.chosen instanceof Failure) throw this.chosen;
    return this.chosen;
  }

  get info(): SessionInfo {
    const { briefing, services, paths } = this.setting;
    const { name: profile, interaction } = briefing.profile;
    const model = this.modelProblem ? undefined : this.model;
    return {
      sessionId: this.conversation.id,
      wireVersion: WIRE_VERSION,
      cwd: services.files.absolute(paths.boundary),
      profile,
      app: briefing.app,
      model: model && { provider: model.provider, id: model.id, name: model.name },
      tools: this.preamble.tools.map(({ name }) => name),
      contextTokens: model?.contextWindow,
      effort: this.effort,
      autoCompactAt: this.autoCompactAt,
      name: this.conversation.name,
      interaction: { question: interaction, approval: interaction },
    };
  }

  get usedTokens(): number {
    return contextTokens(this.conversation.context, () => preambleTokens(this.preamble));
  }

  chooseModel(name: string): void {
    this.chosen = resolveModel(name, this.setting.modelSettings);
  }

  useMcpTools(mcpTools: AgentTool[]): void {
    this.abilities = { ...this.abilities, mcpTools };
    this.preamble = { ...this.preamble, tools: toolsFor(this.abilities) };
  }

  subagentPrompt(writes: boolean): string {
    const { briefing, services } = this.setting;
    return services.secrets.known.text(
      `${systemPrompt({ ...briefing, profile: { ...briefing.profile, writes } })}\n\n${SUBAGENT_NOTE}`,
    );
  }

  /** So that a later `--resume` allows no more than is allowed now. */
  async recordSettings(): Promise<void> {
    const { profile, app } = this.setting.briefing;
    const last = lastNote(this.conversation.entries, "settings");
    if (last?.profile !== profile.name || last.app !== app)
      await this.conversation.note({ kind: "settings", profile: profile.name, app });
  }

  /** Readies the conversation for a request, and records what a resumed one must have again. */
  async prepare(): Promise<void> {
    const { conversation, preamble, model, effort } = this;
    const { entries } = conversation;
    const { services } = this.setting;
    services.secrets.learn(credentialsIn("apiKey", model.apiKey, false));
    await this.recordSettings();
    const change = lastOfType(entries, "model_change");
    if (change?.provider !== model.provider || change.modelId !== model.id)
      await conversation.record({ type: "model_change", provider: model.provider, modelId: model.id });
    if (effort && effort !== lastOfType(entries, "thinking_level_change")?.thinkingLevel)
      await conversation.record({ type: "thinking_level_change", thinkingLevel: effort });
    const isBoundAlready = this.boundTo?.[0] === conversation && this.boundTo[1] === preamble;
    if (isBoundAlready || (model.api !== "anthropic-messages" && !messagesOf(entries).some(isBound))) return;
    const binding = (await services.hasher()).digest(JSON.stringify(preamble)).slice(0, 16);
    conversation.bind(binding);
    this.boundTo = [conversation, preamble];
  }
}
