import { EFFORTS } from "../../domain/agent/model";
import { Failure } from "../../domain/failure";
import { nearMatches, suggest } from "../../domain/text/near-matches";
import { printable } from "../../domain/text/printable";
import { count } from "../../domain/text/words";
import { diffLines, readDiff } from "./blocks/diff";
import { findingsBlock, listBlock } from "./blocks/messages";
import type { Chat } from "./chat";
import { picker } from "./dialogs";
import { KEY_HELP } from "./keys";
import type { Choice } from "./menu";

export interface Command {
  name: string;
  argument?: string;
  summary: string;
  /** It would change the conversation under a running turn. */
  needsIdle?: boolean;
  /** A text that it returns is shown as a note. */
  run(chat: Chat, argument: string): unknown;
}

function pick<T extends Choice>({ dialogs }: Chat, title: string, choices: T[], first = 0): Promise<T | undefined> {
  return dialogs.ask<T | undefined>((done) => picker(title, choices, first, done), true);
}

async function pickName(
  chat: Chat,
  title: string,
  names: readonly string[],
  current?: string,
): Promise<string | undefined> {
  const choices = names.map((label) => ({ label, detail: label === current ? "current" : undefined }));
  return (await pick(chat, title, choices, names.indexOf(current ?? "")))?.label;
}

function firstSentence(text: string): string {
  return text.trim().split(/(?<=\.)\s|\n/)[0] ?? "";
}

