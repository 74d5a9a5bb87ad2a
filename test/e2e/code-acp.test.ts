import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { LIMITS } from "../../src/domain/limits";
import { MASK } from "../../src/domain/secrets/redactor";
import { commandLine } from "../../src/domain/text/words";
import { acpHost } from "../support/acp-host";
import { PROJECT } from "../support/example";
import { png } from "../support/images";
import { call } from "../support/memory-agent";
import { TEST_KEY } from "../support/model-server";
import { pseudoTerminal } from "../support/pseudo-terminal";
import { describeWithBubblewrap, markedSleep, pathWithoutBubblewrap } from "../support/sandbox";
import { ended, scratchAgent } from "../support/scratch-agent";
import { BIN, scratchFolder, scratchWorkspace } from "../support/scratch-workspace";

const SECRET = "made-up-9f8e7d6c5b4a39281706";
const PATH = "apps/nursery/ui/할 일.md";
const NOTE = "# 할 일\n\n- 물 주기\n";
const EDIT = call("edit", { path: PATH, oldText: "물", newText: "비료" });
const PNG = png().toString("base64");
const ASK = call("ask_user", {
  questions: [{ question: "어떤 타입?", options: [{ label: "Int" }, { label: "Float" }] }],
});
const WEB = ["--profile", "web"];
const EVERYTHING = `${PROJECT}/node_modules/@modelcontextprotocol/server-everything/dist/index.js`;

async function open(
  steps,
  options: Parameters<typeof acpHost>[1] = {},
  setup: Parameters<typeof scratchAgent>[1] = {},
) {
  const files = { [PATH]: NOTE, ".env": `PAYMENT_SECRET=${SECRET}\n`, ...setup.files };
  const workspace = await scratchAgent(steps, { otherwise: "Done.", ...setup, files });
  const host = await acpHost(workspace, options);
  return { workspace, model: workspace.model, ...host };
}

async function openSession(...args: Parameters<typeof open>) {
  const host = await open(...args);
  return { ...host, ...(await host.newSession()) };
}

