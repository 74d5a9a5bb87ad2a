import { JPEG, png } from "../../support/images";
import { call, memoryAgent, runCalls } from "../../support/memory-agent";

const sentImages = ({ raw }) => raw.match(/data:image\/\w+;base64,[\w+/=]+/g) ?? [];
const asSent = (bytes: Buffer) => `data:image/png;base64,${bytes.toString("base64")}`;
const warnings = (run) => run.ofType("notice").map(({ message }) => message);

describe("an image that the prompt names", () => {
  const SHOT = "스크린샷 2027-01-04 오후\u202f2.10.png";

  test.each([
    ["/shots/a.png", "What is /shots/a.png?"],
    ["/shots/a.png", "@/shots/a.png 봐 줘"],
    ["/shots/a.png", "/shots/a.png를 보고 /shots/a.png처럼 고쳐 줘"],
    ["/shots/a b (1).PNG", "/shots/a\\ b\\ \\(1\\).PNG "],
    ["/shots/it's.png", "See '/shots/it'\\''s.png'."],
    ["/shots/a b.png", 'See @"/shots/a b.png"'],
    ["/shots/a b.png", "See file:///shots/a%20b.png"],
    ["/home/user/Desktop/a.png", "See ~/Desktop/a.png."],
    [`/shots/${SHOT.normalize("NFD")}`, `이것 /shots/${SHOT} 좀 봐`],
    ["docs/a.png", "See docs/a.png"],
  ])("%s is attached once for: %s", async (path, prompt) => {
    const run = await memoryAgent(["Seen."]);
    run.write(path, png());
    await run.ask(prompt);
    expect(sentImages(run.model.requests[0])).toEqual([asSent(png())]);
    expect(warnings(run)).toEqual([]);
  });

  test("gives the model no access to it or its neighbours", async () => {
    const order = call("task", { description: "Look", prompt: "See /shots/b.png" });
    const run = await memoryAgent([call("read", { path: "/shots/a.png" }), order, "No image.", "Done."]);
    run.write("/shots/a.png", png());
    run.write("/shots/b.png", png(3, 3));
    await run.ask("See /shots/a.png");
    expect(run.results()[0][0]).toBe("blocked");
    expect(run.model.requests.flatMap(sentImages)).not.toContain(asSent(png(3, 3)));
  });

  test.each([
    ["in a brought text", {}, "See the log", [{ name: "log", text: "/shots/a.png" }]],
    ["under the profile web", { profile: "web" }, "See /shots/a.png", []],
    ["under the profile pod", { profile: "pod" }, "See @/shots/a.png", []],
    ["in a web address", {}, "See https://shots/a.png", []],
  ] as const)("is not taken from outside the workspace %s", async (_, options, prompt, attachments) => {
    const run = await memoryAgent(["Seen."], options);
    run.write("/shots/a.png", png());
    run.agent.prompt(prompt, { attachments });
    await run.agent.idle();
    expect(sentImages(run.model.requests[0])).toEqual([]);
  });

  test.each([
    ["/shots/tall.png", png(1280, 9000), "1280×9000"],
    ["/shots/text.png", "API_KEY=1", "not an image"],
    ["secrets/codes.png", png(), "secret"],
  ])("%s costs a warning, and the prompt goes on", async (path, bytes, cause) => {
    const run = await memoryAgent(["Seen."]);
    run.write(path, bytes);
    expect((await run.ask(`See ${path}`)).stopReason).toBe("done");
    expect(sentImages(run.model.requests[0])).toEqual([]);
    expect(warnings(run)).toEqual([expect.stringContaining(cause)]);
  });
});

describe("an image that no provider takes", () => {
  test("is refused before it is sent", async () => {
    const run = await runCalls([["read", { path: "a.png" }]], { files: { "a.png": png(1280, 9000) } });
    expect(run.results()).toEqual([["error", expect.stringContaining("8000 pixels")]]);
    const data = png(9000, 1).toString("base64");
    expect(() => run.agent.prompt("See", { images: [{ data, mime: "image/png" }] })).toThrow("9000×1");
  });

  test("from an MCP server gets its true type, or a note", async () => {
    const image = (bytes: Buffer) => ({ type: "image", mimeType: "image/png", data: bytes.toString("base64") });
    const connection = {
      tools: [{ name: "shot", description: "", inputSchema: { type: "object" }, isReadOnly: true }],
      call: async () => ({ content: [image(JPEG), image(Buffer.from("<svg/>"))], isError: false }),
      close: async () => undefined,
    };
    const run = await runCalls([["mcp__browser__shot", {}]], {
      files: { ".akan/code/mcp.json": '{"mcpServers":{"browser":{"command":"browser"}}}' },
      trustWorkspace: true,
      ports: { mcpClient: { connect: async () => connection } },
    });
    expect(sentImages(run.model.requests[1])).toEqual([`data:image/jpeg;base64,${JPEG.toString("base64")}`]);
    expect(run.model.requests[1].raw).toContain("An image is left out");
  });
});

describe("after a provider refuses an image", () => {
  const refusal = { status: 400, message: "Could not process image" };

  test("a note replaces it for good, and earlier images stay", async () => {
    const run = await memoryAgent(["One.", refusal, "Two.", "Three."], {
      files: { "a.png": png(), "b.png": png(3, 3) },
    });
    await run.ask("See a.png");
    expect((await run.ask("See b.png")).stopReason).toBe("done");
    expect(warnings(run)).toEqual([expect.stringContaining("Could not process image")]);
    await run.agent.close();
    await (await run.startAgent({ resume: run.id() })).ask();
    for (const request of run.model.requests.slice(2)) {
      expect(sentImages(request)).toEqual([asSent(png())]);
      expect(request.raw).toContain("the provider refused it");
    }
  });

  test("the turn fails once no image is left to blame, and the images stay", async () => {
    const run = await memoryAgent([refusal, refusal, "Seen."], { files: { "a.png": png() } });
    expect((await run.ask("See a.png")).stopReason).toBe("error");
    expect(run.model.requests).toHaveLength(2);
    await run.ask("Again");
    expect(sentImages(run.model.requests[2])).toEqual([asSent(png())]);
  });
});
