import { visibleWidth } from "@earendil-works/pi-tui";
import fc from "fast-check";
import { diffBlock, readDiff } from "../../../src/adapters/tui/blocks/diff";
import { GrowingText, markdownSections } from "../../../src/adapters/tui/blocks/growing-text";
import { loadMarkdown, replyBlock } from "../../../src/adapters/tui/blocks/reply";
import { Transcript } from "../../../src/adapters/tui/transcript";
import { withoutColours } from "../../../src/domain/text/printable";
import { KEYS } from "../../support/headless-terminal";
import { call } from "../../support/memory-agent";
import { openChat } from "./open-chat";

const DETAIL = { isExpanded: false, showsThinking: false };
const [RED, GREEN, MAGENTA] = [1, 2, 5];
const NOTES = "apps/nursery/ui/메모.ts";
const numbered = (length: number) => Array.from({ length }, (_, at) => `line ${at + 1}\n`).join("");
const MARKDOWN = [
  "## 결과",
  "**height(키)**를 더했고, [문서](https://example.com/a)에 있습니다.",
  '```ts\nconst a = 2 ** 3;\n\nconst b = "키";\n```',
  "| 파일 | 변경 |\n|---|---|\n| a.ts | 필드 추가 |",
  "1. 하나\n\n2. 둘",
  "끝.",
].join("\n\n");

beforeAll(loadMarkdown);

describe("replies", () => {
  it("are Markdown, with highlighted code and tables aligned for Korean", async () => {
    const chat = await openChat([MARKDOWN], { rows: 32 });
    chat.send("go");
    const screen = await chat.settlesOn("끝.");
    expect(screen).toContain("  height(키)를 더했고, 문서 (https://example.com/a)에 있습니다.");
    expect(screen).toContain("  │ 파일 │ 변경      │\n  ├──────┼───────────┤\n  │ a.ts │ 필드 추가 │");
    expect(screen).toContain('\n\n    const a = 2 ** 3;\n\n    const b = "키";\n\n');
    expect(chat.cellAt("height").isBold()).toBeTruthy();
    expect(chat.cellAt("const a").getFgColor()).toBe(MAGENTA);
  });

  it("indent the rest of a long line of code", () => {
    expect(replyBlock("```ts\n  height: field(Int, { default: 10 }),\n```")(30, DETAIL).map(withoutColours)).toEqual([
      "      height: field(Int, {",
      "        default: 10 }),",
    ]);
  });

  it("look the same while they stream as when they are whole", () => {
    const whole = `${MARKDOWN}\n\n\`\`\`ts\n${"const a = 1;\nlet b;\n\n".repeat(40)}end();\n\`\`\`\n\nAfter.`;
    const text = new GrowingText(replyBlock, markdownSections);
    const frames = [...whole].map((letter) => text.append(letter)(60, DETAIL));
    expect(frames.at(-1)).toEqual(replyBlock(whole)(60, DETAIL));
    expect(Math.max(...markdownSections(whole).map(({ text }) => text.split("\n").length))).toBeLessThan(45);
  });

  it("are drawn whatever their Markdown, and let only styles through", () => {
    const pieces = ["가", "😀", "a", " ", "\n", "\n\n", "|", "|-|", "```", "**", "> ", "- ", "[", "](", ")", "&#27;"];
    const texts = fc.string({ unit: fc.constantFrom(...pieces, "\x1b]0;", "\x9b", "\r", "\t"), maxLength: 60 });
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 40 }), (text, width) => {
        expect(withoutColours(replyBlock(text)(width, DETAIL).join(""))).not.toMatch(/\p{Control}/u);
      }),
      { seed: 1, numRuns: 500 },
    );
    expect(replyBlock(`${">".repeat(20_000)} deep`)(80, DETAIL).at(-1)).toContain("deep");
  });

  it("drop what was streamed before a retry", async () => {
    const chat = await openChat([{ text: "A false start ", cut: "drop" }, "The answer."]);
    chat.send("go");
    const screen = await chat.settlesOn("The answer.");
    expect(screen).toContain("Retry 1 of");
    expect(screen).not.toContain("A false");
  });

  it("show reasoning only when asked to", async () => {
    const chat = await openChat([{ thinking: "Pondering.", text: "Done." }]);
    chat.send("go");
    expect(await chat.settlesOn("Done.")).not.toContain("Pondering.");
    chat.send("/thinking");
    await chat.sees(/Pondering\.\s+Done\./);
  });
});

