import { Failure, UsageFailure } from "../../../domain/failure";
import { suggest } from "../../../domain/text/near-matches";
import { count } from "../../../domain/text/words";
import type { AgentLink } from "../agent-link";
import type { AgentQuestions } from "../agent-questions";
import { listBlock } from "../blocks/messages";
import type { Screen } from "../screen";
import type { Transcript } from "../transcript";
import type { ChatCommand } from "./command";

export function mcpCommand(
  link: AgentLink,
  transcript: Transcript,
  questions: AgentQuestions,
  screen: Screen,
): ChatCommand {
  /** Without a name, a login is for the one server that needs it. */
  async function logInOrOut(action: string, given: string | undefined): Promise<string | undefined> {
    const { mcp: servers } = link.agent;
    const waiting = servers.states.filter(({ status }) => status === "needs-login");
    const name = given ?? (action === "login" && waiting.length === 1 ? waiting[0]?.name : undefined);
    if (name === undefined) throw new UsageFailure(`Name the server: /mcp ${action} <name>.`, "/mcp lists them.");
    if (action === "logout")
      return (await servers.logout(name)) ? `Logged out of "${name}".` : `You are not logged in to "${name}".`;
    // The screen breaks a long address over several rows, so it can be neither clicked nor selected whole.
    screen.copy((await servers.login(name)).url);
    return "That address was also sent to the terminal's clipboard.";
  }

  async function mcp(name: string): Promise<string | undefined> {
    const { states } = link.agent.mcp;
    if (states.length === 0)
      return "No MCP server is set up. They are read from .akan/code/mcp.json, here and at home.";
    const [, action, target] = /^(login|logout)(?:\s+(.+))?$/.exec(name) ?? [];
    if (action && !states.some((server) => server.name === name)) return logInOrOut(action, target);
    const servers = states.filter((server) => name === "" || server.name === name);
    const [server] = servers;
    const names = states.map((known) => known.name);
    if (!server)
      throw new Failure("mcp-server-unknown", `There is no MCP server "${name}".`, { next: suggest(name, names) });
    if (name && server.status === "untrusted") return void (await questions.offerTrust(server, true));
    const rows = servers.map(({ name: own, status, source, tools, definition, error }) => {
      const next =
        (status === "untrusted" && `/mcp ${own} asks whether to trust it.`) ||
        (status === "needs-login" && `/mcp login ${own} opens the browser.`);
      const details = [definition, error, next, name && tools.join(", ")].filter(Boolean);
      return [own, [`${status} · ${source} · ${count(tools.length, "tool")}`, ...details].join("\n")] as const;
    });
    return void transcript.present(listBlock("MCP servers", rows));
  }

  return {
    name: "mcp",
    argument: "[login|logout] [name]",
    summary: "List the MCP servers, trust one, or log in",
    run: mcp,
  };
}
