import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import type { Lazy } from "../../application/lazy";
import { toolsIn } from "../../application/tools/catalogue";
import { ABSTRACT_TEMPLATE, type Resources } from "../../application/tools/resources";
import { type AkanTool, type Mode, outputText } from "../../application/tools/tool";
import type { ToolCaller } from "../../application/tools/tool-caller";
import { describeError, Failure } from "../../domain/failure";
import { formatBytes, LIMITS } from "../../domain/limits";

const RESOURCE_NOT_FOUND = -32002;
/** How long calls may still finish after the client has closed its end. */
const GRACE_MS = 1500;
const HEARTBEAT_MS = 10_000;
const PROBE_MS = 500;

const INSTRUCTIONS: Record<Mode, string> = {
  readonly: "This server is read-only. Workflows need `akan mcp --mode plan` or `--mode apply`.",
  plan: "Before a hand edit, try plan_workflow, with one batch for a whole feature: it returns the exact diff. Applying needs `akan mcp --mode apply`.",
  apply:
    "To change code, plan the whole feature as one batch with plan_workflow, then call apply_workflow, and finish with run_validation. Edit by hand only what no workflow covers.",
};

/** The use cases load with the first request that needs them, so the handshake is quick. */
export interface McpWorkspace {
  root: string;
  tools: Lazy<ToolCaller>;
  resources: Lazy<Resources>;
}

function listed({ name, description, inputSchema, changes }: AkanTool): Tool {
  const annotations = {
    readOnlyHint: changes === "nothing",
    destructiveHint: changes === "source",
    openWorldHint: false,
  };
  return { name, description, inputSchema: inputSchema as Tool["inputSchema"], annotations };
}

function createServer(
  { root, tools, resources }: McpWorkspace,
  mode: Mode,
  version: string,
  track: <T>(work: Promise<T>) => Promise<T>,
): Server {
  const server = new Server(
    { name: "akan", version },
    {
      capabilities: { tools: {}, resources: {} },
      instructions: `Reads this Akan.js workspace as it is now. Start with get_module_context for each module that you will change; list_modules has the names. ${INSTRUCTIONS[mode]}`,
      // Only elicitation needs a validator, and the default one is slow to build.
      jsonSchemaValidator: {
        getValidator() {
          throw new Error("This server does not elicit input.");
        },
      },
    },
  );
  const masked = async (error: unknown): Promise<string> => (await tools()).maskError(describeError(error), root);
  const rejectMasked = async (error: unknown): Promise<never> => {
    const isUnknown = error instanceof Failure && /-(unknown|not-found)$/.test(error.code);
    // A plain `Error`, since an `McpError` puts its code into its message, and the client would add it a second time.
    const code = isUnknown ? RESOURCE_NOT_FOUND : ErrorCode.InternalError;
    throw Object.assign(new Error(await track(masked(error))), { code });
  };
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: toolsIn(mode).map(listed) }));
  server.setRequestHandler(ListResourcesRequestSchema, async () => ({
    resources: await track(resources().then((known) => known.list())).catch(rejectMasked),
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [ABSTRACT_TEMPLATE] }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    let heartbeat: NodeJS.Timeout | undefined;
    const onProgress = (message: string): void => {
      if (progressToken === undefined) return;
      // A client may time a call out when it hears nothing.
      clearTimeout(heartbeat);
      heartbeat = setTimeout(onProgress, HEARTBEAT_MS, message);
      sendNotification({
        method: "notifications/progress",
        params: { progressToken, progress: ++progress, message },
      }).catch(() => undefined);
    };
    try {
      const output = await track(
        tools().then((caller) => caller.call(mode, params.name, params.arguments ?? {}, { signal, onProgress })),
      );
      return {
        content: [outputText(output), ...(output.more ? [output.more] : [])].map((text) => ({
          type: "text" as const,
          text,
        })),
      };
    } catch (error) {
      return { content: [{ type: "text" as const, text: await track(masked(error)) }], isError: true };
    } finally {
      clearTimeout(heartbeat);
    }
  });
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const output = await track(resources().then((known) => known.read(uri))).catch(rejectMasked);
    const rest = output.more ? [{ uri, mimeType: "text/plain", text: output.more }] : [];
    return { contents: [{ uri, mimeType: output.mimeType, text: outputText(output) }, ...rest] };
  });
  return server;
}

/** Serves until the client closes either stream. */
export async function serveMcp(workspace: McpWorkspace, mode: Mode, version: string): Promise<number> {
  const running = new Set<Promise<unknown>>();
  const track = <T>(work: Promise<T>): Promise<T> => {
    running.add(work);
    // Only a write shows that the client has closed stdout, and JSON allows spaces before the next message.
    const probe = setInterval(() => process.stdout.write(" "), PROBE_MS);
    return work.finally(() => {
      clearInterval(probe);
      running.delete(work);
    });
  };
  const server = createServer(workspace, mode, version, track);
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LIMITS.frameBytes });
  server.onerror = (error) => {
    const isSyntax = error instanceof SyntaxError;
    if (!isSyntax && !error.name.endsWith("ZodError")) return;
    const problem = isSyntax
      ? { code: ErrorCode.ParseError, message: "The line is not JSON. Send one message a line, without headers." }
      : { code: ErrorCode.InvalidRequest, message: "The line is not a JSON-RPC message." };
    void transport.send({ jsonrpc: "2.0", error: problem });
  };
  await server.connect(transport);
  return new Promise((resolve, reject) => {
    // The transport closes by itself only for a frame that is too large.
    server.onclose = () =>
      reject(new Failure("frame-too-large", `A message is past the limit of ${formatBytes(LIMITS.frameBytes)}.`));
    process.stdin.on("end", async () => {
      setTimeout(resolve, GRACE_MS, 0);
      do {
        await Promise.allSettled(running);
        await new Promise(setImmediate);
      } while (running.size > 0);
      resolve(0);
    });
  });
}
