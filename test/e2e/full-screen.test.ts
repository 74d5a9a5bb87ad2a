import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { commandLine } from "../../src/domain/text/words";
import { closeServers } from "../adapters/http/loopback";
import { KEYS } from "../support/headless-terminal";
import { png } from "../support/images";
import { call, scriptedModel } from "../support/memory-agent";
import { type Script, TEST_KEY } from "../support/model-server";
import { oauthMcpServer } from "../support/oauth-mcp-server";
import { pseudoTerminal } from "../support/pseudo-terminal";
import { markedSleep, pathWithoutBubblewrap, SHELL_FLAGS } from "../support/sandbox";
import { BIN, scratchWorkspace } from "../support/scratch-workspace";

const terminals: { close(): Promise<void> }[] = [];
afterEach(async () => {
  for (const terminal of terminals.splice(0)) await terminal.close();
  await closeServers();
});

/** Runs `akan code` from a shell that then says whether the terminal's settings are as they were. */
async function openBin(
  steps: Script[],
  args: string[] = [],
  env: (home: string) => object = () => ({}),
  homeFiles: Record<string, string> = {},
) {
  const [model, workspace] = [await scriptedModel(steps), scratchWorkspace()];
  const { root, home } = workspace;
  workspace.write(join(home, "crash.cjs"), 'process.on("SIGUSR2", () => { throw new Error("Made-up crash"); });');
  for (const [path, text] of Object.entries(homeFiles)) workspace.write(join(home, path), text);
  const bin = commandLine("sh", "-c", 'echo $$ > ~/pid; exec "$@"', "sh", process.execPath, BIN, "code", ...args);
  const terminal = pseudoTerminal(
    `before=$(stty -g); ${bin}; code=$?; [ "$before" = "$(stty -g)" ] && echo "restored, exit $code"; read _`,
    { cwd: root, env: { ...workspace.env, ...model.env("deepseek"), ...env(home) } },
  );
  terminals.push(terminal);
  const pid = () => Number(readFileSync(join(home, "pid"), "utf8"));
  return { ...terminal, model, workspace, pid };
}

it("chats in a real pseudo-terminal, with live shell output, and tells how to resume", async () => {
  const command = "seq -f 'row %g' 30; until [ -e .akan/go ]; do sleep 0.05; done";
  const chat = await openBin([call("bash", { command }), "다 됐습니다.", "Seen."], SHELL_FLAGS);
  await chat.sees("›");
  chat.type("댓글 추");
  chat.type("가\r");
  const running = await chat.sees("row 30");
  expect(running).toMatch(/○ \$ seq.*\n +… 25 earlier lines \(Ctrl\+O\)\n +row 26\n/);
  chat.workspace.write(".akan/go", "");
  await chat.sees("다 됐습니다.");
  await chat.loses("Esc stops");
  chat.type(KEYS.ctrl("o"));
  await chat.sees("row 20");

  chat.type("!printf 'half\\rmine \\033]0;x\\007'\r");
  await chat.sees("\n    mine ␛]0;x␇");
  chat.type("and?\r");
  await chat.sees("Seen.");
  chat.type("/quit\r");
  expect(await chat.sees("restored, exit 0")).toMatch(/^To go on with this conversation:\nakan code --resume [\w-]+\n/);
  expect(chat.model.requests[0].last).toBe("댓글 추가");
  expect(chat.model.requests[2].raw).toContain("The user ran");
});

it("completes a file whose Korean name is decomposed and has a space, and attaches it", async () => {
  const chat = await openBin(["Seen."]);
  chat.workspace.write("apps/nursery/할 일.md".normalize("NFD"), "물 주기");
  await chat.sees("% context");
  chat.type("@할");
  await chat.sees("❯ apps/nursery/할 일.md");
  chat.type("\r\r");
  await chat.sees("Seen.");
  expect(chat.model.requests[0].last).toContain("물 주기");
});

