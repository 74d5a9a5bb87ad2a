import { MASK } from "../../../src/domain/secrets/redactor";
import { JPEG, png as pngOf } from "../../support/images";
import { call, memoryAgent, runCalls } from "../../support/memory-agent";

const edit = (oldText: string, newText: string, path = "a.txt"): [string, object] => [
  "edit",
  { path, edits: [{ oldText, newText }] },
];

describe("edit", () => {
  test.each([
    ["CR alone", "a\rb\rc\r", "a\nb", "x\ny", "x\ry\rc\r"],
    ["mixed line ends", "a\r\nb\r\nc\nd", "a\nb", "x\ny", "x\r\ny\r\nc\nd"],
    ["a BOM and Korean", "\uFEFF// 화분\nlet pot;\n", "pot", "bed", "\uFEFF// 화분\nlet bed;\n"],
    ["replacement patterns", "price\n", "price", "$$ $& $1", "$$ $& $1\n"],
    ["decomposed Korean", `${"화분".normalize("NFD")} 하나\n`, "화분", "꽃", "꽃 하나\n"],
    ["no final newline", "one\ttwo", "two", "three", "one\tthree"],
  ])("keeps every other byte: %s", async (_, before, oldText, newText, after) => {
    const { read } = await runCalls([edit(oldText, newText)], { files: { "a.txt": before } });
    expect(read("a.txt")).toBe(after);
  });

  test("refuses a file that is not UTF-8, and leaves it intact", async () => {
    const bytes = Buffer.concat([Buffer.from("let a; // "), Buffer.from([0xc7, 0xd1, 0xb1, 0xdb])]);
    const { results, fs } = await runCalls([edit("let", "var"), ["write", { path: "a.txt", content: "x" }]], {
      files: { "a.txt": bytes },
    });
    expect(results()).toEqual(Array(2).fill(["error", expect.stringContaining("UTF-8")]));
    expect(Buffer.from(fs.readFileSync("/ws/a.txt"))).toEqual(bytes);
  });

  test("keeps modes and links", async () => {
    const run = await memoryAgent(
      [call(...edit("old", "new", "run.sh")), call(...edit("old", "new", "LINK.md")), "Done."],
      { files: { "run.sh": "echo old\n", "REAL.md": "old\n" } },
    );
    run.fs.chmodSync("/ws/run.sh", 0o755);
    run.fs.chmodSync("/ws/REAL.md", 0o600);
    run.fs.symlinkSync("REAL.md", "/ws/LINK.md");
    await run.ask();
    expect([run.read("run.sh"), run.read("REAL.md")]).toEqual(["echo new\n", "new\n"]);
    expect(["run.sh", "REAL.md"].map((name) => Number(run.fs.statSync(`/ws/${name}`).mode) & 0o777)).toEqual([
      0o755, 0o600,
    ]);
    expect(run.fs.lstatSync("/ws/LINK.md").isSymbolicLink()).toBe(true);
  });

  test("two calls of one reply to one file both land", async () => {
    const calls = [edit("one", "1"), edit("two", "2", "./a.txt")].map(([name, args]) => ({ name, args }));
    const { ask, read } = await memoryAgent([{ calls }, "Done."], { files: { "a.txt": "one two\n" } });
    expect((await ask()).changedFiles).toEqual(["a.txt"]);
    expect(read("a.txt")).toBe("1 2\n");
  });

  test("a miss of a part of a line gets the line with its words", async () => {
    const line = "  { guards: { root: Staff, get: Public, cru: Public } },";
    const files = { "a.txt": `${line}\n  onSale: init({ guards: [Public] }),\n` };
    const { results } = await runCalls([edit("cru: [Public]", "x")], { files });
    expect(results()).toEqual([["error", expect.stringContaining(`line 1:\n${line}`)]]);
  });

  test("a miss gets the closest text, and a double match its lines", async () => {
    const files = { "a.txt": "let pot = 1;\nconst height = field(Int);\nlet pot = 2;\n" };
    const { results, read } = await runCalls([edit("const height = field(Float);", "x"), edit("let pot", "x")], {
      files,
    });
    expect(results()).toEqual([
      ["error", expect.stringContaining("The closest text starts at line 2:\nconst height = field(Int);")],
      ["error", expect.stringContaining("first at line 1 and last at line 3")],
    ]);
    expect(read("a.txt")).toBe(files["a.txt"]);
  });

  test("takes a top-level pair, and applies none of several edits if one misses", async () => {
    const edits = [
      { oldText: "b", newText: "B" },
      { oldText: "z", newText: "Z" },
    ];
    const { read } = await runCalls(
      [
        ["edit", { path: "a.txt", oldText: "a", newText: "A" }],
        ["edit", { path: "a.txt", edits }],
      ],
      { files: { "a.txt": "a b\n" } },
    );
    expect(read("a.txt")).toBe("A b\n");
  });
});

test("write makes folders, and keeps a file's BOM and line ends", async () => {
  const { read, ofType } = await runCalls(
    [
      ["write", { path: "notes/새 글.md", content: "하나\n" }],
      ["write", { path: "a.txt", content: "x\ny\n" }],
    ],
    { files: { "a.txt": "\uFEFFa\r\nb\r\n" } },
  );
  expect([read("notes/새 글.md"), read("a.txt")]).toEqual(["하나\n", "\uFEFFx\r\ny\r\n"]);
  expect(ofType("tool_end")[0].diff).toContain("+하나");
});

