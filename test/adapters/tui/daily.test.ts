import { KEYS } from "../../support/headless-terminal";
import { png } from "../../support/images";
import { agentWorkspace, call } from "../../support/memory-agent";
import { heldReply, launchChat, openChat } from "./open-chat";

const { enter, tab, up, ctrl, paste, escape: esc } = KEYS;
const SHIFT_TAB = "\x1b[Z";
const PATH = "apps/nursery/ui/note.ts";
const WRITE = call("write", { path: PATH, content: "export const note = 1;\n" });
const OFFER = "Tab accepts the plan";

describe("plan mode", () => {
  it("is switched by Shift+Tab, shown in the footer, and left with one key that carries the plan out", async () => {
    const chat = await openChat([WRITE, "The plan.", WRITE], {}, { otherwise: "Done." });
    chat.type(SHIFT_TAB);
    expect(await chat.sees("plan mode · ")).not.toContain(OFFER);
    chat.send("go");
    await chat.sees(OFFER);
    expect(chat.workspace.exists(PATH)).toBe(false);
    chat.type(tab);
    expect(await chat.settlesOn("Changed 1 file")).not.toMatch(/plan mode · |Tab accepts/);
    expect(chat.workspace.exists(PATH)).toBe(true);
  });

  it("accepts a Korean plan in Korean", async () => {
    const chat = await openChat(["계획입니다.", "Done."]);
    chat.send("/plan 키 추가");
    await chat.sees(OFFER);
    chat.type(tab);
    await chat.settlesOn("Done.");
    expect(chat.prompts()[1]).toBe("계획대로 진행해 줘.");
  });

  it("takes no key of a message for a yes, and goes on planning", async () => {
    const chat = await openChat(["The plan.", "A better plan."]);
    chat.send("/plan 키 추가");
    await chat.sees(OFFER);
    chat.type(enter, "y", tab, "1번은 빼 줘", enter);
    expect(await chat.settlesOn("A better plan.")).toContain("plan mode · ");
    expect(chat.prompts()).toEqual(["키 추가", "y1번은 빼 줘"]);
  });

  it("offers no plan for a reply that was given before it, or was stopped", async () => {
    const chat = await openChat(["Hello.", { text: "Half of it ", cut: "hang" }]);
    chat.send("hi");
    await chat.settlesOn("Hello.");
    chat.send("/plan");
    expect(await chat.sees("Plan mode is on.")).not.toContain(OFFER);
    chat.send("go");
    await chat.sees("Half of");
    chat.type(ctrl("c"));
    expect(await chat.settlesOn("Stopped.")).not.toContain(OFFER);
    chat.send("/plan");
    expect(await chat.sees("Plan mode is off.")).not.toContain("plan mode · ");
  });
});

