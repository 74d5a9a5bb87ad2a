// The packed extension in real VS Code: code-server, in Chromium. It takes a minute, so `npm test` leaves it out.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium } from "playwright-core";
import { PROJECT } from "../support/example";
import { CONSTANT, DICTIONARY, PAGE, TEMPLATE } from "../support/lsp-editor";
import { programPath } from "../support/programs";
import { BIN, scratchWorkspace } from "../support/scratch-workspace";

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
  "typescript.disableAutomaticTypeAcquisition": true,
  "typescript.validate.enable": false,
  "files.autoSave": "off",
};

let server: ChildProcess;
let browser: Browser;
afterAll(async () => {
  await browser?.close();
  if (server?.pid) process.kill(-server.pid);
});

async function startVsCode(ws: ReturnType<typeof scratchWorkspace>): Promise<string> {
  const data = join(ws.home, "data");
  const program = programPath("code-server") ?? "code-server";
  // conda-forge's build needs the Node that lies beside it.
  const env = { ...ws.env, PATH: `${dirname(program)}:${ws.env.PATH}`, EXTENSIONS_GALLERY: "{}", LANG: "C.UTF-8" };
  const folders = ["--user-data-dir", data, "--extensions-dir", join(data, "extensions")];
  ws.write(join(data, "User/settings.json"), JSON.stringify(SETTINGS));
  execFileSync(program, [...folders, "--install-extension", join(PROJECT, "akan-kit.vsix")], { env });
  const flags = "--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check".split(" ");
  server = spawn(program, [...folders, ...flags], { env, detached: true });
  for await (const line of createInterface({ input: server.stdout })) {
    const url = /listening on (http:\S+)/.exec(line)?.[1];
    if (url) return `${url}?folder=${encodeURIComponent(ws.root)}`;
  }
  throw new Error("code-server has ended.");
}

test("VS Code runs the workspace's akan-kit once it is trusted: a finding, its fix, a rename and the graph", async () => {
  const ws = scratchWorkspace(
    { [PAGE]: (text) => text.replace('{l("plant.shopTitle")}', '화분 🌱 {l("plant.shopTitel")}') },
    "내 화원",
  );
  const mark = join(ws.home, "started");
  const kit = join(ws.home, "kit");
  ws.write(
    join(kit, "bin/akan.cjs"),
    `require("node:fs").writeFileSync(${JSON.stringify(mark)}, ""); require(${JSON.stringify(BIN)});`,
  );
  ws.write("node_modules/.keep", "");
  symlinkSync(kit, join(ws.root, "node_modules/akan-kit"));
  const url = await startVsCode(ws);
  server.stdout.resume();
  browser = await chromium.launch({ executablePath: programPath("chromium") });
  const page = await browser.newPage({ viewport: { width: 1400, height: 850 } });
  page.setDefaultTimeout(90_000);
  const picture = async (name: string) => {
    if (process.env.AKAN_SCREENSHOTS)
      await page.screenshot({ path: join(process.env.AKAN_SCREENSHOTS, `${name}.png`) });
  };
  const pick = async (typed: string, shown: string) => {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(typed);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: shown }).first().click();
  };
  const command = (title: string) => pick(`>${title}`, title);
  const word = (text: string) => page.locator(".view-line span span", { hasText: text }).first();
  try {
    await page.goto(url);
    await page.getByText("runs only once you trust the workspace").first().waitFor();
    expect(existsSync(mark)).toBe(false);
    await command("Manage Workspace Trust");
    await page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await page.getByText("You trust this folder").waitFor();
    await page.keyboard.press("Escape");

    await pick("_index.tsx", "_index.tsx");
    await page.locator(".squiggly-error").waitFor();
    await word("shopTitel").click();
    await command("Show or Focus Hover");
    await page.locator(".monaco-hover", { hasText: "label-key-unknown" }).first().waitFor();
    await picture("finding");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Control+.");
    await page.locator(".action-widget .monaco-list-row.focused", { hasText: "plant.shopTitle" }).waitFor();
    await page.keyboard.press("Enter");
    await page.locator(".squiggly-error").waitFor({ state: "detached" });

    await pick("Plant.Template.tsx", "Plant.Template.tsx");
    await word("setPriceOnPlant").click();
    await command("Show or Focus Hover");
    await page.locator(".monaco-hover", { hasText: "원 단위 판매 가격" }).first().waitFor();
    await picture("hover");
    await page.keyboard.press("Escape");
    await page.keyboard.press("F2");
    await page.locator(".rename-input:focus").fill("cost");
    await page.keyboard.press("Enter");
    await word("setCostOnPlant").waitFor();
    await command("File: Save All Files");
    await page.locator(".tab.dirty").first().waitFor({ state: "detached" });
    await picture("rename");
    expect(ws.read(PAGE)).toContain('화분 🌱 {l("plant.shopTitle")}');
    for (const path of [CONSTANT, DICTIONARY, TEMPLATE]) expect(ws.read(path)).not.toMatch(/price:|\.price|Price[A-Z]/);
    expect((await ws.json(["doctor"])).diagnostics).toEqual([]);

    // VS Code reports the change on the disk.
    ws.write(DICTIONARY, ws.read(DICTIONARY).replace("name: t(", "title: t("));
    await page.locator("#status\\.problems", { hasText: /0\s+2/ }).waitFor();

    await command("Akan: Open Graph");
    await page
      .frameLocator("iframe.webview")
      .frameLocator("#active-frame")
      .getByText("LightSupplier")
      .first()
      .waitFor();
  } finally {
    await picture("last");
  }
}, 600_000);
