import type { AgentOptions } from "../../src/application/agent/start-agent";
import { systemHost } from "../../src/main/host";
import type { Overrides } from "./example";
import { memoryWorkspace } from "./memory-workspace";
import { type ModelServerOptions, type Script, startModelServer } from "./model-server";

const cleanups: (() => Promise<void>)[] = [];
afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

/** A scripted model that is closed after the test, which fails if the model refused a request. */
export async function scriptedModel(steps: Script[] = [], options?: ModelServerOptions) {
  const server = await startModelServer(steps, options);
  cleanups.push(async () => {
    await server.close();
    expect(server.rejections).toEqual([]);
  });
  return server;
}

/** A reply that is one tool call. */
export const call = (name: string, args: object | string = {}) => ({ calls: [{ name, args }] });

interface Setup extends AgentOptions, ModelServerOptions {
  files?: Overrides;
  env?: Record<string, string>;
  keyed?: string[];
  ports?: object;
}

/** The example workspace on memfs, with a scripted model. Waits between retries are recorded, and not sat through. */
export async function agentWorkspace(
  steps: Script[],
  { files, env, keyed = ["deepseek"], ports, ...setup }: Setup = {},
) {
  const { otherwise, maxBodyBytes, ...defaults } = setup;
  const model = await scriptedModel(steps, { otherwise, maxBodyBytes });
  const system = systemHost();
  const host = {
    ...system,
    cwd: "/ws",
    homeFolder: "/home/user",
    env: { ...model.env(...keyed), ...env },
    sleep: (ms: number, signal?: AbortSignal) => system.sleep(Math.min(ms, 20), signal),
  };
  const workspace = memoryWorkspace(files, { host, ...ports });

  /** What a new process would start. */
  async function startAgent(options: AgentOptions = {}) {
    const agent = await (await workspace.open()("agent")).execute({ sandbox: false, ...defaults, ...options });
    const events = [];
    agent.subscribe((event) => events.push(event));
    cleanups.push(() => agent.close());
    await agent.start();
    const ofType = (type: string) => events.filter((event) => event.type === type);
    return {
      agent,
      events,
      ofType,
      id: () => agent.state().info.sessionId,
      results: () => ofType("tool_end").map(({ outcome, output }) => [outcome, output]),
      next: (type: string) =>
        new Promise<(typeof events)[number]>((resolve) => {
          agent.subscribe((event) => event.type === type && resolve(event));
        }),
      /** Resolves to the summary of the run. */
      async ask(prompt = "Go.") {
        agent.prompt(prompt);
        await agent.idle();
        return events.at(-1).run;
      },
    };
  }

  const sessionFiles = () =>
    workspace.exists(".akan/code/sessions")
      ? workspace.fs
          .readdirSync("/ws/.akan/code/sessions")
          .map((name) => `.akan/code/sessions/${name}`)
          .filter((path) => path.endsWith(".jsonl"))
      : [];
  return { ...workspace, model, startAgent, sessionFiles };
}

export async function memoryAgent(steps: Script[], setup: Setup = {}) {
  const workspace = await agentWorkspace(steps, setup);
  return { ...workspace, ...(await workspace.startAgent()) };
}

/** Runs each call in a reply of its own, and gives each one's outcome and output. */
export async function runCalls(calls: [string, object | string][], setup: Setup = {}) {
  const run = await memoryAgent([...calls.map(([name, args]) => call(name, args)), "Done."], {
    otherwise: "Done.",
    ...setup,
  });
  await run.ask();
  return run;
}
