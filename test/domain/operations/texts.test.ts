import { PLANT } from "../../support/example";
import { codesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const edited = (from: string | RegExp, to: string) =>
  workflowWorkspace({ [DICTIONARY]: (text) => text.replace(from, to) });

describe("add-error and add-text", () => {
  test.each([
    ["add-error", /\.error\(\{\n.*\n {4}dry: \["\{name\} is dry", "\{name\}: 건조"\],\n {2}\}\)/],
    ["add-text", /markReady: .*\n {4}dry: \["\{name\} is dry", "\{name\}: 건조"\],\n {2}\}\);/],
  ])("%s adds the key to its stage", async (workflow, expected) => {
    const ws = workflowWorkspace();
    const report = await ws.run(workflow, { ...plant, key: "dry", label: { en: "{name} is dry", ko: "{name}: 건조" } });
    expect(ws.read(DICTIONARY)).toMatch(expected);
    expect(report.diagnostics).toEqual([]);
  });

  test.each([
    ["add-error", { key: "alreadyReady" }, /key-exists: .*"plant.error.alreadyReady"/],
    ["add-text", { key: "price" }, /key-exists: .*"plant.price"/],
    ["add-text", { key: "modelName" }, /key-exists/],
    ["add-text", { key: "error" }, /cannot name a text/],
    ["add-text", { key: "sold-out" }, /Did you mean "soldOut"/],
    ["add-error", { key: "dry", label: "{{name}} is dry" }, /single braces/],
  ])("%s refuses %j", async (workflow, inputs, message) => {
    expect(await workflowWorkspace().refusal(workflow, { ...plant, ...inputs })).toMatch(message);
  });
});

describe("add-language", () => {
  test("gives every text of the workspace its English one", async () => {
    const ws = workflowWorkspace();
    const report = await ws.run("add-language", { language: "ja" });
    expect(report.changedFiles).toHaveLength(6);
    expect(ws.read(DICTIONARY)).toContain('modelDictionary(["en", "ko", "ja"])');
    expect(ws.read(DICTIONARY)).toContain('shopTitle: ["Plants on sale", "판매 중인 식물", "Plants on sale"],');
    expect(ws.read(DICTIONARY)).toContain('plantId: t(["Plant", "식물", "Plant"]).desc([');
    expect(codesOf(report)).toEqual(["workflow-label-untranslated", "workflow-language-not-served"]);
    expect(codesOf({ diagnostics: await ws.findings() })).not.toContain("dictionary-language-missing");
    expect(await ws.refusal("add-language", { language: "ja" })).toMatch(/^primitive-language-exists/);
  });

  test("for one app, leaves its lib and says so", async () => {
    const report = await workflowWorkspace().run("add-language", { app: "nursery", language: "ja" });
    expect(report.changedFiles.filter(({ path }) => path.startsWith("libs/"))).toEqual([]);
    expect(codesOf(report)).toContain("workflow-language-partial");
  });

  test.each([
    ["a short list", '["Mark as ready", "출하하기"]', '["Mark"]', 'markReady: ["Mark", "Mark", "Mark"],'],
    ["a comment", '"출하하기"]', '"출하하기" /* 확인 */]', '"출하하기", "Mark as ready" /* 확인 */],'],
    ["a computed text", '"Mark as ready"', "String(1)", 'markReady: [String(1), "출하하기", String(1)],'],
    [
      "languages in a constant",
      /export const dictionary = .*/,
      'const ALL = ["en", "ko"] as const;\nexport const dictionary = modelDictionary(ALL)',
      'ALL = ["en", "ko", "ja"] as',
    ],
    [
      "an earlier list in a comment",
      /export const dictionary = .*/,
      '// const ALL = ["en"];\nconst ALL = ["en", "ko"];\nexport const dictionary = modelDictionary(/* all */ ALL)',
      '// const ALL = ["en"];\nconst ALL = ["en", "ko", "ja"];',
    ],
    ["CRLF", /\n/g, "\r\n", '"Mark as ready"],\r\n'],
  ])("keeps each text in its place with %s", async (_, from, to, expected) => {
    const ws = edited(from, to);
    await ws.run("add-language", { language: "ja" });
    expect(ws.read(DICTIONARY)).toContain(expected);
  });

  test("names the texts that it cannot reach", async () => {
    const ws = edited('.desc(["What the shop calls it", "매장에서 부르는 이름"])', ".desc(ABOUT),\n    ...MORE");
    const { diagnostics } = await ws.run("add-language", { language: "ja" });
    expect(diagnostics[0].message).toMatch(/computed texts: plant.name, some of .model\(\)/);
  });

  test.each(["日本語", "Japanese", 'ja"'])("%s is no language code", async (language) => {
    expect(await workflowWorkspace().refusal("add-language", { language })).toMatch(/no language code/);
  });
});