it("hands the terminal to $EDITOR and takes the message back", async () => {
  const editor = `sh -c 'echo Editing; read more; echo " $more" >> "$0"'`;
  const chat = await openBin(["Seen."], [], () => ({ EDITOR: editor, NO_COLOR: "1" }));
  await chat.sees("% context");
  chat.type(`초안${KEYS.ctrl("g")}`);
  await chat.sees("Editing");
  chat.type("완성\r");
  await chat.sees("› 초안 완성");
  chat.type("\r");
  await chat.sees("Seen.");
  expect(chat.model.requests[0].last).toBe("초안 완성");
  expect(chat.output()).not.toMatch(/\[3\dm/);
});

it.each([
  ["SIGTERM", 143, /--resume/],
  ["SIGINT", 130, /--resume/],
  ["SIGUSR2", 1, /--resume.*Error: Made-up crash/s],
])("restores the terminal when %s ends it in the middle of a turn", async (signal, code, said) => {
  const env = (home: string) => ({ NODE_OPTIONS: `--require ${join(home, "crash.cjs")}` });
  const chat = await openBin([{ text: "Half of it ", cut: "hang" }], ["-i", "go"], env);
  await chat.sees("Half of");
  process.kill(chat.pid(), signal);
  expect(await chat.sees(`restored, exit ${code}`)).toMatch(said);
  const { buffer, modes } = chat.emulator;
  expect([buffer.active.type, modes.bracketedPasteMode, modes.mouseTrackingMode]).toEqual(["normal", false, "none"]);
});

it("ends and frees its conversation when the terminal hangs up", async () => {
  const chat = await openBin(["One.", "Two."], ["-i", "go"]);
  await chat.sees("One.");
  await chat.close();
  const [file] = readdirSync(join(chat.workspace.root, ".akan/code/sessions")).filter((name) =>
    name.endsWith(".jsonl"),
  );
  const [id] = /[\da-f-]{36}/.exec(file);
  const resumed = await chat.workspace.run(["code", "--resume", id, "more"], { env: chat.model.env("deepseek") });
  expect(resumed).toMatchObject({ code: 0, stdout: expect.stringContaining("Two.") });
});

it("lists the stored conversations for a bare --resume, which needs an id without a terminal", async () => {
  const chat = await openBin([], ["--resume", "--thinking"]);
  await chat.sees("There is no stored conversation yet.");
  for (const args of [["-R"], ["go", "--resume"], ["--resume", "--rpc"]])
    expect(await chat.workspace.run(["code", ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--resume needs an id here."),
    });
});

it("takes a key that the terminal does not echo, stores it privately, and plans with it", async () => {
  const key = "sk-made-up-5f4e3d2c1b0a99887766";
  const chat = await openBin(["The plan.", "Carried out."], [], () => ({ DEEPSEEK_API_KEY: "" }));
  await chat.sees("No model has a key.");
  chat.type("/login deepseek\r");
  await chat.sees("typing is hidden");
  chat.type(`${key}\r`);
  await chat.sees("is stored in");
  chat.type("\x1b[Zgo\r");
  await chat.sees("Tab accepts the plan");
  chat.type("\t");
  await chat.sees("Carried out.");
  expect(chat.model.requests[0].headers.authorization).toBe(`Bearer ${key}`);
  expect(statSync(join(chat.workspace.home, ".akan/code/auth.json")).mode & 0o777).toBe(0o600);
  expect(chat.output()).not.toContain(key);
});

it("pastes the clipboard's image, and says so where it holds none or too much", async () => {
  const chat = await openBin(["Seen."], ["--model", "anthropic"], (home) => ({
    PATH: `${home}/bin:/usr/bin:/bin`,
    ANTHROPIC_API_KEY: TEST_KEY,
  }));
  const { home, write } = chat.workspace;
  const isMac = process.platform === "darwin";
  write(join(home, "bin", isMac ? "osascript" : "xclip"), "#!/bin/sh\ncat ~/clipboard\n", 0o755);
  const copy = (bytes: Buffer) => write(join(home, "clipboard"), isMac ? `«data PNGf${bytes.toString("hex")}»` : bytes);
  await chat.sees("% context");
  for (const [bytes, answer] of [
    [Buffer.from("text"), "The clipboard holds no image."],
    [Buffer.concat([png(), Buffer.alloc(20 * 1024 * 1024)]), "past the limit of 5 MiB"],
    [png(), /› \[image [\da-f]{6}\]/],
  ] as const) {
    copy(bytes);
    chat.type(KEYS.ctrl("v"));
    await chat.sees(answer);
  }
  chat.type("이거 봐\r");
  await chat.sees("Seen.");
  expect(chat.model.requests[0].raw).toContain(png().toString("base64"));
});

it("logs in to an MCP server by an address that it copies whole, and out again", async () => {
  const config = JSON.stringify({ mcpServers: { supplier: { url: (await oauthMcpServer()).url } } });
  const chat = await openBin([], [], () => ({ BROWSER: "true" }), { ".akan/code/mcp.json": config });
  await chat.sees(/\/mcp\s+login\s+supplier/);
  chat.type("/mcp login\r");
  await chat.sees("clipboard");
  const [copied] = chat.output().split("]52;c;")[1].split("\x07");
  await fetch(Buffer.from(copied, "base64").toString());
  await chat.sees('Logged in to "supplier".');
  chat.type("/mcp logout supplier\r");
  await chat.sees('Logged out of "supplier".');
});

it("shows all of a command that has no sandbox, and asks no more after 'always'", async () => {
  const script = [...Array.from({ length: 40 }, (_, at) => `touch row-${at}`), "touch last-row"].join("\n");
  const steps = [call("bash", { command: script }), call("bash", { command: "touch second" }), "Done."];
  const chat = await openBin([...steps, "Checked."], ["-i", "go"], () => ({ PATH: pathWithoutBubblewrap() }));
  expect(await chat.sees("a always in this workspace")).toMatch(/row-0\n.*More below.*\(in full above\)/s);
  chat.type("\x1b[1;5F");
  await chat.sees("touch last-row");
  // A key in the first moments of a question goes to the editor.
  await setTimeout(400);
  chat.type("ㅁ");
  await chat.sees("Done.");
  expect([chat.workspace.read("last-row"), chat.workspace.read("second")]).toEqual(["", ""]);
});

it("lists a background job, and stops it", async () => {
  const sleep = markedSleep();
  const chat = await openBin([call("bash", { command: sleep.command, background: true }), "Started."], SHELL_FLAGS);
  await chat.sees("% context");
  chat.type("go\r");
  await chat.sees("Started.");
  await sleep.started();
  chat.type("/jobs\r");
  await chat.sees(/Job 1 +running · started 0m ago\n +sleep 600/);
  chat.type("/jobs stop 1\r");
  await chat.sees(/Job 1 +stopped/);
  await sleep.ended();
});
