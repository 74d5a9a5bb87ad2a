import { PassThrough, Writable } from "node:stream";
import { runTui } from "../../../src/adapters/tui/run-tui";
import type { TuiSetting } from "../../../src/adapters/tui/tui-setting";
import { headlessTerminal, KEYS } from "../../support/headless-terminal";
import { agentWorkspace } from "../../support/memory-agent";
import type { Script } from "../../support/model-server";

type Workspace = Awaited<ReturnType<typeof agentWorkspace>>;

interface View extends Partial<TuiSetting> {
  columns?: number;
  rows?: number;
}

const open: (() => Promise<unknown>)[] = [];
afterEach(async () => {
  for (const close of open.splice(0)) await close();
});

/** Starts the full screen on a headless terminal, and does not wait for it. Its clock moves only when told to. */
export function launchChat(workspace: Workspace, { columns = 80, rows = 24, options, ...setting }: View = {}) {
  const terminal = headlessTerminal(columns, rows);
  const stdin = Object.assign(new PassThrough(), {
    isRaw: false,
    setRawMode: (isRaw: boolean) => Object.assign(stdin, { isRaw }),
  });
  const write = (chunk: Buffer, _: string, done: () => void) => {
    terminal.write(String(chunk));
    done();
  };
  const stdout = Object.assign(new Writable({ write }), { columns, rows });
  let now = Date.now();
  const exited = runTui({
    tty: { stdin, stdout },
    env: {},
    hasColour: true,
    showsThinking: false,
    now: () => now,
    starter: () => workspace.open()("agent"),
    options: { isAttended: true, toleratesNoModel: true, ...options },
    ...setting,
  });
  const type = (...chunks: (string | Buffer)[]) => {
    for (const chunk of chunks) stdin.write(chunk);
  };
  open.push(() => {
    stdin.end();
    return exited.catch(() => undefined);
  });
  return {
    ...terminal,
    stdin,
    exited,
    type,
    send: (text: string) => type(text + KEYS.enter),
    /** Waits for a text, and for the turn to end. */
    async settlesOn(text: string | RegExp) {
      await terminal.sees(text);
      return terminal.loses("Esc stops");
    },
    /** Waits for a question, and takes the time to read it. */
    async reads(text: string) {
      const screen = await terminal.sees(text);
      now += 1000;
      return screen;
    },
    passTime(ms: number) {
      now += ms;
    },
    resize(newColumns: number, newRows: number) {
      terminal.emulator.resize(newColumns, newRows);
      Object.assign(stdout, { columns: newColumns, rows: newRows }).emit("resize");
    },
    /** What the user said last, in each request. */
    prompts: () =>
      workspace.model.requests.map(({ messages }) => messages.findLast(({ role }) => role === "user")?.text),
  };
}

export async function openChat(
  steps: Script[] = [],
  view: View = {},
  setup: Parameters<typeof agentWorkspace>[1] = {},
) {
  const workspace = await agentWorkspace(steps, setup);
  const chat = launchChat(workspace, view);
  await chat.sees("% context");
  return { ...chat, workspace };
}

/** A reply that the model holds back until `release` is called. */
export function heldReply(step: Exclude<Script, (...args: never[]) => unknown>) {
  let release = () => {};
  let onAsked = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const asked = new Promise<void>((resolve) => {
    onAsked = resolve;
  });
  const script = async () => {
    onAsked();
    await released;
    return step;
  };
  return { script, asked, release };
}
