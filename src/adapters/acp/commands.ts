// The slash commands that a host offers. It sends one as an ordinary prompt.
import type { AvailableCommand } from "@agentclientprotocol/sdk";
import type { Agent } from "../../application/agent/agent";
import { describeJob } from "../../application/agent/shell/jobs";
import { jobToStop } from "../../domain/agent/job-command";
import { describeDiagnostic } from "../../domain/doctor/diagnostic";
import { UsageFailure } from "../../domain/failure";
import { count } from "../../domain/text/words";
import { fenced } from "./markdown";

interface Command extends AvailableCommand {
  /** Resolves to Markdown for the user, or to nothing where the agent's events tell the outcome. */
  run(agent: Agent, argument: string): Promise<string | undefined>;
}

const COMMANDS: Command[] = [
  {
    name: "compact",
    description: "Summarise the conversation to free context",
    input: { hint: "what the summary should keep" },
    run: async (agent, notes) => void (await agent.compact(notes || undefined)),
  },
  {
    name: "diff",
    description: "Show what this conversation has changed",
    async run(agent) {
      const diff = await agent.lookups.diff();
      return diff ? fenced(diff, "diff") : "This conversation has changed nothing.";
    },
  },
  { name: "undo", description: "Take back the last prompt's changes", run: async (agent) => void (await agent.undo()) },
  {
    name: "doctor",
    description: "Check the workspace's conventions",
    async run(agent) {
      const { diagnostics } = await agent.lookups.doctor();
      const list = diagnostics.length > 0 ? `\n\n${fenced(diagnostics.map(describeDiagnostic).join("\n"))}` : "";
      return `The doctor has ${count(diagnostics.length, "finding")}.${list}`;
    },
  },
  {
    name: "jobs",
    description: "List the background jobs, or stop one",
    input: { hint: "stop <id>" },
    async run({ jobs }, argument) {
      const id = jobToStop(argument);
      if (id !== undefined) await jobs.stop(id);
      const rows = jobs.list().map(describeJob);
      return rows.length > 0 ? fenced(rows.join("\n")) : "No job has been started.";
    },
  },
  {
    name: "mcp",
    description: "List the MCP servers, or log in to or out of one",
    input: { hint: "login <name> or logout <name>" },
    async run({ mcp }, argument) {
      const [, action, name] = /^(login|logout)\s+(.+)$/.exec(argument) ?? [];
      if (name !== undefined && action === "login") return void (await mcp.login(name));
      if (name !== undefined) return (await mcp.logout(name)) ? "Logged out." : "You were not logged in.";
      if (argument !== "") throw new UsageFailure("/mcp takes nothing, login <name> or logout <name>.");
      const rows = mcp.states.map(({ name: own, status, source, tools, error }) =>
        [own, status, source, count(tools.length, "tool"), error].filter(Boolean).join(" · "),
      );
      return rows.length > 0 ? fenced(rows.join("\n")) : "No MCP server is set up.";
    },
  },
];

/** The skills are among them. The agent itself reads `/skill:name` in a prompt. */
export function availableCommands(agent: Agent): AvailableCommand[] {
  return [
    ...COMMANDS.map(({ name, description, input }) => ({ name, description, input })),
    ...agent.lookups.skills().map(({ name, description }) => ({
      name: `skill:${name}`,
      description,
      input: { hint: "the task" },
    })),
  ];
}

/** The command that a prompt calls, ready to run. */
export function calledCommand(text: string): ((agent: Agent) => Promise<string | undefined>) | undefined {
  const [, word, argument = ""] = /^\/(\w+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  const command = COMMANDS.find(({ name, input }) => name === word && (input || argument === ""));
  return command && ((agent) => command.run(agent, argument));
}