describe("/login", () => {
  const KEY = "sk-Made-Up-5f4e3d2c1b0a99887766";

  it.each([
    ["typed", ["/login deepseek\r"], [...KEY, "x", "\x7f"]],
    ["pasted", ["/login\r", "deeps\r"], [paste(`${KEY}\n`)]],
    // xterm and tmux report a shifted letter like this once Shift+Enter is asked for.
    ["typed with reported Shift", ["/login deepseek\r"], [KEY.replace("M", "\x1b[27;2;77~")]],
  ])("hides a key that is %s, and it works at once", async (_, opening, keys) => {
    const chat = await openChat(["Seen."], {}, { keyed: [] });
    for (const chunk of opening) chat.type(chunk);
    await chat.sees("The API key for deepseek");
    chat.type(...keys);
    await chat.sees(`› ${"•".repeat(KEY.length)}\n`);
    expect(chat.cursor().column).toBe(2 + KEY.length);
    chat.type(enter);
    await chat.sees("is stored in");
    chat.type(up, up, ctrl("y"), ctrl("c"));
    chat.send("go");
    await chat.settlesOn("Seen.");
    expect(chat.workspace.model.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(chat.output()).not.toContain(KEY.slice(-12));
  });

  it.each([esc, ctrl("c")])("stores nothing after %j, and keeps no key that followed the command", async (key) => {
    const chat = await openChat([], {}, { keyed: [] });
    chat.send(`/login deepseek ${KEY}`);
    await chat.sees("The API key for deepseek");
    chat.type(KEY, key);
    await chat.loses("The API key");
    chat.type(up);
    expect(await chat.sees("› /login")).not.toContain(KEY);
    for (const name of ["auth.json", "prompts.jsonl"])
      expect(chat.workspace.fs.existsSync(`/home/user/.akan/code/${name}`)).toBe(false);
  });

  it("keeps no key that was cleared from the editor", async () => {
    const chat = await openChat([], {}, { keyed: [] });
    chat.type(`/login deepseek ${KEY}`, ctrl("c"));
    await chat.loses("› /login");
    chat.type(up);
    expect(await chat.sees("› /login")).not.toContain(KEY);
  });
});

describe("/rewind", () => {
  it("goes back to before the chosen prompt, files included, and hands its text back", async () => {
    const chat = await openChat([{ text: "One.", usage: { input: 100_000 } }, WRITE, "Two.", "Three.", "Again."], {
      rows: 40,
    });
    for (const [text, reply] of [
      ["첫째", "One."],
      ["둘째\n줄", "Changed 1 file"],
      ["셋째", "Three."],
    ]) {
      chat.send(text);
      await chat.settlesOn(reply);
    }
    chat.send("/rewind");
    await chat.sees(/❯ 셋째 +0m ago\n +둘째 줄 +0m ago\n +첫째/);
    chat.type(KEYS.down, enter);
    const screen = await chat.loses("Three.");
    expect(screen).toMatch(/› 첫째.*One\..*Restored: apps\/nursery\/ui\/note\.ts.*─\n› 둘째\n {2}줄\n─/s);
    await chat.sees(/ [1-9]\d*% context/);
    expect([screen.includes("Two."), chat.workspace.exists(PATH)]).toEqual([false, false]);
    chat.type(enter);
    await chat.settlesOn("Again.");
    expect(chat.workspace.model.requests.at(-1).messages.map(({ text }) => text)).toEqual(["첫째", "One.", "둘째\n줄"]);
  });

  it("says so where there is no prompt yet", async () => {
    const chat = await openChat();
    chat.send("/rewind");
    await chat.sees("There is no prompt to go back to.");
  });
});

describe("a later run", () => {
  async function afterOneRun() {
    const first = await openChat([], {}, { otherwise: "Noted.", keyed: ["deepseek", "mistral"] });
    first.type("/model mistral\r/effort low\r");
    first.send("첫 번째");
    await first.settlesOn("Noted.");
    first.send("/quit");
    await first.exited;
    return first.workspace;
  }

  it("has the model, the effort and the ↑ history", async () => {
    const chat = launchChat(await afterOneRun());
    await chat.sees(/mistral\/\S+ · low · local/);
    chat.type(up);
    await chat.sees("› 첫 번째");
  });

  it("lists the conversations for a bare --resume, and holds the first prompt for the chosen one", async () => {
    const chat = launchChat(await afterOneRun(), { picksConversation: true, prompt: "두 번째" });
    await chat.sees(/❯ 첫-번째 +0m ago · 2 messages/);
    chat.type(enter);
    await chat.sees(/› 첫 번째.*Noted\..*› 두 번째.*Noted\./s);
  });

  it("starts a new conversation where that list is closed or empty", async () => {
    const chat = launchChat(await afterOneRun(), { picksConversation: true });
    await chat.sees("Resume a conversation");
    chat.type(esc);
    expect(await chat.sees("% context")).not.toContain("Noted.");
    await launchChat(await agentWorkspace([]), { picksConversation: true }).sees(
      "There is no stored conversation yet.",
    );
  });
});

it("moves the context meter during a turn, with the cached share", async () => {
  const held = heldReply("Done.");
  const chat = await openChat([{ ...call("ls"), usage: { input: 20_000, cacheRead: 80_000 } }, held.script]);
  chat.send("go");
  expect(await chat.sees(/[1-9]\d*% context · 80% cached/)).toContain("Esc stops");
  held.release();
});

describe("images", () => {
  it.each(["/home/user/스크린샷\\ 1.png ", "'/home/user/스크린샷 1.png' "])(
    "are attached when dragged as %s",
    async (text) => {
      const chat = await openChat(["Seen."], {}, { keyed: ["anthropic"] });
      chat.workspace.fs.mkdirSync("/home/user", { recursive: true });
      chat.workspace.fs.writeFileSync("/home/user/스크린샷 1.png", png());
      chat.type(paste(text), "이거 봐", enter);
      expect(await chat.settlesOn("Seen.")).toContain("이거 봐\n  ↳ 1 image attached");
      expect(chat.workspace.model.requests[0].raw).toContain(png().toString("base64"));
    },
  );

  it("are said to be missing where a marker is from an earlier run", async () => {
    const chat = await openChat(["Seen."]);
    chat.send("see [image 0a1b2c]");
    await chat.sees("[image 0a1b2c] is not attached.");
  });
});