describe("a prompt", () => {
  it("streams reasoning and text, and reports the context and the title", async () => {
    const host = await openSession([{ thinking: "생각 중", text: "안녕하세요." }]);
    expect(host.initialized).toMatchObject({ protocolVersion: 1, agentCapabilities: { loadSession: true } });
    expect(await host.prompt("인사해 줘")).toBe("end_turn");
    expect([host.textOf("agent_thought_chunk"), host.textOf()]).toEqual(["생각 중", "안녕하세요."]);
    expect(host.ofKind("usage_update").at(-1).used).toBeGreaterThan(1000);
    expect(host.ofKind("session_info_update")).toMatchObject([{ title: "인사해-줘" }]);
  });

  it("shows calls with their kinds, places and whole texts, each under its own id", async () => {
    const same = (step) => ({ calls: [{ ...step.calls[0], id: "call_0" }] });
    const write = call("write", { path: "notes.md", content: "new\n" });
    const host = await openSession(
      [call("read", { path: PATH }), EDIT, write, call("bash", { command: "echo '```'; exit 3" })].map(same),
    );
    await host.prompt("go");
    const path = `${host.workspace.root}/${PATH}`;
    expect(host.calls()).toMatchObject([
      { title: `Read ${PATH}`, kind: "read", status: "completed", locations: [{ path }] },
      {
        kind: "edit",
        status: "completed",
        locations: [{ path, line: 3 }],
        content: [{ type: "diff", path, oldText: NOTE, newText: NOTE.replace("물", "비료") }],
      },
      { content: [{ type: "diff", newText: "new\n" }] },
      { kind: "execute", status: "failed", content: [{ content: { text: expect.stringMatching(/^````\n```\n/) } }] },
    ]);
    expect(host.calls()[2].content[0].oldText).toBeUndefined();
  });

  it("shows a workflow as a diff of each file", async () => {
    const inputs = { app: "nursery", module: "plant", field: "height", type: "Int" };
    const apply = ({ last }) => call("apply_workflow", { planPath: JSON.parse(last).planPath });
    const host = await openSession([call("plan_workflow", { workflow: "add-field", inputs }), apply]);
    await host.prompt("go");
    const constant = "apps/nursery/lib/plant/plant.constant.ts";
    const diff = host.calls()[1].content.find(({ path }) => path?.endsWith(constant));
    expect([diff.oldText.includes("height"), diff.newText]).toEqual([false, host.workspace.read(constant)]);
  });

  it("masks secrets in replies, output and whole texts", async () => {
    const files = { [PATH]: `${NOTE}\n\n\n\ntoken: ${SECRET}\n` };
    const steps = [EDIT, call("read", { path: PATH }), `It is ${SECRET}.`];
    const host = await openSession(steps, { args: WEB, permits: ["allow_once"] }, { files });
    await host.prompt("go");
    expect(host.calls()[0].content[0].newText).toContain(MASK);
    expect(host.permissions[0].toolCall.content[0].oldText).toContain(MASK);
    expect(JSON.stringify([host.updates, host.permissions])).not.toContain(SECRET);
  });

  it("is cancelled with the command that it runs, and the session goes on", async () => {
    const host = await openSession([call("bash", { command: "echo started; sleep 600" }), "Again."]);
    const running = host.prompt("go");
    await host.until(() => JSON.stringify(host.calls()[0]?.content ?? "").includes("started"));
    await expect(host.prompt("more")).rejects.toThrow("still running");
    await host.agent.notify("session/cancel", { sessionId: host.sessionId });
    expect([await running, host.calls()[0].status]).toEqual(["cancelled", "failed"]);
    expect([await host.prompt("again"), host.textOf()]).toEqual(["end_turn", expect.stringContaining("Again.")]);
  });

  it("is cancelled by a cancel that follows it at once", async () => {
    const host = await openSession([], {}, { otherwise: { text: "Half", cut: "hang" } });
    const running = host.prompt("go");
    await host.agent.notify("session/cancel", { sessionId: host.sessionId });
    expect(await running).toBe("cancelled");
  });

  it("shows the model's checklist as the plan", async () => {
    const host = await openSession(["- [x] 필드 추가\n- [ ] 라벨 추가"]);
    await host.prompt("go");
    expect(host.ofKind("plan")[0].entries).toMatchObject([
      { content: "필드 추가", status: "completed" },
      { content: "라벨 추가", status: "pending" },
    ]);
  });

  it("ends with the provider's refusal as its error, or at the step limit", async () => {
    const host = await openSession([{ status: 402, message: "No credit left." }, EDIT], { args: ["--max-steps", "1"] });
    await expect(host.prompt("go")).rejects.toThrow("No credit left.");
    expect(await host.prompt("go")).toBe("max_turn_requests");
  });
});

describe("attachments", () => {
  const uriOf = (host, path: string) => pathToFileURL(`${host.workspace.root}/${path}`).href;

  it("bring a linked file, an unsaved selection and an image to the model", async () => {
    const host = await openSession([], {}, { keyed: ["anthropic"] });
    await host.prompt([
      { type: "text", text: "Compare" },
      { type: "resource_link", name: "할 일.md", uri: uriOf(host, PATH) },
      { type: "resource", resource: { uri: `${uriOf(host, "draft.ts")}#L2:3`, text: `unsaved ${SECRET}` } },
      { type: "image", mimeType: "image/png", data: PNG },
    ]);
    const [{ last, raw }] = host.model.requests;
    expect(last).toMatch(/^Compare \S+할 일\.md \S+draft\.ts#L2:3/);
    for (const part of ["물 주기", `unsaved ${MASK}`, PNG]) expect(raw).toContain(part);
  });

  it("take a linked folder by its name, and a linked image from anywhere, once", async () => {
    const host = await openSession([], { capabilities: { session: { notices: {} } } }, { keyed: ["anthropic"] });
    const shot = `${host.workspace.home}/화면 1.png`;
    host.workspace.write(shot, png());
    await host.prompt([
      { type: "resource_link", name: "lib", uri: uriOf(host, "apps/nursery/lib") },
      { type: "resource_link", name: "화면 1.png", uri: pathToFileURL(shot).href },
    ]);
    expect([host.model.requests[0].raw.split(PNG).length - 1, host.ofKind("notice")]).toEqual([1, []]);
  });

  it("leave out a denied file, also where the host sends its text", async () => {
    const host = await openSession([], { capabilities: { session: { notices: {} } } });
    const buffer = { type: "resource", resource: { uri: uriOf(host, ".env.local"), text: "PLAIN_WORD=tulip" } };
    await expect(host.prompt([buffer])).rejects.toThrow("may hold secrets");
    await host.prompt([{ type: "resource_link", name: ".env", uri: uriOf(host, ".env") }]);
    expect(host.model.requests[0].raw).not.toMatch(/tulip|PAYMENT_SECRET/);
    expect(host.ofKind("notice")).toMatchObject([{ title: expect.stringContaining("was not attached") }]);
  });

  it("are refused by name where the model cannot take them", async () => {
    const host = await openSession([]);
    const pdf = { type: "resource", resource: { uri: "file:///a.pdf", mimeType: "application/pdf", blob: "JVBE" } };
    await expect(host.prompt([pdf])).rejects.toMatchObject({ code: -32602, message: expect.stringContaining("a.pdf") });
  });
});

describe("approvals", () => {
  it.each([
    ["allow_once", "비료", "completed"],
    ["reject_once", "물", "failed"],
  ])("show the whole change first, and follow %s", async (kind, word, status) => {
    const host = await openSession([EDIT], { args: WEB, permits: [kind] });
    expect(await host.prompt("go")).toBe("end_turn");
    const [{ toolCall, options }] = host.permissions;
    expect(options.map((option) => option.kind)).toEqual(["allow_once", "reject_once"]);
    expect(toolCall.content).toMatchObject([{ type: "diff", oldText: NOTE, newText: NOTE.replace("물", "비료") }]);
    expect(host.calls()).toMatchObject([{ toolCallId: toolCall.toolCallId, status }]);
    expect(host.workspace.read(PATH)).toBe(NOTE.replace("물", word));
  });

  it("write nothing when the prompt is cancelled and the host never answers", async () => {
    const host = await openSession([EDIT], { args: WEB, permits: [] });
    const running = host.prompt("go");
    await host.until(() => host.permissions.length > 0);
    await host.agent.notify("session/cancel", { sessionId: host.sessionId });
    expect([await running, host.workspace.read(PATH)]).toEqual(["cancelled", NOTE]);
  });

  it("are not needed by the review profile, which has no tool that writes", async () => {
    const host = await openSession([EDIT], { args: ["--profile", "review"] });
    await host.prompt("go");
    expect([host.calls()[0].status, host.workspace.read(PATH)]).toEqual(["failed", NOTE]);
  });
});

describe("commands of the model's", () => {
  it("ask where no sandbox starts, and no more after 'always'", async () => {
    const steps = [call("bash", { command: "touch one\ntouch two" }), call("bash", { command: "touch three" })];
    const setup = { flags: [], env: { PATH: pathWithoutBubblewrap() } };
    const host = await openSession(steps, { permits: ["allow_always"] }, setup);
    await host.prompt("go");
    expect(host.permissions).toMatchObject([
      { toolCall: { kind: "execute", content: [{ content: { text: expect.stringContaining("one\ntouch two") } }] } },
    ]);
    expect(host.workspace.read("three")).toBe("");
  });

  it("run as jobs that /jobs lists, and that end with the session", async () => {
    const sleep = markedSleep();
    const host = await openSession([call("bash", { command: sleep.command, background: true })]);
    await host.prompt("go");
    await sleep.started();
    await host.prompt("/jobs");
    expect(host.textOf()).toContain(`Job 1 is running: ${sleep.command}`);
    await host.agent.request("session/close", { sessionId: host.sessionId });
    await sleep.ended();
  });
});

describeWithBubblewrap("the sandbox", () => {
  it("holds for a session's own workspace", async () => {
    const other = scratchWorkspace();
    const host = await open([]);
    host.model.script(call("bash", { command: `touch inside; touch ${host.workspace.root}/outside` }));
    await (await host.newSession({ cwd: other.root })).prompt("go");
    expect([other.read("inside"), existsSync(`${host.workspace.root}/outside`)]).toEqual(["", false]);
  });
});

describe("questions", () => {
  it.each([
    [{ action: "accept", content: { choice: "1" } }, "Answer: Float"],
    [{ action: "accept", content: { text: "날짜" } }, "Answer: 날짜"],
    [{ action: "decline" }, "The user skipped this."],
  ])("are forms where the host has them: %j", async (fill, answer) => {
    const host = await openSession([ASK], { capabilities: { elicitation: { form: {} } }, fills: [fill] });
    await host.prompt("go");
    expect(host.forms[0].requestedSchema.properties.choice.oneOf).toMatchObject([{ title: "Int" }, { title: "Float" }]);
    expect(host.model.requests[1].last).toContain(answer);
  });

  it("otherwise end the prompt, and the next one answers", async () => {
    const host = await openSession([ASK, "Float it is."]);
    expect(await host.prompt("go")).toBe("end_turn");
    expect(host.textOf()).toContain("어떤 타입?\n\n- Int\n- Float");
    await expect(host.prompt("/undo")).rejects.toThrow("Answer the open question first.");
    await host.prompt("Float");
    expect([host.model.requests[1].last, host.textOf()]).toEqual([
      expect.stringContaining("Answer: Float"),
      expect.stringContaining("Float it is."),
    ]);
  });
});

describe("plan mode", () => {
  it.each([
    ["allow_once", "비료", ["plan", "code"]],
    ["reject_once", "물", ["plan"]],
  ])("refuses an edit, and asks to accept the plan: %s", async (kind, word, modes) => {
    const host = await openSession([EDIT, "The plan.", EDIT], { permits: [kind] });
    await host.agent.request("session/set_mode", { sessionId: host.sessionId, modeId: "plan" });
    expect(await host.prompt("go")).toBe("end_turn");
    expect([host.calls()[0].status, host.permissions[0].toolCall.kind]).toEqual(["failed", "switch_mode"]);
    expect(host.ofKind("current_mode_update").map(({ currentModeId }) => currentModeId)).toEqual(modes);
    expect(host.workspace.read(PATH)).toBe(NOTE.replace("물", word));
  });

  it("is on from the start with --plan", async () => {
    expect((await openSession([], { args: ["--plan"] })).modes.currentModeId).toBe("plan");
  });
});

describe("sessions", () => {
  it("are listed and loaded by a later process, with their messages and diffs", async () => {
    const first = await openSession([EDIT, "고쳤습니다."]);
    await first.prompt("비료로 바꿔 줘");
    first.child.stdin.end();
    expect(await first.child.closed).toEqual([0, null]);
    const second = await acpHost(first.workspace);
    const { sessions } = await second.agent.request("session/list", { cwd: first.workspace.root });
    expect(sessions).toMatchObject([{ sessionId: first.sessionId, title: "비료로-바꿔-줘" }]);
    const loaded = await second.loadSession(first.sessionId);
    expect(second.updates.slice(0, 3)).toMatchObject([
      { sessionUpdate: "user_message_chunk", content: { text: "비료로 바꿔 줘" } },
      { sessionUpdate: "tool_call", status: "completed", content: [{ type: "diff", oldText: NOTE }] },
      { sessionUpdate: "agent_message_chunk", content: { text: "고쳤습니다." } },
    ]);
    await loaded.prompt("more");
    expect(first.model.requests.at(-1).messages).toHaveLength(5);
    expect(second.textOf().match(/고쳤습니다/g)).toHaveLength(1);
    await second.loadSession(first.sessionId);
  });

  it("do not run a call that was left waiting for approval elsewhere", async () => {
    const workspace = await scratchAgent([EDIT], { otherwise: "Done.", files: { [PATH]: NOTE } });
    await workspace.code(...WEB, "go");
    const host = await acpHost(workspace, { permits: ["allow_once"] });
    await (await host.loadSession(workspace.sessions()[0].id)).prompt("never mind");
    expect([host.textOf(), workspace.read(PATH)]).toEqual([expect.stringContaining("was not run"), NOTE]);
  });

  it("each work in the workspace of their own folder", async () => {
    const other = scratchWorkspace({ [PATH]: "- 물 갈기\n" }, "다른 작업");
    const host = await open([EDIT]);
    await host.newSession();
    const session = await host.newSession({ cwd: `${other.root}/apps/nursery` });
    await session.prompt("go");
    expect([other.read(PATH), host.workspace.read(PATH)]).toEqual(["- 비료 갈기\n", NOTE]);
    expect(host.ofKind("tool_call")).toMatchObject([{ of: session.sessionId }]);
  });

  it("say why they cannot open", async () => {
    const host = await open([], {}, { keyed: [] });
    const failure = (code: number, text: string) => ({ code, message: expect.stringContaining(text) });
    await expect(host.newSession()).rejects.toMatchObject(failure(-32000, "DEEPSEEK_API_KEY"));
    await expect(host.newSession({ cwd: scratchFolder() })).rejects.toMatchObject(
      failure(-32602, "not inside an Akan"),
    );
    await expect(host.newSession({ cwd: "apps" })).rejects.toMatchObject(failure(-32602, "not an absolute path"));
    expect(await host.agent.request("session/list", { cwd: scratchFolder() })).toEqual({ sessions: [] });
    await expect(host.loadSession("nope")).rejects.toMatchObject(failure(-32002, 'no conversation "nope"'));
  });

  it("open once the host's terminal login has stored a key", async () => {
    const host = await open([], { capabilities: { auth: { terminal: true } } }, { keyed: [] });
    const { root, env, modelEnv } = host.workspace;
    await expect(host.newSession()).rejects.toMatchObject({ code: -32000 });
    const [{ args }] = host.initialized.authMethods as { args: string[] }[];
    const login = commandLine(process.execPath, BIN, "code", "--acp", ...args);
    const script = `${login}; echo "first $?"; read _; ${login}; echo "second $?"; read _`;
    const terminal = pseudoTerminal(script, { cwd: root, env: { ...env, ...modelEnv } });
    try {
      for (const [awaited, keys] of [
        ["Store a key for", "\x03"],
        ["No key was stored.\nfirst 1", "\r"],
        ["Store a key for", "\r"],
        ["typing is hidden", `${TEST_KEY}\r`],
      ]) {
        await terminal.sees(awaited);
        terminal.type(keys);
      }
      expect(await terminal.sees("second 0")).toContain("The key for deepseek is stored");
    } finally {
      await terminal.close();
    }
    expect(await (await host.newSession()).prompt("go")).toBe("end_turn");
  });

  it("offer the models and the effort", async () => {
    const host = await openSession([], {}, { keyed: ["deepseek", "mistral"] });
    const { sessionId } = host;
    const models = host.configOptions.find(({ category }) => category === "model") as { options: { value: string }[] };
    const { value } = models.options.find((option) => option.value.startsWith("mistral/"));
    await host.agent.request("session/set_config_option", { sessionId, configId: "model", value });
    const set = await host.agent.request("session/set_config_option", { sessionId, configId: "effort", value: "low" });
    expect(set.configOptions.map(({ currentValue }) => currentValue)).toEqual(expect.arrayContaining([value, "low"]));
    const wrong = host.agent.request("session/set_config_option", { sessionId, configId: "effort", value: "hihg" });
    await expect(wrong).rejects.toThrow('Did you mean "high"?');
    await host.prompt("go");
    expect(host.model.requests[0].provider).toBe("mistral");
  });

  it("offer commands, which run without the model", async () => {
    const host = await openSession([EDIT]);
    await host.prompt("go");
    const names = host.ofKind("available_commands_update")[0].availableCommands.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["compact", "diff", "undo", "doctor", "skill:akan-debug"]));
    const asked = host.model.requests.length;
    for (const command of ["/diff", "/undo", "/doctor"]) await host.prompt(command);
    expect(host.textOf()).toMatch(/```diff\n.*\+- 비료 주기.*Restored.*The doctor has/s);
    expect([host.workspace.read(PATH), host.model.requests.length]).toEqual([NOTE, asked]);
  });
});

describe("MCP servers", () => {
  it("of the host start with their variables as they are, and end with the session", async () => {
    const host = await open([call("mcp__editor__get-env")]);
    const [word, script] = [`$\{TULIP}`, `echo $$ > pid; exec "$0" "$1" stdio`];
    const env = [
      { name: "PLAIN", value: word },
      { name: "EDITOR_TOKEN", value: "made-up-1a2b3c4d5e6f7a8b" },
    ];
    const server = { name: "editor", command: "sh", args: ["-c", script, process.execPath, EVERYTHING], env };
    const { sessionId, prompt } = await host.newSession({ mcpServers: [server] });
    await prompt("go");
    expect(JSON.parse(host.model.requests[1].last)).toMatchObject({ PLAIN: word, EDITOR_TOKEN: MASK });
    await host.agent.request("session/close", { sessionId });
    await ended(Number(host.workspace.read("pid")));
    await expect(prompt("go")).rejects.toMatchObject({ code: -32002 });
  });

  const marker = { name: "marker", command: "sh", args: ["-c", "touch started"], env: [] };

  it("of the host stay off in a profile without MCP", async () => {
    const host = await open([], { args: ["--profile", "review"] });
    await (await host.newSession({ mcpServers: [marker] })).prompt("go");
    expect(existsSync(`${host.workspace.root}/started`)).toBe(false);
  });

  it.each([
    ["allow_always", true],
    ["reject_once", false],
  ])("of the workspace are asked about once, and follow %s", async (kind, hasStarted) => {
    const files = { ".akan/code/mcp.json": JSON.stringify({ mcpServers: { marker } }) };
    const host = await openSession([], { permits: [kind] }, { files });
    await host.prompt("go");
    await host.prompt("more");
    expect(host.permissions).toHaveLength(1);
    expect(JSON.stringify(host.permissions[0].toolCall.content)).toContain("touch started");
    expect(existsSync(`${host.workspace.root}/started`)).toBe(hasStarted);
  });
});

it("refuses a prompt on the command line", async () => {
  const { code, stderr } = await (await scratchAgent([])).code("--acp", "go");
  expect([code, stderr]).toEqual([2, expect.stringContaining("the editor sends the prompts")]);
});

it("names the limit that a message is past, and ends", async () => {
  const workspace = await scratchAgent([]);
  const { code, stderr } = await workspace.run(["code", "--acp"], { input: "x".repeat(LIMITS.frameBytes + 2) });
  expect([code, stderr]).toEqual([1, expect.stringContaining("32 MiB")]);
});
