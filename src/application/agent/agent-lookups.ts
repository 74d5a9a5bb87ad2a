import { type RewindPoint, rewindPoints } from "../../domain/agent/history";
import type { ModelName } from "../../domain/agent/model";
import type { Briefing, Skill } from "../../domain/agent/system-prompt";
import type { DoctorReport } from "../../domain/doctor/report";
import { isWithin } from "../../domain/project/paths";
import type { RunDoctor } from "../doctor/run-doctor";
import type { Lazy } from "../lazy";
import type { ConversationStore } from "../ports/conversation-store";
import type { Search } from "../ports/search";
import type { Projects } from "../project/projects";
import type { Secrets } from "../secrets/secrets";
import type { AgentPaths } from "./gate/path-access";
import { type ConversationSummary, recentConversations } from "./history/conversations";
import type { ModelChoice } from "./model-choice";
import type { PromptUndo } from "./review/undo-prompt";
import type { WholeTexts } from "./review/whole-texts";
import type { Session } from "./session";

const LISTED_FILES = 200_000;

export interface Mention {
  /** What goes after the `@`. */
  name: string;
  kind: "file" | "domain" | "service" | "scalar";
  path: string;
}

/** What a front end may want to show or offer. None of it changes anything. */
export class AgentLookups {
  constructor(
    readonly wholeTexts: WholeTexts,
    private readonly session: Session,
    private readonly choice: ModelChoice,
    private readonly briefing: Briefing,
    private readonly paths: AgentPaths,
    private readonly promptUndo: PromptUndo,
    private readonly projects: Projects,
    private readonly secrets: Secrets,
    private readonly store: Lazy<ConversationStore>,
    private readonly runDoctor: Lazy<RunDoctor>,
    private readonly search: Lazy<Search>,
  ) {}

  models(): ModelName[] {
    return this.choice.available;
  }

  /** For a text of the front end's own that may quote a secret, such as a failure's message. */
  masked(text: string): string {
    return this.secrets.known.text(text);
  }

  skills(): readonly Skill[] {
    return this.briefing.skills;
  }

  tools(): { name: string; description: string }[] {
    return this.session.preamble.tools.map(({ name, description }) => ({ name, description }));
  }

  /** The prompts that `rewind` can go back to, oldest first. */
  rewindPoints(): RewindPoint[] {
    return this.secrets.known.value(rewindPoints(this.session.conversation.entries));
  }

  async conversations(): Promise<ConversationSummary[]> {
    return recentConversations(await this.store(), this.secrets.known);
  }

  /** What the conversation's tools have changed, as a unified diff. */
  diff(): Promise<string> {
    return this.promptUndo.diff(this.session.conversation);
  }

  async doctor(): Promise<DoctorReport> {
    return this.secrets.known.value(await (await this.runDoctor()).execute({ strict: true }));
  }

  /** The modules and files that an `@` can name. */
  async mentions(signal: AbortSignal): Promise<Mention[]> {
    const { paths } = this;
    const modules = this.projects.layout().modules.filter(({ path }) => isWithin(paths.boundary, path));
    const found: Mention[] = modules.map(({ scope, name, kind, path }) => ({
      name: `${scope.name}:${name}`,
      kind,
      path,
    }));
    await (await this.search()).find(
      paths.boundary,
      "*",
      signal,
      (path) => found.push({ name: paths.shown(path), kind: "file", path }) < LISTED_FILES,
    );
    return found;
  }
}
