import type { ConversationSummary } from "../../../application/agent/history/conversations";
import { count } from "../../../domain/text/words";
import type { AgentLink } from "../agent-link";
import type { DialogStack } from "../dialog-stack";
import { age } from "../text";
import type { ChatCommand } from "./command";

/** Resolves to the id of the chosen conversation. */
export async function pickConversation(
  dialogs: DialogStack,
  conversations: readonly ConversationSummary[],
  now: number,
): Promise<string | undefined> {
  const choices = conversations.map(({ id, name, firstPrompt, updatedAt, messages }) => ({
    id,
    label: name ?? (firstPrompt || id),
    detail: [updatedAt && age(now - Date.parse(updatedAt)), count(messages, "message"), firstPrompt]
      .filter(Boolean)
      .join(" · "),
  }));
  return (await dialogs.pick("Resume a conversation", choices))?.id;
}

/** The commands that shorten, name, copy or leave the conversation. `open` switches to a stored one. */
export function conversationCommands(
  link: AgentLink,
  dialogs: DialogStack,
  open: (id: string) => Promise<void>,
  now: () => number,
): ChatCommand[] {
  async function resume(given: string): Promise<string | undefined> {
    const own = link.info?.sessionId;
    if (given && own?.startsWith(given)) return "That conversation is the open one.";
    if (given) return void (await open(given));
    const others = (await link.agent.lookups.conversations()).filter(({ id }) => id !== own);
    if (others.length === 0) return "There is no other stored conversation.";
    const id = await pickConversation(dialogs, others, now());
    return void (id && (await open(id)));
  }

  return [
    {
      name: "compact",
      argument: "[notes]",
      summary: "Summarise the conversation to free context",
      needsIdle: true,
      run: (notes) => link.agent.compact(notes || undefined),
    },
    { name: "resume", argument: "[id]", summary: "Go on with a stored conversation", needsIdle: true, run: resume },
    {
      name: "new",
      summary: "Start a new conversation",
      needsIdle: true,
      run: () => link.redrawAfter(() => link.agent.newSession()),
    },
    {
      name: "fork",
      argument: "[name]",
      summary: "Go on in a copy of this conversation",
      needsIdle: true,
      async run(name) {
        await link.agent.fork();
        if (name) await link.agent.setName(name);
        return "This is now a copy. The original stays as it was.";
      },
    },
    {
      name: "name",
      argument: "[text]",
      summary: "Name this conversation",
      async run(name) {
        if (name) await link.agent.setName(name);
        const known = link.info?.name;
        return known ? `This conversation is named "${known}".` : "This conversation has no name. Try /name <text>.";
      },
    },
  ];
}
