import { contextTokens, preambleText } from "../../domain/agent/compaction";
import { type SessionInfo, WIRE_VERSION } from "../../domain/agent/events";
import { isBound, lastNote, lastOfType, messagesOf } from "../../domain/agent/history";
import type { Abilities } from "../../domain/agent/profiles";
import { type Briefing, systemPrompt } from "../../domain/agent/system-prompt";
import { credentialsIn } from "../../domain/secrets/credentials";
import { slugOf } from "../../domain/text/words";
import type { Lazy } from "../lazy";
import type { Hasher } from "../ports/formats";
import type { Secrets } from "../secrets/secrets";
import type { EventStream } from "./event-stream";
import type { Conversation } from "./history/conversation";
import type { Preamble } from "./loop/turn";
import type { ModelChoice } from "./model-choice";
import { type AgentTool, offeredTools } from "./tools/agent-tool";

const NAME_LENGTH = 40;

/** What the agent works with now: its conversation, tools and system prompt. The `session` event describes it. */
export class Session {
  preamble: Preamble;
  private boundTo?: [Conversation, Preamble];
  private announcedTokens = 0;

  constructor(
    public conversation: Conversation,
    readonly abilities: Abilities,
    private readonly briefing: Briefing,
    private readonly builtInTools: readonly AgentTool[],
    private readonly choice: ModelChoice,
    private readonly events: EventStream,
    private readonly secrets: Secrets,
    private readonly hasher: Lazy<Hasher>,
  ) {
    this.preamble = {
      system: secrets.known.text(systemPrompt(briefing)),
      tools: offeredTools(builtInTools, abilities),
    };
  }

  get info(): SessionInfo {
    const { briefing, choice, conversation } = this;
    const { name: profile, interaction } = briefing.profile;
    const model = choice.problem ? undefined : choice.model;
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
      interaction: { question: interaction, approval: interaction },
    };
  }

  announce(): void {
    this.events.emit({ type: "session", info: this.info });
  }

  announceContext(): void {
    const used = contextTokens(this.conversation.context, this.preamble);
    if (used !== this.announcedTokens) this.events.emit({ type: "context", used, max: this.info.contextTokens });
    this.announcedTokens = used;
  }

  useMcpTools(mcpTools: readonly AgentTool[]): void {
    this.preamble = { ...this.preamble, tools: offeredTools([...this.builtInTools, ...mcpTools], this.abilities) };
    this.announce();
  }

  async rename(name: string): Promise<void> {
    await this.conversation.record({ type: "session_info", name });
    this.announce();
  }

  /** A conversation without a name takes one from its first prompt. */
  async nameAfter(prompt: string): Promise<void> {
    if (!this.conversation.name) await this.rename(slugOf(this.secrets.known.text(prompt), NAME_LENGTH) || "untitled");
  }

  async switchTo(next: Conversation): Promise<void> {
    await this.conversation.close();
    this.conversation = next;
    await this.recordSettings();
    this.announce();
  }

  /** Stores the profile and the app, so that a later `--resume` allows no more than is allowed now. */
  async recordSettings(): Promise<void> {
    const { profile, app } = this.briefing;
    const last = lastNote(this.conversation.entries, "settings");
    if (last?.profile !== profile.name || last.app !== app)
      await this.conversation.note({ kind: "settings", profile: profile.name, app });
  }

  /** Readies the conversation for a request, and records what a resumed one must have again. */
  async prepare(): Promise<void> {
    await this.secrets.redactor();
    const { conversation, preamble } = this;
    const { model, effort } = this.choice;
    const { entries } = conversation;
    this.secrets.learn(credentialsIn("apiKey", model.apiKey, false));
    await this.recordSettings();
    const change = lastOfType(entries, "model_change");
    if (change?.provider !== model.provider || change.modelId !== model.id)
      await conversation.record({ type: "model_change", provider: model.provider, modelId: model.id });
    if (effort && effort !== lastOfType(entries, "thinking_level_change")?.thinkingLevel)
      await conversation.record({ type: "thinking_level_change", thinkingLevel: effort });
    const isBoundAlready = this.boundTo?.[0] === conversation && this.boundTo[1] === preamble;
    if (isBoundAlready || (model.api !== "anthropic-messages" && !messagesOf(entries).some(isBound))) return;
    conversation.bind((await this.hasher()).digest(preambleText(preamble)).slice(0, 16));
    this.boundTo = [conversation, preamble];
  }
}