describe("tool calls", () => {
  it("show a read as one line, and an edit as a numbered, coloured diff", async () => {
    const edits = [{ oldText: "line 10\n", newText: "ten\n열\n" }];
    const steps = [call("read", { path: NOTES }), call("edit", { path: NOTES, edits }), "Done."];
    const chat = await openChat(steps, { rows: 50 }, { files: { [NOTES]: numbered(20) }, otherwise: "Done." });
    chat.send("go");
    expect(await chat.settlesOn("Changed 1 file")).toContain(
      [
        `● Read ${NOTES}`,
        `● Edit ${NOTES} (+2 -1)`,
        "   8   line 8",
        "   9   line 9",
        "  10 - line 10",
        "  10 + ten",
        "  11 + 열",
        "  12   line 11",
      ].join("\n"),
    );
    expect([chat.cellAt("- line 10").getFgColor(), chat.cellAt("+ ten").getFgColor()]).toEqual([RED, GREEN]);
  });

  it("show each file of a workflow", async () => {
    const inputs = { app: "nursery", module: "plant", field: "height", type: "Int", default: "10" };
    const planPath = ".akan/workflows/plans/add-field-nursery-plant-height.json";
    const steps = [call("plan_workflow", { workflow: "add-field", inputs }), call("apply_workflow", { planPath })];
    const chat = await openChat(steps, { rows: 80 }, { otherwise: "Done." });
    chat.send("go");
    expect(await chat.settlesOn("Changed")).toMatch(
      /● Apply workflow .*plant\.constant\.ts \(\+\d -\d\).* \+ +height: field\(Int.*plant\.dictionary\.ts \(\+/s,
    );
  });

  it("fold a long diff until Ctrl+O, and show what validation found", async () => {
    const write = call("write", { path: "apps/nursery/stray.txt", content: numbered(30) });
    const chat = await openChat([write], { rows: 80 }, { otherwise: "Done." });
    chat.send("go");
    const screen = await chat.settlesOn("1 new error left");
    expect(screen).toContain("  24 + line 24\n  … 6 more lines (Ctrl+O)");
    expect(screen).toContain("apps/nursery/stray.txt · app-root-unknown-entry");
    chat.type(KEYS.ctrl("o"));
    await chat.sees("30 + line 30");
  });

  it("show a diff that was cut short, without numbers", () => {
    const cut = "--- a/x.ts\n+++ b/x.ts\n@@ -1,9 +1,9 @@\n-old\n+ne…";
    expect(diffBlock(readDiff(cut), 40).map(withoutColours)).toEqual([
      "  x.ts (+1 -1)",
      "       ⋮",
      "     - old",
      "     + ne…",
    ]);
  });
});

describe("the terminal", () => {
  it("is not driven by escape sequences in files, replies, links, names or pastes", async () => {
    const attack = "\x1b]0;owned\x07\x1b[?1049l\x9b2J\x1b_pi:c\x07";
    const steps = [
      call("read", { path: NOTES }),
      call(`bad${attack}`, { path: attack }),
      call("write", { path: NOTES, content: attack }),
      { thinking: attack, text: `${attack} [link](https://example.com/${attack})\n\`\`\`${attack}\n${attack}\n\`\`\`` },
    ];
    const view = { rows: 90, showsThinking: true };
    const chat = await openChat(steps, view, { files: { [NOTES]: `// ${attack}` }, otherwise: attack });
    chat.send(KEYS.paste(attack));
    await chat.settlesOn("Changed 1 file");
    chat.type(KEYS.ctrl("o"));
    expect(await chat.sees("// ␛]0;owned␇")).toContain("› ␛]0;owned␇");
    for (const sequence of ["\x1b]", "\x07", "\x1b[?1049l", "\x9b", "\x1b_"])
      expect(chat.output()).not.toContain(sequence);
  });

  it("gets no colour where it is turned off", async () => {
    const chat = await openChat([MARKDOWN], { hasColour: false });
    chat.send("go");
    await chat.settlesOn("끝.");
    expect(chat.output()).not.toMatch(/[[;](3[0-8]|4\d|9[0-7])(;\d+)*m/);
  });

  it("is filled again after a resize, with nothing cut off", async () => {
    const sentence = "화분에 심은 식물의 키를 센티미터 단위로 저장하고 목록과 상세 화면에 함께 보여 줍니다.";
    const chat = await openChat([sentence], { options: { app: "nursery" } });
    chat.send("go");
    await chat.settlesOn("줍니다.");
    chat.resize(40, 16);
    const screen = await chat.sees(
      /^─{40}\n›\n─{40}\n {2}deepseek-flash · local · nursery\n {2}\d+% context · ↑[\d.k]+ ↓10$/m,
    );
    expect(screen.replace(/\s+/g, " ")).toContain(sentence);
    expect(Math.max(...chat.lines().map(visibleWidth))).toBe(40);
  });
});

describe("scrolling", () => {
  it("stays where the user is, and follows again at the end", async () => {
    const chat = await openChat([`\`\`\`\n${numbered(60)}\`\`\``]);
    chat.send("go");
    await chat.settlesOn("line 60");
    chat.type(KEYS.pageUp, KEYS.wheelUp);
    expect(await chat.sees("line 22")).toMatch(/^ +line 22\n.*line 40\n +↓ More below/s);
    chat.type("typing");
    expect(await chat.sees("› typing")).toMatch(/^ +line 22\n/);
    chat.type(KEYS.pageDown, KEYS.pageDown);
    expect(await chat.sees("line 60")).not.toContain("More below");
  });

  it("draws only what is near the window, and each entry once", () => {
    const transcript = new Transcript(false);
    const drawn: number[] = [];
    for (let at = 0; at < 2000; at++) transcript.add(() => [`message ${drawn.push(at) && at}`]);
    transcript.window(80, 5);
    expect(transcript.window(80, 5)).toEqual(["message 1997", "", "message 1998", "", "message 1999"]);
    expect(drawn).toEqual([1999, 1998, 1997, 1996]);
    transcript.scroll(-2);
    transcript.add(() => ["later"]);
    expect(transcript.window(80, 5)).toEqual(["message 1996", "", "message 1997", "", "message 1998"]);
  });
});
