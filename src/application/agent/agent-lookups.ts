import type { ModelName } from "../../domain/agent/model";
import { availableModels } from "../../domain/agent/providers/resolve-model";
import type { Skill } from "../../domain/agent/system-prompt";
import type { DoctorReport } from "../../domain/doctor/report";
import { isWithin } from "../../domain/project/paths";
import { Workspace } from "../../domain/project/workspace";
import { type ConversationSummary, recentConversations } from "./history/conversations";
import { conversationDiff } from "./review/undo-prompt";
import type { Session, SessionSetting } from "./session";

const LISTED_CONVERSATIONS = 30;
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
    private readonly setting: SessionSetting,
    private readonly session: Session,
  ) {}

  models(): ModelName[] {
    return availableModels(this.setting.modelSettings);
  }

  skills(): readonly Skill[] {
    return this.setting.briefing.skills;
  }

  tools(): { name: string; description: string }[] {
    return this.session.preamble.tools.map(({ name, description }) => ({ name, description }));
  }

  async conversations(): Promise<ConversationSummary[]> {
    const { services } = this.setting;
    return services.secrets.known.value(
      await recentConversations(await services.conversations(), LISTED_CONVERSATIONS),
    );
  }

  /** What the conversation's tools have changed, as a unified diff. */
  diff(): Promise<string> {
    return conversationDiff(this.setting.services, this.session.conversation);
  }

  async doctor(): Promise<DoctorReport> {
    const { use, secrets } = this.setting.services;
    return secrets.known.value(await (await use("doctor")).execute({ strict: true }));
  }

  /** The modules and files that an `@` can name. */
  async mentions(signal: AbortSignal): Promise<Mention[]> {
    const { services, paths } = this.setting;
    const modules = new Workspace(services.reader.fileView()).modules.filter(({ path }) =>
      isWithin(paths.boundary, path),
    );
    const found: Mention[] = modules.map(({ scope, name, kind, path }) => ({
      name: `${scope.name}:${name}`,
      kind,
      path,
    }));
    await (await services.search()).find(
      paths.boundary,
      "*",
      signal,
      (path) => found.push({ name: paths.shown(path), kind: "file", path }) < LISTED_FILES,
    );
    return found;
  }
}
