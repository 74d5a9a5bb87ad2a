import { KEYS } from "../../support/headless-terminal";
import { agentWorkspace, call } from "../../support/memory-agent";
import { heldReply, launchChat, openChat } from "./open-chat";

const { enter, escape: esc, tab, up, down, left, ctrl, paste } = KEYS;

describe("Korean input", () => {
  it("keeps the syllable that an input method commits together with Enter", async () => {
    const chat = await openChat(["네."]);
    chat.type("댓글 추");
    await chat.sees("› 댓글 추");
    chat.type("가\r");
    await chat.settlesOn("네.");
    expect(chat.prompts()).toEqual(["댓글 추가"]);
  });

  it("joins a syllable whose bytes arrive apart, and keeps one that follows Esc", async () => {
    const chat = await openChat(["네."]);
    chat.type(...[...Buffer.from("한😀")].map((byte) => Buffer.of(byte)), `${esc}글\r`);
    await chat.settlesOn("네.");
    expect(chat.prompts()).toEqual(["한😀글"]);
  });

  it("wraps 60 syllables at 80 columns, with the real cursor at the caret", async () => {
    const chat = await openChat();
    chat.type("가".repeat(60));
    await chat.sees("가".repeat(38));
    expect(chat.lines().slice(20, 22)).toEqual([`› ${"가".repeat(38)}`, `  ${"가".repeat(22)}`]);
    expect(chat.cursor()).toEqual({ row: 21, column: 46 });
    chat.type(left, left);
    await chat.until(() => chat.cursor().column === 42);
  });

  it("wraps them at 5 columns, and survives less", async () => {
    const chat = await openChat(["네."]);
    chat.resize(5, 24);
    chat.type(`${"가".repeat(59)}끝`);
    await chat.sees("끝");
    const { row, column } = chat.cursor();
    expect([chat.lines()[row - 1], chat.lines()[row], column]).toEqual(["  가", "  끝", 4]);
    chat.resize(2, 1);
    chat.resize(80, 24);
    chat.type(enter);
    await chat.settlesOn("네.");
    expect(chat.prompts()).toEqual([`${"가".repeat(59)}끝`]);
  });

  it("keeps the cursor at the caret while a menu is open", async () => {
    const chat = await openChat();
    chat.type("보기 @pla");
    await chat.sees("nursery:plant");
    expect(chat.cursor()).toEqual({ row: 21, column: 11 });
  });
});

describe("the editor", () => {
  it("is painted before the agent is there, and loses no key typed meanwhile", async () => {
    const workspace = await agentWorkspace(["One."]);
    const gate = heldReply("");
    const chat = launchChat(workspace, { starter: () => gate.script().then(() => workspace.open()("agent")) });
    expect(chat.output()).toContain("›");
    chat.type("first\rsecond");
    expect(await chat.sees("› second")).toContain("Queued first");
    gate.release();
    expect(await chat.settlesOn("One.")).toContain("› second");
    expect(chat.prompts()).toEqual(["first"]);
  });

  it("does not send a paste that holds a carriage return, and keeps its tabs", async () => {
    const chat = await openChat(["Seen."]);
    chat.type(paste("all:\r\tmake\r\nend\r"));
    await chat.sees("  end");
    chat.send("why?");
    await chat.settlesOn("Seen.");
    expect(chat.prompts()).toEqual(["all:\n\tmake\nend\nwhy?"]);
  });

  it("folds a long paste, and sends all of it", async () => {
    const text = Array.from({ length: 400 }, (_, at) => `row ${at} $& 값`).join("\n");
    const chat = await openChat(["Seen."]);
    chat.type(paste(text));
    await chat.sees("› [paste #1 +400 lines]");
    chat.type(enter);
    expect(await chat.settlesOn("Seen.")).toContain("… 388 more lines (Ctrl+O)");
    expect(chat.prompts()).toEqual([text]);
  });

  it.each([
    ["Ctrl+J", "\n"],
    ["Ctrl+J in the kitty protocol", "\x1b[106;5u"],
    ["Shift+Enter in the kitty protocol", "\x1b[13;2u"],
    ["Shift+Enter in xterm", "\x1b[27;2;13~"],
    ["Alt+Enter", "\x1b\r"],
    ["a backslash and Enter", "\\\r"],
  ])("makes a new line with %s", async (_, keys) => {
    const chat = await openChat(["Seen."]);
    chat.send(`a${keys}b`);
    await chat.settlesOn("Seen.");
    expect(chat.prompts()).toEqual(["a\nb"]);
  });

  it("goes back through commands and messages, also one that Ctrl+C cleared", async () => {
    const chat = await openChat(["Seen."]);
    chat.send("hello");
    await chat.settlesOn("Seen.");
    chat.send("/thinking");
    chat.type("unsent", ctrl("c"), up);
    await chat.sees("─\n› unsent");
    chat.type(up, up);
    expect(await chat.sees("─\n› hello")).not.toContain("❯");
  });

  it.each(["@plant", "@nplt"])("completes %s to a module, and attaches it", async (typed) => {
    const chat = await openChat(["Seen."]);
    chat.type(typed);
    await chat.sees("❯ nursery:plant  domain module");
    chat.type(tab, enter);
    await chat.settlesOn("Seen.");
    expect(chat.prompts()[0]).toMatch(/^@nursery:plant.*"name":"price"/s);
  });

  it("runs the command that the menu marks", async () => {
    const chat = await openChat();
    chat.type("/t");
    expect(await chat.sees("❯ /thinking")).toContain("List the model's tools");
    chat.type(down, enter);
    expect(await chat.sees("Tools")).toMatch(/^ {2}read +\w/m);
  });
});

describe("during a turn", () => {
  it("queues a message visibly, and sends it after the turn", async () => {
    const held = heldReply(call("ls"));
    const chat = await openChat([held.script, "One.", "Two."]);
    chat.send("first");
    await held.asked;
    chat.send("second");
    await chat.sees("Queued second");
    held.release();
    expect(await chat.settlesOn("Two.")).toMatch(/› first.*One\..*› second.*Two\./s);
    expect(chat.prompts()).toEqual(["first", "first", "second"]);
  });

  it("steers with a second Enter", async () => {
    const held = heldReply(call("ls"));
    const chat = await openChat([held.script, "One."]);
    chat.send("first");
    await held.asked;
    chat.type("second", enter, enter);
    await chat.sees("Steering second");
    held.release();
    await chat.settlesOn("One.");
    expect(chat.prompts()).toEqual(["first", "second"]);
  });

  it("takes queued messages back into the editor", async () => {
    const held = heldReply("One.");
    const chat = await openChat([held.script]);
    chat.send("first");
    await held.asked;
    chat.type("second\rthird\r", up);
    await chat.sees("› second\n  third");
    held.release();
    await chat.settlesOn("One.");
    expect(chat.prompts()).toEqual(["first"]);
  });

  it.each([
    ["Esc", esc],
    ["Esc in the kitty protocol", "\x1b[27u"],
    ["Ctrl+C", ctrl("c")],
    ["Ctrl+C on a Korean layout", "\x1b[12618::99;5u"],
    ["/abort", "/abort\r"],
  ])("stops on %s, keeps what was said, and gives the queue back", async (_, key) => {
    const chat = await openChat([{ text: "Half of it ", cut: "hang" }]);
    chat.send("first");
    await chat.sees("Half of");
    chat.type("second\r", key);
    expect(await chat.settlesOn("Stopped.")).toMatch(/Half of.*─\n› second/s);
  });
});
