import { KEYS } from "../../support/headless-terminal";
import { call } from "../../support/memory-agent";
import { heldReply, openChat } from "./open-chat";

const BELL = "\x07";
const ASK = call("ask_user", { questions: [{ question: "어떤 타입?" }] });
const signalsIn = (output: string) => output.split(BELL).length - 1;

async function turnOf(ms: number, env = {}, end?: string) {
  const held = heldReply("Done.");
  const chat = await openChat([held.script], { env });
  chat.send("go");
  await held.asked;
  chat.passTime(ms);
  if (end) chat.type(end);
  else held.release();
  await chat.settlesOn(end ? "Stopped." : "Done.");
  return chat.output();
}

it.each([
  ["a long turn", 10_000, {}, 1],
  ["a short turn", 9000, {}, 0],
  ["a long turn with AKAN_CODE_NOTIFY=off", 10_000, { AKAN_CODE_NOTIFY: "off" }, 0],
])("the end of %s", async (_, ms, env, signals) => {
  expect(signalsIn(await turnOf(ms, env))).toBe(signals);
});

it("stays silent when the user stops a long turn", async () => {
  expect(signalsIn(await turnOf(60_000, {}, KEYS.ctrl("c")))).toBe(0);
});

it.each([
  [{ TERM_PROGRAM: "iTerm.app" }, true],
  [{ TERM: "xterm-kitty" }, true],
  [{ TERM_PROGRAM: "tmux", TERM: "xterm-kitty" }, false],
  [{ TERM_PROGRAM: "WezTerm", AKAN_CODE_NOTIFY: "bell" }, false],
])("%j gets a desktop notification: %s", async (env, notifies) => {
  const output = await turnOf(10_000, env);
  expect([signalsIn(output), output.includes("\x1b]9;akan code has finished")]).toEqual([1, notifies]);
});

it.each(["local", "web"] as const)(
  "rings once for a question in the %s profile, however long it waits",
  async (profile) => {
    const chat = await openChat([ASK, "Done."], { options: { profile } });
    chat.send("go");
    await chat.reads("? 어떤 타입?");
    chat.passTime(60_000);
    chat.send("Int");
    await chat.settlesOn("Done.");
    expect(signalsIn(chat.output())).toBe(1);
  },
);
