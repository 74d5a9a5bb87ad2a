import { type SessionInfo, WIRE_VERSION } from "../../domain/agent/events";
import { lastNote, lastOfType } from "../../domain/agent/history";
import type { Abilities } from "../../domain/agent/profiles";
import { type Briefing, systemPrompt } from "../../domain/agent/system-prompt";
import { credentialsIn } from "../../domain/secrets/credentials";
import { slugOf } from "../../domain/text/words";
import type { Secrets } from "../secrets/secrets";
import type { EventStream } from "./event-stream";
import type { Conversation } from "./history/conversation";
import type { ContextMeter } from "./loop/context-meter";
import type { CurrentPreamble } from "./loop/current-preamble";
import type { Preamble } from "./loop/turn";
import type { ModelChoice } from "./model-choice";
import type { PlanMode } from "./plan-mode";
import { type AgentTool, offeredTools } from "./tools/agent-tool";

const NAME_LENGTH = 40;

/** What the agent works with now: its conversation, tools and system prompt. The `session` event describes it. */
export class Session {
  constructor(
    public conversation: Conversation,
    readonly abilities: Abilities,
    private readonly briefing: Briefing,
    private readonly builtInTools: readonly AgentTool[],
    private readonly choice: ModelChoice,
    private readonly planMode: PlanMode,
    private readonly currentPreamble: CurrentPreamble,
    private readonly meter: ContextMeter,
    private readonly events: EventStream,
    private readonly secrets: Secrets,
    /** Lets the first prompt reuse the start-up search for secrets. True if that prompt was written before start-up. */
    private secretsAreSearched: boolean,
  ) {
    this.setPreamble([], "");
  }

  get preamble(): Preamble {
    return this.currentPreamble.value;
  }

  get info(): SessionInfo {
    const { briefing, choice, conversation } = this;
    const { name: profile, interaction } = briefing.profile;
    const model = choice.usableModel;
    return {
      sessionId: conversation.id,
      wireVersion: WIRE_VERSION,
      cwd: conversation.cwd,
      profile,
      app: briefing.app,
      model: model && { provider: model.provider, id: model.id, name: model.name },
      tools: this.preamble.tools.map(({ name }) => name),
      contextTokens: model?.contextWindow,
      effort: choice.effort,
      autoCompactAt: choice.autoCompactAt,
      name: conversation.name,
      planMode: this.planMode.isOn,
      interaction: { question: interaction, approval: interaction },
    };
  }

  announce(): void {
    this.events.emit({ type: "session", info: this.info });
  }

  announceContext(): void {
    this.meter.report(this.conversation, this.preamble);
  }

  /** `instructions` are what the servers say about their own use. */
  useMcpTools(mcpTools: readonly AgentTool[], instructions = ""): void {
    this.setPreamble(mcpTools, instructions);
    this.announce();
  }

  /** It holds from the next tool call on, also in mid-turn. */
  async setPlanMode(isOn: boolean): Promise<void> {
    this.planMode.isOn = isOn;
    this.announce();
    await this.recordSettings();
  }

  async rename(name: string): Promise<void> {
    await this.conversation.record({ type: "session_info", name });
    this.announce();
  }

  /** A conversation without a name takes one from its first prompt. */
  async nameAfter(prompt: string): Promise<void> {
    if (!this.conversation.name) await this.rename(slugOf(this.secrets.known.text(prompt), NAME_LENGTH) || "untitled");
  }

  async switchTo(next: Conversation, planMode = this.planMode.isOn): Promise<void> {
    await this.conversation.close();
    this.conversation = next;
    this.planMode.isOn = planMode;
    await this.recordSettings();
    this.announce();
  }

  /** Stores the profile, the app and plan mode, so that a later `--resume` allows no more than is allowed now. */
  async recordSettings(): Promise<void> {
    const { profile, app } = this.briefing;
    const planMode = this.planMode.isOn || undefined;
    const last = lastNote(this.conversation.entries, "settings");
    if (last?.profile !== profile.name || last.app !== app || last.planMode !== planMode)
      await this.conversation.note({ kind: "settings", profile: profile.name, app, planMode });
  }

  /** Readies the conversation for a request, and records what a resumed one must have again. */
  async prepare(): Promise<void> {
    if (!this.secretsAreSearched) await this.secrets.redactor();
    this.secretsAreSearched = false;
    const { conversation } = this;
    const { model, effort } = this.choice;
    const { entries } = conversation;
    this.secrets.learn(credentialsIn("apiKey", model.apiKey, false));
    await this.recordSettings();
    const change = lastOfType(entries, "model_change");
    if (change?.provider !== model.provider || change.modelId !== model.id)
      await conversation.record({ type: "model_change", provider: model.provider, modelId: model.id });
    if (effort && effort !== lastOfType(entries, "thinking_level_change")?.thinkingLevel)
      await conversation.record({ type: "thinking_level_change", thinkingLevel: effort });
  }

  private setPreamble(mcpTools: readonly AgentTool[], instructions: string): void {
    const system = [systemPrompt(this.briefing), instructions].filter(Boolean).join("\n\n");
    const tools = offeredTools([...this.builtInTools, ...mcpTools], this.abilities);
    this.currentPreamble.replace({ system: this.secrets.known.text(system), tools });
  }
}
