import { Readable, Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { type ClientCapabilities, client, ndJsonStream } from "@agentclientprotocol/sdk";
import type { scratchAgent } from "./scratch-agent";

type Workspace = Awaited<ReturnType<typeof scratchAgent>>;

interface HostOptions {
  args?: string[];
  capabilities?: ClientCapabilities;
  /** The kind of option to choose for each permission request. Where they run out, the request stays open. */
  permits?: string[];
  /** The replies to forms. */
  fills?: object[];
}

const never = new Promise<never>(() => undefined);

/** Starts `akan code --acp` from the built bin, and drives it with the SDK's client as an editor would. */
export async function acpHost(workspace: Workspace, { args = [], capabilities, permits, fills }: HostOptions = {}) {
  const child = workspace.spawnCode("--acp", ...args);
  const [updates, permissions, forms] = [[], [], []];
  const input = Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>;
  const { agent } = client({ name: "test" })
    .onNotification("session/update", ({ params }) => void updates.push({ ...params.update, of: params.sessionId }))
    .onRequest("session/request_permission", ({ params }) => {
      const wanted = permits?.[permissions.push(params) - 1];
      const optionId = params.options.find(({ kind }) => kind === wanted)?.optionId;
      return optionId ? { outcome: { outcome: "selected", optionId } } : never;
    })
    .onRequest("elicitation/create", ({ params }) => (fills?.[forms.push(params) - 1] as never) ?? never)
    .connect(ndJsonStream(Writable.toWeb(child.stdin), input));
  const initialized = await agent.request("initialize", { protocolVersion: 1, clientCapabilities: capabilities });
  const ofKind = (kind: string) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind);
  const promptIn = (sessionId: string) => async (prompt: string | object[]) => {
    const blocks = typeof prompt === "string" ? [{ type: "text", text: prompt }] : prompt;
    return (await agent.request("session/prompt", { sessionId, prompt: blocks as never })).stopReason;
  };
  return {
    child,
    agent,
    initialized,
    updates,
    permissions,
    forms,
    ofKind,
    textOf: (kind = "agent_message_chunk") =>
      ofKind(kind)
        .map(({ content }) => content.text)
        .join(""),
    /** Each call as the host would show it now. */
    calls: () =>
      ofKind("tool_call").map((call) =>
        Object.assign(
          {},
          call,
          ...ofKind("tool_call_update").filter(({ toolCallId }) => toolCallId === call.toolCallId),
        ),
      ),
    async until(isReached: () => unknown) {
      while (!isReached()) await setTimeout(10);
    },
    async newSession(request: object = {}) {
      const opened = await agent.request("session/new", { cwd: workspace.root, mcpServers: [], ...request });
      return { ...opened, prompt: promptIn(opened.sessionId) };
    },
    async loadSession(sessionId: string) {
      const opened = await agent.request("session/load", { cwd: workspace.root, mcpServers: [], sessionId });
      return { ...opened, prompt: promptIn(sessionId) };
    },
  };
}
