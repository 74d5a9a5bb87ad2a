import { KEYS } from "../../support/headless-terminal";
import { agentWorkspace, call } from "../../support/memory-agent";
import { heldReply, launchChat, openChat } from "./open-chat";

const { enter, escape: esc, down, ctrl } = KEYS;
const PATH = "apps/nursery/ui/note.ts";
const WRITE = call("write", { path: PATH, content: "export const note = 1;\n" });
const WEB = { options: { profile: "web" } } as const;
const OPTIONS = [{ label: "Int", detail: "Whole centimetres." }, { label: "Float" }, { label: "String" }];
const ask = (question: object = {}) =>
  call("ask_user", { questions: [{ question: "어떤 타입?", options: OPTIONS, ...question }] });

describe("questions", () => {
  it.each([
    ["the option under the arrow", {}, [down, enter], "Answer: Float"],
    ["the recommended option", { options: [OPTIONS[0], { label: "ID", recommended: true }] }, [enter], "Answer: ID"],
    ["ticked options", { multiSelect: true }, [" ", down, down, " ", enter], "Answer: Int, String"],
    ["typed text", {}, ["날짜로 해 줘", enter], "Answer: 날짜로 해 줘"],
    ["text that starts like a command", { options: [] }, [enter, "/help", enter], "Answer: /help"],
    ["a skip", {}, [esc], "The user skipped this."],
  ])("take %s", async (_, question, keys, answer) => {
    const chat = await openChat([ask(question), "Done."]);
    chat.send("go");
    await chat.reads("? 어떤 타입?");
    chat.type(...keys);
    expect(await chat.settlesOn("Done.")).toContain(`? 어떤 타입?\n  ${answer}`);
    expect(chat.workspace.model.requests[1].last).toContain(answer);
    expect(chat.lines()[21]).toBe("›");
  });

  it("leave a message that was being written a message", async () => {
    const held = heldReply(ask());
    const chat = await openChat([held.script, "One.", "Two."]);
    chat.type("go\rand th");
    held.release();
    expect(await chat.reads("Send or clear your text")).toContain("Whole centimetres.");
    chat.send("en");
    await chat.sees("Queued and then");
    chat.type(enter);
    expect(await chat.settlesOn("Two.")).toContain("Answer: Int");
  });
});

describe("approvals", () => {
  it.each(["y", "ㅛ"])("show the diff, and write on %s", async (key) => {
    const chat = await openChat([WRITE], { ...WEB, rows: 40 }, { otherwise: "Done." });
    chat.send("go");
    expect(await chat.reads("y approve")).toContain(`${PATH} (+1 -0) new\n   1 + export const note = 1;`);
    expect(chat.workspace.exists(PATH)).toBe(false);
    chat.type(key);
    const screen = await chat.settlesOn("Changed 1 file");
    expect(screen.match(/export const note/g)).toHaveLength(1);
    expect(chat.workspace.exists(PATH)).toBe(true);
  });

  it.each(["n", esc])("write nothing on %j", async (key) => {
    const chat = await openChat([WRITE], WEB);
    chat.send("go");
    await chat.reads("y approve");
    chat.type(enter, key);
    await chat.settlesOn("Denied:");
    expect(chat.workspace.exists(PATH)).toBe(false);
  });

  it("take no y that was typed for something else", async () => {
    const chat = await openChat([WRITE], WEB);
    chat.send("go");
    await chat.sees("y approve");
    chat.type("y");
    await chat.reads("› y");
    chat.type("es, why");
    expect(await chat.sees("› yes, why")).toContain("y approve");
    expect(chat.workspace.exists(PATH)).toBe(false);
  });

  it("show a long diff from its start, and still wait after a restart", async () => {
    const content = Array.from({ length: 80 }, (_, at) => `// row ${at + 1}\n`).join("");
    const first = await openChat([call("write", { path: PATH, content })], WEB, { otherwise: "Done." });
    first.send("go");
    expect(await first.reads("y approve")).toMatch(/\(\+80 -0\).*row 1\n.*More below/s);
    first.type(ctrl("d"));
    await first.exited;
    const [, resume] = /--resume (\S+)/.exec(first.output());
    const second = launchChat(first.workspace, { options: { resume } });
    await second.reads("y approve");
    second.type("y");
    await second.settlesOn("Changed 1 file");
    expect(first.workspace.read(PATH)).toBe(content);
  });
});

describe("a workspace's MCP server", () => {
  const config = { mcpServers: { notes: { command: "/nonexistent/notes-server", args: ["--all"] } } };
  const files = { ".akan/code/mcp.json": JSON.stringify(config) };

  it("shows its command, holds the first prompt, and starts only on a yes", async () => {
    const workspace = await agentWorkspace(["Done."], { files });
    const chat = launchChat(workspace, { prompt: "go", rows: 40 });
    expect(await chat.reads("y trust")).toMatch(/\/nonexistent\/notes-server.*--all.*Queued go/s);
    expect(chat.prompts()).toEqual([]);
    chat.type("n");
    await chat.settlesOn("Done.");
    chat.send("/mcp");
    await chat.sees("untrusted · workspace");
    chat.send("/mcp notes");
    await chat.sees("y trust");
    chat.type("y");
    await chat.sees('"notes" is not available');
    expect(workspace.fs.readFileSync("/home/user/.akan/code/trust.json", "utf8")).toContain("notes in /ws");
  });
});
