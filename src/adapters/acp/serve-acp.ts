import { Readable, Writable } from "node:stream";
import {
  type AgentCapabilities,
  type AuthMethod,
  agent,
  MessageTooLargeError,
  ndJsonStream,
  PROTOCOL_VERSION,
} from "@agentclientprotocol/sdk";
import type { AgentOptions } from "../../application/agent/start-agent";
import { Failure } from "../../domain/failure";
import { formatBytes, LIMITS } from "../../domain/limits";
import { type OpenWorkspace, Sessions } from "./sessions";
import { setConfigOption, settingsOf } from "./settings";

export interface AcpSetting {
  input: Readable;
  output: Writable;
  version: string;
  /** The folder whose sessions are listed where the host names none. */
  cwd: string;
  /** What the command line chose for every session. */
  options: AgentOptions;
  openWorkspace: OpenWorkspace;
}

const CAPABILITIES: AgentCapabilities = {
  loadSession: true,
  promptCapabilities: { image: true, embeddedContext: true },
  mcpCapabilities: { http: true, sse: true },
  sessionCapabilities: { list: {}, resume: {}, close: {}, title: {} },
};

/** The host runs our own command line again in a terminal, with these arguments added. */
const LOGIN: AuthMethod = { type: "terminal", id: "login", name: "Store a model's key", args: ["--login"] };

/** Serves the Agent Client Protocol until the host closes the input. */
export async function serveAcp({ input, output, version, cwd, options, openWorkspace }: AcpSetting): Promise<number> {
  const sessions = new Sessions(openWorkspace, options);
  const connection = agent({ name: "akan-kit" })
    .onRequest("initialize", ({ params }) => {
      sessions.capabilities = params.clientCapabilities ?? {};
      return {
        protocolVersion: PROTOCOL_VERSION,
        agentInfo: { name: "akan-kit", title: "akan code", version },
        agentCapabilities: CAPABILITIES,
        authMethods: sessions.capabilities.auth?.terminal ? [LOGIN] : [],
      };
    })
    .onRequest("session/new", ({ client, params }) => sessions.start(client, params))
    .onRequest("session/load", ({ client, params }) => sessions.start(client, params, true))
    .onRequest("session/resume", ({ client, params }) => sessions.start(client, params))
    .onRequest("session/list", async ({ params }) => ({ sessions: await sessions.list(params.cwd ?? cwd) }))
    .onRequest("session/close", ({ params }) => sessions.close(params.sessionId))
    .onRequest("session/prompt", ({ params: { sessionId, prompt }, signal }) =>
      sessions.use(sessionId, async (session) => {
        const cancel = (): void => session.cancel();
        signal.addEventListener("abort", cancel);
        return { stopReason: await session.prompt(prompt).finally(() => signal.removeEventListener("abort", cancel)) };
      }),
    )
    .onNotification("session/cancel", ({ params }) => sessions.cancel(params.sessionId))
    .onRequest("session/set_config_option", ({ params: { sessionId, configId, value } }) =>
      sessions.use(sessionId, async (session) => {
        await setConfigOption(session.agent, configId, String(value));
        return { configOptions: settingsOf(session.agent).configOptions };
      }),
    )
    .onRequest("session/set_mode", ({ params: { sessionId, modeId } }) =>
      sessions.use(sessionId, (session) => setConfigOption(session.agent, "mode", modeId)),
    )
    .onRequest("session/set_title", ({ params: { sessionId, title } }) =>
      sessions.use(sessionId, async (session) => {
        await session.agent.setName(title);
        return { title: session.agent.state().info.name ?? title };
      }),
    )
    .connect(
      ndJsonStream(Writable.toWeb(output), Readable.toWeb(input) as ReadableStream<Uint8Array>, {
        maxMessageBytes: LIMITS.frameBytes,
      }),
    );
  await connection.closed;
  await sessions.closeAll();
  if (connection.signal.reason instanceof MessageTooLargeError)
    throw new Failure("frame-too-large", `A message is past the limit of ${formatBytes(LIMITS.frameBytes)}.`);
  return 0;
}