describe("set-labels", () => {
  test.each([
    ["plant.modelName", 't(["Plant", "새 글"]).desc(["A plant'],
    ["plant.modelDesc", '["A plant raised for sale", "새 글"]'],
    ["plant.price", 'price: t(["Price", "새 글"])'],
    ["plant.price.desc", '["Selling price in won", "새 글"]'],
    ["plantStage.ready", 'ready: t(["Ready", "새 글"])'],
    ["plant.query.byStage.arg.stage.desc", '["The stage to match", "새 글"]'],
    ["plant.signal.plantListOnSale", 'onSale: fn(["On Sale", "새 글"])'],
    ["plant.signal.plantInsightOnSale", 'onSale: fn(["On Sale", "새 글"])'],
    ["plant.signal.ripen.arg.plantId", 'plantId: t(["Plant", "새 글"])'],
    ["plant.error.alreadyReady", '["This plant is already on sale.", "새 글"]'],
    ["plant.shopTitle", '["Plants on sale", "새 글"]'],
  ])("%s changes one text and nothing else", async (key, expected) => {
    const ws = workflowWorkspace();
    const { lines } = await ws.run("set-labels", { labels: { [key]: { ko: "새 글" } } });
    expect(lines).toEqual({ "plant.dictionary.ts": [expect.any(String), expect.stringContaining(expected)] });
  });

  test.each([
    ["", '])\n      .desc(["By growth", "By growth"])\n      .arg('],
    [" /* ) */", ' /* ) */).desc(["By growth", "By growth"]).arg('],
  ])("adds a description that is absent%s", async (comment, expected) => {
    const ws = edited('"단계별 조회"]', `"단계별 조회"]${comment}`);
    const report = await ws.run("set-labels", { labels: { "plant.query.byStage.desc": { en: "By growth" } } });
    expect(ws.read(DICTIONARY)).toContain(expected);
    expect(codesOf(report)).toEqual(["workflow-label-untranslated"]);
  });

  test("a text stays text", async () => {
    const ws = workflowWorkspace();
    await ws.run("set-labels", { labels: { "plant.price": { ko: "\"]), $& \\\n'" } } });
    expect(ws.read(DICTIONARY)).toContain(`price: t(["Price", ${JSON.stringify("\"]), $& \\\n'")}])`);
  });

  test("an app's key may be its lib's, and a language added in the same batch can be set", async () => {
    const { lines } = await workflowWorkspace().run("batch", {
      steps: [
        { workflow: "add-language", inputs: { language: "ja" } },
        { workflow: "set-labels", inputs: { app: "nursery", labels: { "member.nickname": { ja: "愛称" } } } },
      ],
    });
    expect(lines["member.dictionary.ts"].join()).toContain('t(["Nickname", "별명", "愛称"])');
  });

  test("a key that two dictionaries have must name its owner", async () => {
    const ws = workflowWorkspace({ "apps/shop/akan.config.ts": "export default {};\n" });
    await ws.run("create-module", { app: "shop", module: "plant" });
    expect(await ws.refusal("set-labels", { labels: { "plant.name": "명칭" } })).toMatch(
      /"nursery:plant.name" or "shop:plant.name"/,
    );
    const { changedFiles } = await ws.run("set-labels", { labels: { "shop:plant.name": "명칭" } });
    expect(changedFiles.map(({ path }) => path)).toEqual(["apps/shop/lib/plant/plant.dictionary.ts"]);
  });

  test("lists every mistake, and changes nothing", async () => {
    const labels = { "plant.prise": "값", "plant.name": { ja: "名前" }, "plant.pot": 5, "plant.stage": "단계" };
    expect(await workflowWorkspace().refusal("set-labels", { labels })).toMatch(
      /"plant.prise": .*Did you mean "plant.price".*\n"plant.name": .*no language "ja".*\n"plant.pot": It needs texts[^\n]*$/,
    );
  });
});