function age(ms: number): string {
  const minutes = Math.max(0, Math.floor(ms / 60_000));
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 1440)}d ago`;
}

function help({ transcript }: Chat): void {
  const usages = COMMANDS.map(({ name, argument = "", summary }) => [`/${name} ${argument}`, summary] as const);
  transcript.present(listBlock("Keys", KEY_HELP));
  transcript.add(listBlock("Commands", usages));
}

async function model(chat: Chat, given: string): Promise<string | undefined> {
  const { agent, view } = chat.link;
  const nameOf = (known?: { provider: string; id: string }): string => `${known?.provider}/${known?.id}`;
  const names = agent.lookups.models().map(nameOf);
  if (!given && names.length === 0) return "No model has a key. Set one and start again, or name a local model.";
  const name = given || (await pickName(chat, "Model", names, nameOf(view.status.info?.model)));
  if (!name) return undefined;
  agent.setModel(name);
  return `The model is ${nameOf(view.status.info?.model)}.`;
}

async function effort(chat: Chat, given: string): Promise<string | undefined> {
  const name = given || (await pickName(chat, "Reasoning effort", EFFORTS, chat.link.view.status.info?.effort));
  if (!name) return undefined;
  const level = EFFORTS.find((known) => known === name);
  if (!level) throw new Failure("effort-unknown", `There is no effort "${name}".`, { next: suggest(name, EFFORTS) });
  chat.link.agent.setEffort(level);
  return `The effort is ${level}.`;
}

async function mcp({ link, transcript }: Chat, name: string): Promise<string | undefined> {
  const { states } = link.agent.mcp;
  if (states.length === 0) return "No MCP server is set up. They are read from .akan/code/mcp.json, here and at home.";
  const servers = states.filter((server) => name === "" || server.name === name);
  const [server] = servers;
  const names = states.map((known) => known.name);
  if (!server)
    throw new Failure("mcp-server-unknown", `There is no MCP server "${name}".`, { next: suggest(name, names) });
  if (name && server.status === "untrusted") return void (await link.offerTrust(server, true));
  const rows = servers.map(({ name: own, status, source, tools, definition, error }) => {
    const next = status === "untrusted" && `/mcp ${own} asks whether to trust it.`;
    const details = [definition, error, next, name && tools.join(", ")].filter(Boolean);
    return [own, [`${status} · ${source} · ${count(tools.length, "tool")}`, ...details].join("\n")] as const;
  });
  return void transcript.present(listBlock("MCP servers", rows));
}

async function resume(chat: Chat, given: string): Promise<string | undefined> {
  const { link, setting } = chat;
  const own = link.view.status.info?.sessionId;
  if (given && own?.startsWith(given)) return "That conversation is the open one.";
  if (given) return void (await chat.open(given));
  const choices = (await link.agent.lookups.conversations())
    .filter(({ id }) => id !== own)
    .map(({ id, name, firstPrompt, updatedAt, messages }) => ({
      id,
      label: name ?? (firstPrompt || id),
      detail: [updatedAt && age(setting.now() - Date.parse(updatedAt)), count(messages, "message"), firstPrompt]
        .filter(Boolean)
        .join(" · "),
    }));
  if (choices.length === 0) return "There is no other stored conversation.";
  const answered = pick(chat, "Resume a conversation", choices);
  chat.drawSoon();
  const chosen = await answered;
  return void (chosen && (await chat.open(chosen.id)));
}

async function doctor({ link, transcript }: Chat): Promise<void> {
  const { diagnostics, status } = await link.agent.lookups.doctor();
  const level = diagnostics.length === 0 ? "success" : status === "failed" ? "error" : "warning";
  transcript.present(findingsBlock(level, `The doctor has ${count(diagnostics.length, "finding")}.`, diagnostics));
}

async function diff({ link, transcript }: Chat): Promise<string | undefined> {
  const text = await link.agent.lookups.diff();
  if (!text) return "This conversation's edits and workflows have changed nothing.";
  return void transcript.present((width) => diffLines(readDiff(text), width));
}

export const COMMANDS: Command[] = [
  { name: "help", summary: "List the keys and commands", run: help },
  { name: "model", argument: "[provider/id]", summary: "Choose the model", run: model },
  { name: "effort", argument: "[level]", summary: "Choose how hard the model reasons", run: effort },
  {
    name: "thinking",
    summary: "Show or hide the model's reasoning",
    run({ transcript }) {
      transcript.toggle("showsThinking");
      return `Reasoning is ${transcript.detail.showsThinking ? "shown" : "hidden"}.`;
    },
  },
  { name: "diff", summary: "Show what this conversation has changed", run: diff },
  {
    name: "undo",
    summary: "Take back the last prompt's changes",
    needsIdle: true,
    run: ({ link }) => link.agent.undo(),
  },
  { name: "doctor", summary: "Check the workspace's conventions", run: doctor },
  {
    name: "compact",
    argument: "[notes]",
    summary: "Summarise the conversation to free context",
    needsIdle: true,
    run: ({ link }, notes) => link.agent.compact(notes || undefined),
  },
  { name: "resume", argument: "[id]", summary: "Go on with a stored conversation", needsIdle: true, run: resume },
  { name: "new", summary: "Start a new conversation", needsIdle: true, run: ({ link }) => link.newConversation() },
  {
    name: "fork",
    argument: "[name]",
    summary: "Go on in a copy of this conversation",
    needsIdle: true,
    async run({ link: { agent } }, name) {
      await agent.fork();
      if (name) await agent.setName(name);
      return "This is now a copy. The original stays as it was.";
    },
  },
  {
    name: "name",
    argument: "[text]",
    summary: "Name this conversation",
    async run({ link }, name) {
      if (name) await link.agent.setName(name);
      const known = link.view.status.info?.name;
      return known ? `This conversation is named "${known}".` : "This conversation has no name. Try /name <text>.";
    },
  },
  {
    name: "tools",
    summary: "List the model's tools",
    run({ link, transcript }) {
      const tools = link.agent.lookups.tools();
      transcript.present(
        listBlock(
          "Tools",
          tools.map(({ name, description }) => [name, firstSentence(description)]),
        ),
      );
    },
  },
  {
    name: "skills",
    summary: "List the skills; /skill:<name> uses one",
    run({ link, transcript }) {
      const skills = link.agent.lookups.skills();
      transcript.present(
        listBlock(
          "Skills",
          skills.map(({ name, description }) => [`/skill:${name}`, description]),
        ),
      );
    },
  },
  { name: "mcp", argument: "[name]", summary: "List the MCP servers, or trust one", run: mcp },
  {
    name: "copy",
    summary: "Copy the last reply",
    run({ link: { view }, screen }) {
      if (view.lastReply === undefined) return "There is no reply yet.";
      screen.copy(printable(view.lastReply));
      return "The last reply was sent to the terminal's clipboard.";
    },
  },
  {
    name: "mouse",
    summary: "Switch the mouse between scrolling and selecting",
    run: ({ screen }) =>
      screen.toggleMouse() ? "The wheel scrolls." : "The mouse selects text. PgUp and PgDn scroll.",
  },
  {
    name: "clear",
    summary: "Clear the screen; the model forgets nothing",
    run: ({ transcript }) => transcript.clear(),
  },
  { name: "abort", summary: "Stop the turn", run: (chat) => chat.stop() },
  { name: "quit", summary: "Leave; also /exit", run: (chat) => chat.quit() },
];

/** The command that a text calls. A text such as `/skill:name` or `/tmp is full` calls none. */
export function commandIn(text: string): { command: Command; argument: string } | undefined {
  const [, word, argument = ""] = /^\/([\p{L}-]+)(?:\s+(.*))?$/su.exec(text) ?? [];
  if (word === undefined) return undefined;
  const command = COMMANDS.find(({ name }) => name === (word === "exit" ? "quit" : word));
  if (command) return { command, argument };
  const near = nearMatches(
    word,
    COMMANDS.map(({ name }) => name),
  ).map((name) => `/${name}`);
  if (argument !== "" && near.length === 0) return undefined;
  throw new Failure("command-unknown", `There is no command /${word}.`, {
    next: near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "/help lists them.",
  });
}
