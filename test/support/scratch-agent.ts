import type { ChildProcess } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import type { Overrides } from "./example";
import { scriptedModel } from "./memory-agent";
import type { ModelServerOptions, Script } from "./model-server";
import { SHELL_FLAGS } from "./sandbox";
import { scratchWorkspace } from "./scratch-workspace";

const children: ChildProcess[] = [];
afterEach(() => {
  for (const child of children.splice(0)) child.kill();
});

export const parseLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Resolves once the process is gone; a test that leaves it alive times out. */
export async function ended(pid: number): Promise<true> {
  const isZombie = () => existsSync(`/proc/${pid}/stat`) && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  try {
    while (process.kill(pid, 0) && !isZombie()) await setTimeout(20);
  } catch {
    // There is no such process.
  }
  return true;
}

interface Setup extends ModelServerOptions {
  files?: Overrides;
  env?: Record<string, string>;
  keyed?: string[];
  /** Given to every run. By default they turn the sandbox off where none starts. */
  flags?: string[];
}

/** The example workspace on disk with a scripted model, for running `akan code` from the built bin. */
export async function scratchAgent(
  steps: Script[],
  { files, env: more, keyed = ["deepseek"], flags = SHELL_FLAGS, ...options }: Setup = {},
) {
  const model = await scriptedModel(steps, options);
  const workspace = scratchWorkspace(files);
  const env = { ...model.env(...keyed), ...more };

  function spawnCode(...args: string[]) {
    const child = workspace.start(["code", ...flags, ...args], { env });
    children.push(child);
    child.stdin.on("error", () => undefined);
    return Object.assign(child, { closed: once(child, "close") });
  }

  function rpc(...args: string[]) {
    const child = spawnCode("--rpc", ...args);
    const frames = [];
    const arrivals = new EventEmitter();
    createInterface({ input: child.stdout }).on("line", (line) =>
      arrivals.emit("frame", frames.push(JSON.parse(line))),
    );
    const until = async (find: () => unknown) => {
      while (!find()) {
        const gone = child.closed.then(() => (find() ? undefined : Promise.reject(new Error("The agent has ended."))));
        await Promise.race([once(arrivals, "frame"), gone]);
      }
      return find() as (typeof frames)[number];
    };
    const events = (type?: string) =>
      frames.flatMap(({ event }) => (event && (type ?? event.type) === event.type ? event : []));
    const taken = new Set();
    let lastId = 0;
    const send = (command: object) => {
      const id = String(++lastId);
      child.stdin.write(`${JSON.stringify({ id, command })}\n`);
      return until(() => frames.find((frame) => frame.id === id));
    };
    /** The first event of this type that no earlier call has given. */
    const next = async (type: string) => {
      const event = await until(() => events(type).find((known) => !taken.has(known)));
      taken.add(event);
      return event;
    };
    const ask = async (message = "Go.") => {
      await send({ type: "prompt", message });
      return (await next("idle")).run;
    };
    return { child, frames, events, send, next, ask };
  }

  const folder = `${workspace.root}/.akan/code/sessions`;
  return {
    ...workspace,
    model,
    modelEnv: env,
    rpc,
    spawnCode,
    code: (...args: string[]) => workspace.run(["code", ...flags, ...args], { env }),
    sessions: () =>
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => name.endsWith(".jsonl"))
        .map((name) => ({ id: name.slice(-42, -6), text: readFileSync(`${folder}/${name}`, "utf8") })),
  };
}