test("write and edit refuse a mask", async () => {
  const { results, read, exists } = await runCalls(
    [["write", { path: "b.txt", content: `key=${MASK}` }], edit("a", MASK)],
    { files: { "a.txt": "a" } },
  );
  expect(results().map(([outcome]) => outcome)).toEqual(["blocked", "blocked"]);
  expect([read("a.txt"), exists("b.txt")]).toEqual(["a", false]);
});

describe("read", () => {
  test("pages a long file, and says how to go on", async () => {
    const files = { "a.txt": Array.from({ length: 5000 }, (_, at) => `line ${at + 1}`).join("\n") };
    const { model } = await runCalls(
      [
        ["read", { path: "a.txt" }],
        ["read", { path: "a.txt", offset: 4999, limit: 1 }],
      ],
      { files },
    );
    expect(model.requests[1].last).toMatch(/\nline 1998\n\[Lines 1-1998 of 5000\. Use offset=1999 for more\.\]$/);
    expect(model.requests[2].last).toBe("line 4999\n[Lines 4999-4999 of 5000. Use offset=5000 for more.]");
  });

  test("never cuts inside a character", async () => {
    const { model } = await runCalls([["read", { path: "a.txt" }]], { files: { "a.txt": `a${"🌱".repeat(30_000)}` } });
    const { last } = model.requests[1];
    expect(last).toMatch(/^a(🌱)+\n\[Line 1 is cut here/u);
    expect(Buffer.byteLength(last)).toBeLessThanOrEqual(50 * 1024);
  });

  test("names a near match, a folder and the size limit", async () => {
    const { results } = await runCalls(
      [
        ["read", { path: "AGENT.md" }],
        ["read", { path: "apps" }],
        ["read", { path: "big.txt" }],
      ],
      { files: { "big.txt": "x".repeat(3 * 2 ** 20) } },
    );
    expect(results().map(([, output]) => output)).toEqual([
      expect.stringContaining("AGENTS.md"),
      expect.stringContaining("folder"),
      expect.stringContaining("2 MiB"),
    ]);
  });

  test("gives an image as an image, but not text under an image's name", async () => {
    const png = pngOf();
    const { model, results } = await runCalls(
      [
        ["read", { path: "a.png" }],
        ["read", { path: "b.png" }],
      ],
      { files: { "a.png": png, "b.png": "words" } },
    );
    expect(model.requests[1].raw).toContain(`data:image/png;base64,${png.toString("base64")}`);
    expect(results()[1]).toEqual(["error", "b.png is not an image in PNG, JPEG, GIF or WebP form."]);
  });
});

test("bad calls come back as results that name the fault", async () => {
  const { results, ofType } = await runCalls([
    ["read", {}],
    ["read", { path: 3 }],
    ["read", '{"path": "a'],
    ["raed", { path: "a" }],
  ]);
  expect(results()).toEqual([
    ["error", expect.stringMatching(/path.*required|needs.*path|path.*missing/i)],
    ["error", expect.stringContaining("string")],
    ["error", expect.stringContaining("not one JSON object")],
    ["blocked", expect.stringContaining("read")],
  ]);
  expect(ofType("turn_end")[0].stopReason).toBe("done");
});

test("an image's type comes from its bytes, and data that is none is refused before it is stored", async () => {
  const jpeg = JPEG;
  const { model, agent } = await runCalls([["read", { path: "a.png" }]], { files: { "a.png": jpeg } });
  expect(model.requests[1].raw).toContain("data:image/jpeg;base64,");
  expect(() => agent.prompt("See", { images: [{ data: btoa("<svg/>"), mime: "image/png" }] })).toThrow("not an image");
});

test("read takes a file of 2 MiB that is one line of base64, and refuses one byte more", async () => {
  const files = { "a.txt": "Ab3+".repeat(2 ** 19), "b.txt": `${"Ab3+".repeat(2 ** 19)}\n` };
  const { model } = await runCalls(
    [
      ["read", { path: "a.txt" }],
      ["read", { path: "b.txt" }],
    ],
    { files },
  );
  expect(model.requests[1].last).toMatch(/^(Ab3\+){10000}.*\n\[Line 1 is cut here/);
  expect(model.requests[2].last).toContain("2 MiB");
});

test("each Korean name of a path is found in the form that it is stored in", async () => {
  const [folder, file] = ["문서", "화분.md"].map((name) => name.normalize("NFD"));
  const { results, read, fs } = await runCalls(
    [
      ["read", { path: "메모/화분.md" }],
      ["read", { path: "메모/꽃.md".normalize("NFD") }],
      ["write", { path: "메모/화분.md", content: "new" }],
      ["write", { path: "문서/새 글.md", content: "added" }],
    ],
    { files: { [`메모/${file}`]: "pot", "메모/꽃.md": "flower", [`${folder}/a.md`]: "" } },
  );
  expect(results().slice(0, 2)).toEqual([
    ["ok", "pot"],
    ["ok", "flower"],
  ]);
  expect([read(`메모/${file}`), read(`${folder}/새 글.md`)]).toEqual(["new", "added"]);
  expect([fs.existsSync("/ws/메모/화분.md"), fs.existsSync("/ws/문서")]).toEqual([false, false]);
});

test("write makes no file of a folder's path", async () => {
  const { results, exists } = await runCalls([["write", { path: "notes/", content: "" }]]);
  expect([results(), exists("notes")]).toEqual([[["error", expect.stringContaining("names a folder")]], false]);
});
