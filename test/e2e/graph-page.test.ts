import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { replacing } from "../support/branch";
import { PLANT } from "../support/example";
import { scratchWorkspace } from "../support/scratch-workspace";

const NAME = "the graph's page in Chromium";
const executablePath = spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout?.trim();
if (!executablePath) process.stderr.write(`Skipped, since chromium is not on the PATH: ${NAME}\n`);

(executablePath ? describe : describe.skip)(NAME, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  }, 60_000);
  afterAll(() => browser?.close());

  async function open(workspace = scratchWorkspace(), flags: string[] = [], options = {}) {
    const file = join(workspace.home, "graph.html");
    const { stdout: html } = await workspace.run(["graph", "--format", "html", ...flags]);
    workspace.write(file, html);
    const page = await browser.newPage({ locale: "en-US", offline: true, ...options });
    const problems: string[] = [];
    page.on("pageerror", ({ message }) => problems.push(message));
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => request.url().startsWith("file:") || problems.push(request.url()));
    await page.goto(`file://${file}`);
    const card = (kind: string, label: string) => page.locator(`[data-id="${kind}:apps/nursery:${label}"]`);
    const ids = (selector: string) =>
      page
        .locator(selector)
        .evaluateAll((cards) => cards.map(({ dataset }) => dataset.id.replace(":apps/nursery:", " ")));
    return { page, html, problems, card, ids };
  }

  test("shows the models, opens a chain with one click, traces a card, and goes back", async () => {
    const { page, problems, card, ids } = await open();
    expect(await card("model", "plant").locator(".row .name").allTextContents()).toEqual([
      "name",
      "price",
      "supplier",
      "pot",
      "stage",
    ]);
    expect(await page.locator(".wire").count()).toBe(7);
    await card("model", "plant").click();
    await card("endpoint", "plant.ripen").click();
    expect((await ids(".card.lit")).sort()).toEqual([
      "action plant.ripen",
      "component Plant.Util.Ripen",
      "endpoint plant.ripen",
      "enum plantStage",
      "method plant.document.ripen",
      "method plant.ripen",
      "model plant",
    ]);
    expect(await page.locator(".details").innerText()).toMatch(
      /mutation\(plantId: ID\): Plant.*plant.signal.ts:17.*Staff/s,
    );
    await page.goBack();
    await card("model", "member").waitFor();
    expect([await card("endpoint", "plant.ripen").count(), problems]).toEqual([0, []]);
  }, 60_000);

  test("pans, zooms and searches by mouse and keyboard, in Korean and in the dark", async () => {
    const { page, problems, card, ids } = await open(undefined, [], { locale: "ko-KR", colorScheme: "dark" });
    const plant = card("model", "plant");
    expect(await plant.innerText()).toMatch(/식물.*price\s+가격/s);
    const start = await plant.boundingBox();
    await page.mouse.move(start.x + 20, start.y + 20);
    await page.mouse.down();
    await page.mouse.move(start.x + 80, start.y + 20);
    await page.mouse.up();
    expect((await plant.boundingBox()).x).toBeCloseTo(start.x + 60, 0);
    await page.keyboard.press("+");
    expect((await plant.boundingBox()).width).toBeCloseTo(start.width * 1.25, 0);
    await page.keyboard.press("/");
    await page.keyboard.insertText("출하 처리".normalize("NFD"));
    await page.keyboard.press("Enter");
    expect(await ids(".selected:focus")).toEqual(["endpoint plant.ripen"]);
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Enter");
    expect(await ids(".selected")).toEqual([expect.stringMatching(/^action /)]);
    await page.keyboard.press("Escape");
    expect(await page.locator(".details").count()).toBe(0);
    const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
    expect(await brightness()).toBeLessThan(50);
    await page.locator(".theme").click();
    expect(await brightness()).toBeGreaterThan(200);
    await page.selectOption("select", "en");
    expect([await page.locator(".lane").first().textContent(), problems]).toEqual(["Pages", []]);
  }, 60_000);

  test("a workspace's text stays text, and a secret is masked", async () => {
    const markup = "</script><!--<img src=x onerror=alert(1)>";
    const dictionary = replacing('t(["Plant"', `t(["${markup}"`, '"Price"', '"made-up-token-4711"');
    const workspace = scratchWorkspace({
      [`${PLANT}/plant.dictionary.ts`]: dictionary,
      ".env": "API_TOKEN=made-up-token-4711",
    });
    const { page, html, problems, card } = await open(workspace);
    expect(await card("model", "plant").locator(".title").textContent()).toBe(markup);
    expect([await page.locator("img").count(), html.includes("made-up-token"), problems]).toEqual([0, false, []]);
  }, 60_000);

  test("with --since it opens on what was added, removed and changed", async () => {
    const workspace = scratchWorkspace({ "apps/nursery/ui/Old.tsx": "export const Old = () => <i />;" });
    workspace.commit();
    workspace.write("apps/nursery/ui/Old.tsx", "export const Fresh = () => <b />;");
    workspace.write(
      `${PLANT}/plant.constant.ts`,
      replacing("  price:", "  cost:")(workspace.read(`${PLANT}/plant.constant.ts`)),
    );
    const { page, ids } = await open(workspace, ["--since", "HEAD"]);
    expect([await ids(".card.added"), await ids(".card.removed"), await ids(".card.changed")]).toEqual([
      ["component ui/Old.Fresh"],
      ["component ui/Old"],
      ["model plant"],
    ]);
    expect(await page.locator(".row.added .name, .row.removed .name").allTextContents()).toEqual(["cost", "price"]);
  }, 60_000);

  test("a large workspace opens on the overview, whose tiles come as it scrolls", async () => {
    const model = (at: number) => [
      `apps/nursery/lib/bed${at}/bed${at}.constant.ts`,
      `export class Bed${at} extends via((field) => ({ width: field(Int) })) {}`,
    ];
    const { page, ids } = await open(
      scratchWorkspace(Object.fromEntries(Array.from({ length: 190 }, (_, at) => model(at)))),
    );
    const last = page.locator(".tile", { hasText: "bed189" });
    expect([await page.locator(".card").count(), await last.count()]).toEqual([0, 0]);
    await page.locator(".tile", { hasText: "bed119" }).scrollIntoViewIfNeeded();
    await last.click();
    expect(await ids(".card")).toEqual(["model bed189"]);
  }, 60_000);
});
