import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../../support/example";
import { KEYS } from "../../support/headless-terminal";
import { agentWorkspace, call } from "../../support/memory-agent";
import { TEST_KEY } from "../../support/model-server";
import { launchChat, openChat } from "./open-chat";

const { enter, ctrl } = KEYS;
const PATH = "apps/nursery/ui/note.ts";
const WRITE = call("write", { path: PATH, content: "export const note = 1;\n" });

describe("commands", () => {
  it("are all in /help and in the manual", async () => {
    const chat = await openChat([], { rows: 70, columns: 100 });
    chat.send("/help");
    const [screen, manual] = [await chat.sees("Commands"), readFileSync(join(PROJECT, "docs/full-screen.md"), "utf8")];
    const namesIn = (text: string, row: RegExp) => [...new Set([...text.matchAll(row)].map(([, name]) => name))].sort();
    const listed = namesIn(screen.split("Commands")[1], /^ {2}\/(\w+) /gm);
    expect(listed).toContain("quit");
    expect(listed).toEqual(namesIn(manual.split("## Commands")[1], /^\| `\/(\w+)/gm));
  });

  it.each([
    ["/skills", "/skill:akan-debug"],
    ["/doctor", "The doctor has"],
    ["/mcp", "No MCP server is set up."],
    ["/diff", "has changed nothing."],
    ["/undo", "✗ No turn of this conversation has changes left to undo."],
    ["/compact", "✗ There is nothing to compact yet."],
    ["/resume", "There is no other stored conversation."],
    ["/resume nope", "✗"],
    ["/name 키 추가", 'This conversation is named "키 추가".'],
    ["/effort hihg", 'Did you mean "high"?'],
    ["/model nope/x", "✗"],
    [`/effort ${TEST_KEY}`, 'There is no effort "[akan:masked]".'],
    ["/jobs", "No job has been started."],
    ["/jobs stop 7", "✗ There is no job 7."],
    ["/jobs kill", "/jobs stop <id> stops one."],
    ["/hlep", "Did you mean /help?"],
  ])("%s answers without the model", async (command, answer) => {
    const chat = await openChat();
    chat.send(command);
    await chat.sees(answer);
    expect(chat.prompts()).toEqual([]);
  });

  it.each(["/tmp is full", "/api/users fails", "/skill:akan-err explain"])("%s is a message", async (text) => {
    const chat = await openChat(["Seen."]);
    chat.send(text);
    await chat.settlesOn("Seen.");
    expect(chat.prompts()[0]).toContain(text);
  });

  it("/model and /effort are pickers that typing filters", async () => {
    const chat = await openChat(["Seen."], {}, { keyed: ["deepseek", "mistral"] });
    chat.send("/model");
    await chat.sees(/❯ deepseek\/\S+ +current/);
    chat.send("mistral");
    await chat.sees("The model is mistral/");
    chat.type("/effort\rlow\r");
    await chat.sees(/mistral\/\S+ · low · local/);
    chat.send("go");
    await chat.settlesOn("Seen.");
    expect(chat.workspace.model.requests.map(({ provider, last }) => [provider, last])).toEqual([["mistral", "go"]]);
  });

  it("/diff shows the changes and /undo takes them back", async () => {
    const chat = await openChat([WRITE], {}, { otherwise: "Done." });
    chat.send("go");
    await chat.settlesOn("Changed 1 file");
    chat.send("/clear");
    await chat.loses("export const");
    chat.send("/diff");
    await chat.sees("1 + export const note = 1;");
    chat.send("/undo");
    await chat.until(() => !chat.workspace.exists(PATH));
  });

  it("/compact says when it is done, and /copy hands the reply to the terminal", async () => {
    const chat = await openChat(["답.", "A summary."]);
    chat.send("go");
    await chat.settlesOn("답.");
    chat.send("/copy");
    chat.send("/compact");
    await chat.settlesOn("The conversation was compacted.");
    expect(chat.output()).toContain(`\x1b]52;c;${Buffer.from("답.").toString("base64")}\x07`);
  });

  it("a failed /compact says so once", async () => {
    const chat = await openChat(["답.", { status: 400, message: "No summary today." }]);
    chat.send("go");
    await chat.settlesOn("답.");
    chat.send("/compact");
    const screen = await chat.sees(/✗[^✗]*No summary today/);
    expect(screen.split("No summary today")).toHaveLength(2);
  });

  it("/mouse gives the mouse back to the terminal", async () => {
    const chat = await openChat();
    expect(chat.emulator.modes.mouseTrackingMode).toBe("vt200");
    chat.send("/mouse");
    await chat.sees("The mouse selects text.");
    expect(chat.emulator.modes.mouseTrackingMode).toBe("none");
  });

  it("/new is refused during a turn", async () => {
    const chat = await openChat([{ text: "Half of it ", cut: "hang" }]);
    chat.send("go");
    await chat.sees("Half of");
    chat.send("/new");
    await chat.sees("/new cannot run during a turn.");
  });
});

describe("conversations", () => {
  it("/new starts afresh, and /resume brings back calls, diffs and history, each once", async () => {
    const chat = await openChat([WRITE, "Written."], { rows: 40 }, { otherwise: "Again." });
    chat.send("메모 추가");
    await chat.settlesOn("Changed 1 file");
    chat.send("/new");
    expect(await chat.loses("Written.")).toContain("0% context · ↑0 ↓0");
    chat.send("/resume");
    await chat.sees(/❯ 메모-추가 +0m ago · 4 messages/);
    chat.type(enter);
    const screen = await chat.sees("Written.");
    expect(screen).toContain(`› 메모 추가\n\n● Write ${PATH} (+1 -0) new\n   1 + export const note = 1;\n\n  Written.`);
    expect(screen.match(/Written\./g)).toHaveLength(1);
    chat.type(KEYS.up, enter);
    await chat.settlesOn("Again.");
    expect(chat.workspace.model.requests.at(-1).messages).toHaveLength(5);
  });

  it("a message sent right after /resume goes to the resumed conversation", async () => {
    const chat = await openChat(["One.", "Two."]);
    chat.send("first");
    await chat.settlesOn("One.");
    const [id] = /[\da-f-]{36}/.exec(chat.workspace.sessionFiles()[0]);
    chat.send("/new");
    await chat.loses("One.");
    chat.type(`/resume ${id}\rsecond\r`);
    expect(await chat.settlesOn("Two.")).toMatch(/› first.*One\..*› second/s);
  });

  it("/fork goes on in a copy", async () => {
    const chat = await openChat(["One."]);
    chat.send("go");
    await chat.settlesOn("One.");
    chat.send("/fork other");
    await chat.sees("This is now a copy.");
    expect(chat.workspace.sessionFiles()).toHaveLength(2);
  });
});

describe("starting and leaving", () => {
  const modesOf = ({ emulator: { buffer, modes }, stdin }) => [
    buffer.active.type,
    modes.bracketedPasteMode,
    modes.mouseTrackingMode,
    modes.wraparoundMode,
    stdin.isRaw,
  ];
  const RESTORED = ["normal", false, "none", true, false];

  it("says what to do where no key is set", async () => {
    const chat = await openChat([], {}, { keyed: [] });
    expect(await chat.sees("No model has a key.")).toMatch(/DEEPSEEK_API_KEY.*\.env.*no model · local/s);
  });

  it.each(["/quit\r", "/exit\r", ctrl("c"), ctrl("d")])(
    "%j restores the terminal and tells how to resume",
    async (keys) => {
      const chat = await openChat(["One."], { prompt: "go" });
      await chat.settlesOn("One.");
      chat.type(keys);
      expect(await chat.exited).toBe(0);
      const [, id] = /akan code --resume (\S+)/.exec(await chat.sees("--resume"));
      expect(chat.workspace.sessionFiles()).toEqual([expect.stringContaining(id)]);
      expect(modesOf(chat)).toEqual(RESTORED);
    },
  );

  it.each(["!important: check it", "/new"])("sends the prompt %j as a message", async (prompt) => {
    const chat = await openChat(["Seen."], { prompt });
    await chat.settlesOn("Seen.");
    expect(chat.prompts()).toEqual([prompt]);
  });

  it("takes the prompt's text for a command when it is typed later", async () => {
    const chat = await openChat(["One."], { prompt: "/name" });
    await chat.settlesOn("One.");
    chat.send("/name");
    await chat.sees('This conversation is named "name".');
  });

  it("offers no resume for a conversation that is not stored", async () => {
    const chat = await openChat(["One."], { prompt: "go", options: { profile: "review" } });
    await chat.settlesOn("One.");
    chat.type(ctrl("d"));
    await chat.exited;
    expect(chat.output()).not.toContain("--resume");
  });

  it("restores the terminal before a failure to start is reported", async () => {
    const chat = launchChat(await agentWorkspace([]), { options: { app: "nursry" } });
    await expect(chat.exited).rejects.toMatchObject({ code: "scope-not-found" });
    await chat.loses("akan code");
    expect(modesOf(chat)).toEqual(RESTORED);
  });
});
